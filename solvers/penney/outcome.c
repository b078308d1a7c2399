#include "solvers/penney/outcome.h"

#include <flint/fmpq_vec.h>

penney_outcome_t penney_outcome_new(size_t players) {
    penney_outcome_t outcome = {.players = players, .wins = _fmpq_vec_init((slong)players)};
    fmpq_init(&outcome.mean_scores[0]);
    fmpq_init(&outcome.mean_scores[1]);
    fmpq_init(outcome.mean);
    fmpq_init(outcome.variance);
    return outcome;
}

void penney_outcome_free(penney_outcome_t *outcome) {
    if (!outcome->wins)
        return;
    _fmpq_vec_clear(outcome->wins, (slong)outcome->players);
    fmpq_clear(&outcome->mean_scores[0]);
    fmpq_clear(&outcome->mean_scores[1]);
    fmpq_clear(outcome->mean);
    fmpq_clear(outcome->variance);
    outcome->wins = NULL;
}

void penney_draw_chance(fmpq_t draw, const fmpq *wins, size_t players) {
    fmpq_one(draw);
    for (size_t player = 0; player < players; player++)
        fmpq_sub(draw, draw, &wins[player]);
}
