#include "solvers/pirates/price.h"

/* whole + part / unit */
static pirates_rounded_t rounded(int64_t whole, __uint128_t part, __uint128_t unit) {
    int64_t down = whole + (int64_t)(part / unit);
    return (pirates_rounded_t){down, down + (part % unit != 0)};
}

pirates_stakes_t pirates_stakes(const pirates_game_t *game, int64_t deaths, pirates_lot_t lot) {
    __uint128_t worth = game->bloodlust.numerator * (uint64_t)deaths;
    __uint128_t unit = game->bloodlust.denominator;
    __uint128_t whole = worth / unit, part = worth - whole * unit;
    int64_t kept = whole < PIRATES_HIGHEST_PRICE ? (int64_t)whole : PIRATES_HIGHEST_PRICE;
    pirates_stakes_t stakes = {.thrill = {kept, kept + (part != 0)},
                               .excess = (__int128_t)whole - kept};
    if (lot.entrants) {
        pirates_fraction_t value = pirates_lot_value(lot, game->risk);
        stakes.thrill_and_lot = rounded(kept, part * value.denominator + value.numerator * unit,
                                        unit * value.denominator);
    }
    return stakes;
}
