/* The values that bring the cards' worth closest to their points, and all others that do as well.
 *
 * The least total error is a linear program with an LP_NEAR row for each card. The least worst
 * error is one with a further variable, the error allowed, and two constraints for each card. The
 * proof of the optimum also describes every other best fit, as a polyhedron. Usually that is a
 * single point, and nothing is left to do. Otherwise the span of a value, or of any card's worth,
 * is two more programs over that polyhedron, each starting where the last one stopped. */
#pragma once

#include "solvers/lp/lp.h"
#include "solvers/spice/deck.h"
#include "solvers/spice/rules.h"

typedef struct {
    const spice_deck_t *deck;
    size_t variable_count; /* the terms, then under SPICE_MAX the error allowed */
    lp_t *lp;              /* narrowed to the best fits */
    size_t freedom;        /* at least their dimension, so 0 proves the fit unique */
    fmpq *units; /* each term's value for each 1 of its variable; they make the cells whole */
    fmpq *row;   /* room for a coefficient of each variable */
} spice_fit_t;

/* The least error under rules that do not conflict, with none of the work on spans. Unless it is
 * NULL, `values` gets one of the best fits, whichever is at hand. */
void spice_least_error(const spice_deck_t *deck, const spice_rules_t *rules, fmpq_t error,
                       fmpq *values);

/* The rules must not conflict. */
void spice_fit_init(spice_fit_t *fit, const spice_deck_t *deck, const spice_rules_t *rules);
void spice_fit_clear(spice_fit_t *fit);

/* One of the best fits, whichever is at hand; and the worth in it of these counts of each term. */
void spice_fit_values(const spice_fit_t *fit, fmpq *values);
void spice_fit_worth(spice_fit_t *fit, const fmpq *counts, fmpq_t worth);

/* The spans, over the best fits, of a run of terms, or of the worth of these counts of each term.
 */
void spice_fit_span_terms(spice_fit_t *fit, size_t first, size_t count, spice_span_t *spans);
void spice_fit_span(spice_fit_t *fit, const fmpq *counts, spice_span_t *span);

/* Keeps only the best fits in which these terms are, in all, least far from their aims. */
void spice_fit_approach(spice_fit_t *fit, const size_t *terms, const fmpq *aims, size_t count);

/* Keeps only the best fits with this value, which must be in the term's span. */
void spice_fit_hold(spice_fit_t *fit, size_t term, const fmpq_t value);
