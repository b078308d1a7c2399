#include "solvers/spice/evidence.h"

#include <math.h>
#include <stdlib.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz.h>

#include "base/memory.h"

static slong card_count(const spice_evidence_t *evidence) {
    return (slong)evidence->trial.deck.card_count;
}

static void level_weights(spice_evidence_t *evidence) {
    spice_column_t *weights = &evidence->trial.deck.weights;
    const fmpz *given = weights->cells;
    evidence->counted = card_count(evidence);
    if (!given)
        return;
    weights->cells = memory_alloc(evidence->trial.deck.card_count, sizeof(fmpz));
    fmpz_init_set_ui(weights->denominator, 1);
    for (slong card = 0; card < card_count(evidence); card++) {
        fmpz_init_set_ui(weights->cells + card, !fmpz_is_zero(given + card));
        evidence->counted -= fmpz_is_zero(given + card);
    }
}

void spice_evidence_init(spice_evidence_t *evidence, const spice_trial_t *trial,
                         double candidates) {
    spice_trial_init(&evidence->trial, &trial->deck, &trial->rules, trial->capacity);
    evidence->trial.rules.objective = SPICE_SUM;
    level_weights(evidence);
    evidence->candidates = candidates;
    evidence->misses = _fmpq_vec_init(card_count(evidence));
    evidence->changed = _fmpq_vec_init(card_count(evidence));
    fmpq_init(evidence->error);
    spice_evidence_adopt(evidence, (spice_term_set_t){0});
}

void spice_evidence_clear(spice_evidence_t *evidence) {
    _fmpq_vec_clear(evidence->misses, card_count(evidence));
    _fmpq_vec_clear(evidence->changed, card_count(evidence));
    fmpq_clear(evidence->error);
    free(evidence->trial.deck.weights.cells);
    spice_trial_clear(&evidence->trial);
}

static double log_of(const fmpq_t error) {
    return fmpz_dlog(fmpq_numref(error)) - fmpz_dlog(fmpq_denref(error));
}

/* The score before the charge for looking. */
static double gain(slong cards, const fmpq_t before, const fmpq_t after, size_t terms) {
    if (fmpq_cmp(after, before) >= 0)
        return -INFINITY;
    if (fmpq_is_zero(after))
        return INFINITY;
    return (double)cards * (log_of(before) - log_of(after)) -
           (double)terms / 2 * log((double)cards);
}

static double search_charge(const spice_evidence_t *evidence) {
    return 1.5 * log(evidence->candidates);
}

double spice_evidence_charge(const spice_evidence_t *evidence) {
    return log((double)evidence->counted) / 2 + search_charge(evidence);
}

double spice_evidence_score(const spice_evidence_t *evidence, const fmpq_t before,
                            const fmpq_t after, size_t terms) {
    return gain(evidence->counted, before, after, terms) - search_charge(evidence);
}

bool spice_evidence_has_room(const spice_evidence_t *evidence, size_t term_count) {
    return term_count + FLINT_MAX(2, term_count / 2) <= (size_t)evidence->counted;
}

static slong most_helped(const spice_evidence_t *evidence) {
    fmpq_t help, most;
    fmpq_init(help);
    fmpq_init(most);
    slong helped = 0;
    for (slong card = 0; card < card_count(evidence); card++) {
        fmpq_sub(help, evidence->misses + card, evidence->changed + card);
        if (fmpq_cmp(help, most) > 0) {
            fmpq_swap(help, most);
            helped = card;
        }
    }
    fmpq_clear(help);
    fmpq_clear(most);
    return helped;
}

bool spice_evidence_confirms(spice_evidence_t *evidence, spice_term_set_t rule) {
    fmpq_t before, after;
    fmpq_init(before);
    fmpq_init(after);
    spice_trial_push(&evidence->trial, rule);
    spice_trial_fit(&evidence->trial, after);
    bool confirmed = spice_evidence_score(evidence, evidence->error, after, rule.count) > 0;
    if (confirmed) {
        spice_trial_misses(&evidence->trial, evidence->changed);
        slong card = most_helped(evidence);
        fmpq_sub(before, evidence->error, evidence->misses + card);
        fmpq_sub(after, after, evidence->changed + card);
        confirmed = gain(evidence->counted - 1, before, after, rule.count) > 0;
    }
    spice_trial_pop(&evidence->trial, rule.count);
    fmpq_clear(before);
    fmpq_clear(after);
    return confirmed;
}

void spice_evidence_adopt(spice_evidence_t *evidence, spice_term_set_t rule) {
    spice_trial_push(&evidence->trial, rule);
    spice_trial_fit(&evidence->trial, evidence->error);
    spice_trial_misses(&evidence->trial, evidence->misses);
}
