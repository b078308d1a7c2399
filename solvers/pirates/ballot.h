/* Putting a plan to the vote, with the reason for each vote. */
#pragma once

#include "solvers/pirates/split.h"

typedef struct {
    int64_t rank;
    int64_t offer;
    /* PIRATES_DEAD if he would die too. In a lot, its value to him, rounded as his price is. */
    int64_t fallback;
    int64_t price;
    bool yes;
    bool in_lot;   /* his fallback hangs on the ballot's lot */
    bool expelled; /* his fallback is 0 because he would be expelled too */
} pirates_vote_t;

typedef struct {
    pirates_vote_t *votes; /* of all the proposer's juniors, senior first; release with free() */
    size_t voters;
    int64_t yes; /* with the proposer's own, where he has a vote */
    int64_t votes_needed;
    bool passes;
    pirates_lot_t lot; /* that would be drawn if the plan failed */
} pirates_ballot_t;

/* `proposer` is a rank. `offers` and `fallback` start at the rank after his. */
pirates_ballot_t pirates_hold_ballot(const pirates_game_t *game, int64_t proposer,
                                     const int64_t *offers, pirates_split_t fallback);
