#include "solvers/spice/trial.h"

#include <stdlib.h>

#include <flint/fmpq_vec.h>

#include "base/memory.h"
#include "solvers/spice/appraisal.h"
#include "solvers/spice/fit.h"

void spice_trial_init(spice_trial_t *trial, const spice_deck_t *deck, const spice_rules_t *rules,
                      size_t capacity) {
    *trial = (spice_trial_t){*deck, *rules, capacity, _fmpq_vec_init((slong)capacity)};
    trial->deck.terms = memory_alloc(capacity, sizeof *deck->terms);
    trial->deck.term_count = 0;
    spice_trial_push(trial, (spice_term_set_t){deck->terms, deck->term_count});
    trial->rules.bounds = spice_spans_new(capacity);
    for (size_t term = 0; term < deck->term_count; term++)
        spice_span_copy(trial->rules.bounds + term, rules->bounds + term);
}

void spice_trial_clear(spice_trial_t *trial) {
    free(trial->deck.terms);
    spice_spans_free(trial->rules.bounds, trial->capacity);
    _fmpq_vec_clear(trial->values, (slong)trial->capacity);
}

void spice_trial_push(spice_trial_t *trial, spice_term_set_t terms) {
    for (size_t i = 0; i < terms.count; i++)
        trial->deck.terms[trial->deck.term_count++] = terms.columns[i];
    trial->rules.term_count = trial->deck.term_count;
}

void spice_trial_pop(spice_trial_t *trial, size_t count) {
    trial->rules.term_count = trial->deck.term_count -= count;
}

void spice_trial_fit(spice_trial_t *trial, fmpq *error) {
    spice_least_error(&trial->deck, &trial->rules, error, trial->values);
}

void spice_trial_misses(const spice_trial_t *trial, fmpq *misses) {
    spice_appraisal_t appraisal;
    spice_appraisal_init(&appraisal, &trial->deck, trial->values);
    for (size_t card = 0; card < trial->deck.card_count; card++) {
        spice_appraise_card(&appraisal, card);
        fmpq_set_fmpz_frac(misses + card, appraisal.surplus, appraisal.denominator);
        fmpq_abs(misses + card, misses + card);
        fmpq_mul_fmpz(misses + card, misses + card, trial->deck.weights.cells + card);
    }
    spice_appraisal_clear(&appraisal);
}

double spice_trial_work(const spice_deck_t *deck, size_t term_count) {
    double cards = (double)deck->card_count, terms = (double)term_count;
    return 100 + cards * terms * 0.06 + terms * terms * (4 + terms / 8);
}
