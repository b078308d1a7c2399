#include "solvers/pirates/split.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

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

static void *copy_of(const void *items, size_t count, size_t size) {
    return memcpy(memory_alloc(count, size), items, count * size);
}

pirates_split_t pirates_split_copy(pirates_split_t split, size_t count) {
    split.shares = copy_of(split.shares, count, sizeof *split.shares);
    split.in_lot = split.lot.entrants ? copy_of(split.in_lot, count, sizeof *split.in_lot) : NULL;
    return split;
}

void pirates_split_free(pirates_split_t *split) {
    free(split->shares);
    free(split->in_lot);
}
