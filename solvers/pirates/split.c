#include "solvers/pirates/split.h"

pirates_fraction_t pirates_lot_value(pirates_lot_t lot, pirates_risk_t risk) {
    if (risk == PIRATES_RISK_NEUTRAL)
        return (pirates_fraction_t){(uint64_t)(lot.coins * lot.winners), (uint64_t)lot.entrants};
    return (pirates_fraction_t){risk == PIRATES_RISK_HOPEFUL ? (uint64_t)lot.coins : 0, 1};
}

pirates_split_t pirates_split_after(pirates_split_t split, int64_t seniors) {
    split.shares += seniors;
    if (split.lot.entrants)
        split.in_lot += seniors;
    return split;
}
