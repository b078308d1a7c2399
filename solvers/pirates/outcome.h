/* How a game ends. Every solver gives its answer in this form. */
#pragma once

#include "solvers/pirates/game.h"

/* From 1, inclusive, and within the crew. */
typedef struct {
    int64_t from;
    int64_t to;
} pirates_ranks_t;

typedef struct {
    int64_t coins;
    int64_t pirates;
} pirates_payout_t;

typedef struct {
    int64_t deaths; /* the most senior die, so the plan of rank deaths + 1 passes */
    int64_t proposer_coins;
    bool unique; /* no other split would pass in that round and leave him as much */

    pirates_ranks_t ranks;
    int64_t *allocation; /* for `ranks`, senior first */

    pirates_payout_t *payouts; /* all the living, by amount, largest first */
    size_t payout_count;
} pirates_outcome_t;

static inline size_t pirates_ranks_count(pirates_ranks_t ranks) {
    return (size_t)(ranks.to - ranks.from + 1);
}

static inline pirates_ranks_t pirates_all_ranks(const pirates_game_t *game) {
    return (pirates_ranks_t){1, game->pirates};
}

/* An outcome in which the living have nothing yet, with room for that many payouts. */
pirates_outcome_t pirates_outcome_start(int64_t deaths, pirates_ranks_t ranks, size_t payouts);
/* Payouts may come in any order, repeat an amount, or count nobody. */
void pirates_outcome_add_payout(pirates_outcome_t *outcome, int64_t coins, int64_t pirates);
/* Sorts the payouts, and joins those of equal amounts. */
void pirates_outcome_finish(pirates_outcome_t *outcome);
void pirates_outcome_free(pirates_outcome_t *outcome);
