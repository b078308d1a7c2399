#include "solvers/pirates/outcome.h"

#include <stdlib.h>

#include "base/memory.h"

pirates_outcome_t pirates_outcome_start(int64_t deaths, pirates_ranks_t ranks, size_t payouts) {
    pirates_outcome_t outcome = {
        .deaths = deaths,
        .ranks = ranks,
        .allocation = memory_alloc(pirates_ranks_count(ranks), sizeof *outcome.allocation),
        .payouts = memory_alloc(payouts, sizeof *outcome.payouts),
    };
    for (int64_t rank = ranks.from; rank <= ranks.to; rank++)
        outcome.allocation[rank - ranks.from] = rank <= deaths ? PIRATES_DEAD : 0;
    return outcome;
}

void pirates_outcome_add_payout(pirates_outcome_t *outcome, int64_t coins, int64_t pirates) {
    if (pirates)
        outcome->payouts[outcome->payout_count++] = (pirates_payout_t){coins, pirates};
}

void pirates_outcome_add_paid(pirates_outcome_t *outcome, int64_t rank) {
    if (!outcome->paid.from || rank < outcome->paid.from)
        outcome->paid.from = rank;
    if (rank > outcome->paid.to)
        outcome->paid.to = rank;
}

static int largest_first(const void *left, const void *right) {
    const pirates_payout_t *a = left, *b = right;
    return (a->coins < b->coins) - (a->coins > b->coins);
}

void pirates_outcome_finish(pirates_outcome_t *outcome) {
    pirates_payout_t *payouts = outcome->payouts;
    qsort(payouts, outcome->payout_count, sizeof *payouts, largest_first);
    size_t kept = 0;
    for (size_t i = 0; i < outcome->payout_count; i++) {
        if (kept && payouts[kept - 1].coins == payouts[i].coins)
            payouts[kept - 1].pirates += payouts[i].pirates;
        else
            payouts[kept++] = payouts[i];
    }
    outcome->payout_count = kept;
}

void pirates_outcome_free(pirates_outcome_t *outcome) {
    free(outcome->allocation);
    free(outcome->in_lot);
    free(outcome->payouts);
    *outcome = (pirates_outcome_t){0};
}
