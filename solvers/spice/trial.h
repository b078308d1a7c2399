/* Fitting a deck with further terms, to see what they would do for it. */
#pragma once

#include "solvers/spice/deck.h"
#include "solvers/spice/rules.h"

/* Terms that come and go together. */
typedef struct {
    const spice_column_t *columns;
    size_t count;
} spice_term_set_t;

typedef struct {
    spice_deck_t deck; /* the given terms, then those on trial, which have no bounds */
    spice_rules_t rules;
    size_t capacity;
    fmpq *values; /* of the last fit */
} spice_trial_t;

/* Borrows the deck's columns and the rules' order. It may grow to `capacity` terms. */
void spice_trial_init(spice_trial_t *trial, const spice_deck_t *deck, const spice_rules_t *rules,
                      size_t capacity);
void spice_trial_clear(spice_trial_t *trial);

/* The columns are borrowed until they are popped. */
void spice_trial_push(spice_trial_t *trial, spice_term_set_t terms);
void spice_trial_pop(spice_trial_t *trial, size_t count);

/* Finds the least error, and one set of values that has it. */
void spice_trial_fit(spice_trial_t *trial, fmpq *error);
/* Each card's absolute surplus in the last fit, times its weight. The deck must have whole weights.
 */
void spice_trial_misses(const spice_trial_t *trial, fmpq *misses);

/* An estimate for one fit of the deck with so many terms, in microseconds. */
double spice_trial_work(const spice_deck_t *deck, size_t term_count);
