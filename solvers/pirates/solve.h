/* The way in: picks the fastest solver that the rules allow, and explains its answer. */
#pragma once

#include "solvers/pirates/ballot.h"
#include "solvers/pirates/outcome.h"

typedef struct {
    pirates_game_t game;
    pirates_ranks_t ranks;
    bool wants_votes;
    int64_t *proposal; /* pirate 1's own plan, senior first; or NULL */
    bool wants_crews;
} pirates_question_t;

typedef struct {
    pirates_outcome_t outcome;
    int64_t votes_needed;        /* by the plan that passes */
    pirates_ballot_t passing;    /* on that plan, if votes were wanted */
    pirates_ballot_t proposal;   /* if there was one */
    pirates_balance_t *balances; /* for each crew from 1, if crews were wanted */
} pirates_answer_t;

/* Release with pirates_answer_free(). */
pirates_answer_t pirates_answer(const pirates_question_t *question);
void pirates_answer_free(pirates_answer_t *answer);

/* The split of each crew from 1, which is n^2 / 2 amounts. */
pirates_split_t *pirates_history(const pirates_game_t *game);
/* Does nothing to NULL. */
void pirates_history_free(pirates_split_t *history, const pirates_game_t *game);
