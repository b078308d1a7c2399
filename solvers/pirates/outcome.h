/* How a game ends. Every solver gives its answer in this form. */
#pragma once

#include "solvers/pirates/split.h"

/* From 1, inclusive, and within the crew. */
typedef struct {
    int64_t from;
    int64_t to;
} pirates_ranks_t;

typedef struct {
    int64_t coins;
    int64_t pirates;
} pirates_payout_t;

/* The coins less the cost of the votes that a proposer needs: what he keeps, or if it is below 0,
 * what he lacks. */
typedef __int128_t pirates_balance_t;

typedef struct {
    int64_t deaths; /* the most senior die, so the plan of rank deaths + 1 passes */
    int64_t proposer_coins;
    bool unique;          /* no other split would pass in that round and leave him as much */
    int64_t first_tie;    /* the smallest crew whose plan passed and was not unique; 0 if none */
    pirates_ranks_t paid; /* the first and last voter who gets a coin; both 0 if none does */

    pirates_ranks_t ranks;
    int64_t *allocation; /* for `ranks`, senior first */
    bool *in_lot;        /* likewise; NULL unless a lot is drawn */
    pirates_lot_t lot;

    pirates_payout_t *payouts; /* all the living, by amount, largest first */
    size_t payout_count;
} pirates_outcome_t;

static inline size_t pirates_ranks_count(pirates_ranks_t ranks) {
    return (size_t)(ranks.to - ranks.from + 1);
}

static inline pirates_ranks_t pirates_all_ranks(const pirates_game_t *game) {
    return (pirates_ranks_t){1, game->pirates};
}

static inline pirates_split_t pirates_outcome_split(const pirates_outcome_t *outcome) {
    return (pirates_split_t){outcome->allocation, outcome->in_lot, outcome->lot};
}

/* An outcome in which the living have nothing yet, with room for that many payouts. */
pirates_outcome_t pirates_outcome_start(int64_t deaths, pirates_ranks_t ranks, size_t payouts);
/* Payouts may come in any order, repeat an amount, or count nobody. */
void pirates_outcome_add_payout(pirates_outcome_t *outcome, int64_t coins, int64_t pirates);
/* Widens `paid` to take in that rank. */
void pirates_outcome_add_paid(pirates_outcome_t *outcome, int64_t rank);
/* Sorts the payouts, and joins those of equal amounts. */
void pirates_outcome_finish(pirates_outcome_t *outcome);
void pirates_outcome_free(pirates_outcome_t *outcome);
