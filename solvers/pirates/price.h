/* What a vote costs: the voter's fallback, the thrill of the deaths on the way to it, and his
 * greed. Under expulsion, the expelled count as the deaths. */
#pragma once

#include "solvers/pirates/split.h"

/* An amount, rounded to whole coins both ways. */
typedef struct {
    int64_t down;
    int64_t up;
} pirates_rounded_t;

/* What the failure of a plan is worth to its voters, besides any coins that they are sure of. */
typedef struct {
    pirates_rounded_t thrill;
    pirates_rounded_t thrill_and_lot; /* to one whose fallback hangs on a lot; rounded as one sum */
    /* The thrill past PIRATES_HIGHEST_PRICE. Both leave it out, so that prices fit in 64 bits. It
     * adds alike to every vote that is not free, and matters only to a shortfall. */
    __int128_t excess;
} pirates_stakes_t;

/* `deaths` counts the proposer's, and `lot` is that of the split that would follow them. */
pirates_stakes_t pirates_stakes(const pirates_game_t *game, int64_t deaths, pirates_lot_t lot);

/* Rounding down is enough for a pirate whose greed then lifts the offer clear of a tie. */
static inline int64_t pirates_round_for(int64_t greed, pirates_rounded_t amount) {
    return greed ? amount.down : amount.up;
}

/* The least offer that wins a vote, less the stakes' excess. */
static inline int64_t pirates_price(const pirates_game_t *game, const pirates_stakes_t *stakes,
                                    int64_t rank, int64_t fallback, bool in_lot) {
    if (fallback == PIRATES_DEAD && game->rejected == PIRATES_REJECTED_DIES)
        return 0;
    int64_t greed = pirates_trait_of(game->greed, rank);
    int64_t minimum = pirates_trait_of(game->minimum, rank);
    int64_t certain = (fallback > 0 ? fallback : 0) + pirates_round_for(greed, stakes->thrill);
    int64_t price = greed + (in_lot ? pirates_round_for(greed, stakes->thrill_and_lot) : certain);
    return price > minimum ? price : minimum;
}

/* How many of the `wanted` votes must be bought, if `rejected` voters would follow the proposer. */
static inline int64_t pirates_votes_to_buy(const pirates_game_t *game, int64_t wanted,
                                           int64_t rejected) {
    if (game->rejected == PIRATES_REJECTED_EXPELLED)
        return wanted;
    return wanted > rejected ? wanted - rejected : 0;
}
