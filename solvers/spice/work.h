/* Estimates of what a fit will cost, from the size of its deck. */
#pragma once

#include "solvers/spice/deck.h"
#include "solvers/spice/rules.h"

/* Whether more than LIMIT_SPICE_LONG_CELLS are too long for a machine word. */
bool spice_has_many_long_cells(const spice_deck_t *deck);

/* In microseconds, fitted to measurements of dense decks, which are the slowest. */
typedef struct {
    double terms;  /* the spans of all terms, and the choice of one fit */
    double search; /* the span of an offer that has an open term */
    double offer;  /* pricing and reporting any offer */
} spice_work_t;

/* For best fits of this many dimensions. */
spice_work_t spice_estimate_work(const spice_deck_t *deck, spice_objective_t objective,
                                 size_t freedom);
