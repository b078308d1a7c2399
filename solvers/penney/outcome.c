#include "solvers/penney/outcome.h"

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"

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
    if (outcome->durations)
        _fmpq_vec_clear(outcome->durations, (slong)outcome->players);
    fmpq_clear(&outcome->mean_scores[0]);
    fmpq_clear(&outcome->mean_scores[1]);
    fmpq_clear(outcome->mean);
    fmpq_clear(outcome->variance);
    outcome->wins = NULL;
}

/* Over one denominator, since adding the fractions would take a long gcd for each. */
void penney_draw_chance(fmpq_t draw, const fmpq *wins, size_t players) {
    fmpz *shares = _fmpz_vec_init((slong)players);
    _fmpq_vec_get_fmpz_vec_fmpz(shares, fmpq_denref(draw), wins, (slong)players);
    _fmpz_vec_sum(fmpq_numref(draw), shares, (slong)players);
    fmpz_sub(fmpq_numref(draw), fmpq_denref(draw), fmpq_numref(draw));
    fmpq_canonicalise(draw);
    _fmpz_vec_clear(shares, (slong)players);
}
