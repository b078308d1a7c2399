/* What the stages of a search for the best reply share. */
#pragma once

#include "solvers/penney/strategy/batch.h"
#include "solvers/penney/strategy/candidates.h"

#define PENNEY_PASSED_OVER UINT32_MAX

typedef struct {
    penney_candidates_t candidates;
    penney_lineup_t lineup; /* the opponents, then the current candidate */
    size_t count;           /* of the candidates, at most */
    uint32_t *groups;       /* of each candidate in the latest batch, unless it is passed over */
} penney_search_t;

/* Release with penney_batch_free(). */
void penney_search_batch(const penney_search_t *search, penney_batch_t *batch,
                         penney_detail_t detail);

/* Adds the race of each candidate that is still in. False if the budget ran out. */
bool penney_search_group(penney_search_t *search, penney_batch_t *batch, penney_budget_t *budget);

/* In a solved group. */
static inline const fmpq *penney_reply_wins(const penney_batch_t *batch, size_t group) {
    return &penney_batch_wins(batch, group)[batch->players - 1];
}

/* Passes over the candidates whose groups have less than `least`. */
void penney_search_keep(penney_search_t *search, const penney_batch_t *batch, const fmpq_t least);
