/* Putting a plan to the vote, with the reason for each vote. */
#pragma once

#include "solvers/pirates/game.h"

typedef struct {
    int64_t rank;
    int64_t offer;
    int64_t fallback; /* PIRATES_DEAD if he would die too */
    int64_t price;
    bool yes;
} pirates_vote_t;

typedef struct {
    pirates_vote_t *votes; /* of all the proposer's juniors, senior first; release with free() */
    size_t voters;
    int64_t yes; /* with the proposer's own, where he has a vote */
    int64_t votes_needed;
    bool passes;
} pirates_ballot_t;

/* `proposer` is a rank. `offers` and `fallbacks` start at the rank after his. */
pirates_ballot_t pirates_hold_ballot(const pirates_game_t *game, int64_t proposer,
                                     const int64_t *offers, const int64_t *fallbacks);
