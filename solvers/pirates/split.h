/* Who gets what, when some of that may hang on a lot.
 *
 * A proposer who draws evenly among the cheapest sets of voters pays everyone under the margin's
 * price for sure, and gives all at that price the same chance. Voters judge a plan before the next
 * one's lot is drawn, so no price depends on a draw, and a split never involves more than one lot.
 */
#pragma once

#include "solvers/pirates/game.h"

/* `winners` of the `entrants` get `coins` each, and the others nothing. All 0 if none is drawn. */
typedef struct {
    int64_t coins;
    int64_t winners;
    int64_t entrants;
} pirates_lot_t;

/* For a run of ranks, senior first. */
typedef struct {
    int64_t *shares; /* with the lot won by its most junior entrants */
    bool *in_lot;    /* read only if the lot has entrants */
    pirates_lot_t lot;
} pirates_split_t;

static inline bool pirates_is_in_lot(const pirates_split_t *split, size_t index) {
    return split->lot.entrants && split->in_lot[index];
}

/* What a place in the lot is worth. Not in lowest terms; both parts are at most 10^15. */
pirates_fraction_t pirates_lot_value(pirates_lot_t lot, pirates_risk_t risk);

/* A view of the split without its first `seniors` ranks. */
pirates_split_t pirates_split_after(pirates_split_t split, int64_t seniors);
/* Of its first `count` ranks. Release with pirates_split_free(). */
pirates_split_t pirates_split_copy(pirates_split_t split, size_t count);
void pirates_split_free(pirates_split_t *split);
