/* The values that bring the cards' worth closest to their points, and all others that do as well.
 *
 * The proof of the program's optimum also describes every other best fit, as a polyhedron. Usually
 * that is a single point, and nothing is left to do. Otherwise the span of a value, or of any
 * card's worth, is two more programs over that polyhedron, each starting where the last one
 * stopped. */
#pragma once

#include "solvers/lp/hull.h"
#include "solvers/spice/program.h"

typedef struct {
    spice_program_t program; /* narrowed to the best fits */
    size_t freedom;          /* at least their dimension, so 0 proves the fit unique */
    lp_hull_t hull;          /* has no edges unless spice_fit_expect_spans() found them */
} spice_fit_t;

/* The least error under rules that do not conflict, with none of the work on spans. Unless it is
 * NULL, `values` gets one of the best fits, whichever is at hand. */
void spice_least_error(const spice_deck_t *deck, const spice_rules_t *rules, fmpq_t error,
                       fmpq *values);
/* The same, where `values` is not NULL. Returns its work, and if that is more than `work`, the fit
 * may be none of the best. */
double spice_least_error_within(const spice_deck_t *deck, const spice_rules_t *rules, double work,
                                fmpq_t error, fmpq *values);

/* The rules must not conflict. False if no fit is proved within `work` microseconds. Clear the fit
 * either way. */
bool spice_fit_init(spice_fit_t *fit, const spice_deck_t *deck, const spice_rules_t *rules,
                    double work);
void spice_fit_clear(spice_fit_t *fit);

/* One of the best fits, whichever is at hand. */
void spice_fit_values(const spice_fit_t *fit, fmpq *values);

/* Prepares a short cut for so many spans, if it would pay. */
void spice_fit_expect_spans(spice_fit_t *fit, size_t count);

/* The least, over the best fits, of the form in the program's row. False if there is none. */
bool spice_fit_least(spice_fit_t *fit, fmpq_t least);
/* Its span. The row is left negated. */
void spice_fit_span(spice_fit_t *fit, spice_span_t *span);

/* Keeps only the best fits in which these terms are, in all, least far from their aims. */
void spice_fit_approach(spice_fit_t *fit, const size_t *terms, const fmpq *aims, size_t count);

/* Keeps only the best fits with this value, which must be in the term's span. */
void spice_fit_hold(spice_fit_t *fit, size_t term, const fmpq_t value);
