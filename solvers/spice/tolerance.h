/* How far a value or a worth can go among the fits that are nearly as good as the best.
 *
 * Under the worst error that is one more constraint, and each end of a range is a linear program.
 * The total error is no linear form, so there an end is the root of a function: the least error of
 * the fits that reach a given value. That is convex and piecewise linear, and each fit also gives
 * its slope, so Newton's method lands on the root exactly, after a few fits. */
#pragma once

#include "solvers/lp/mark.h"
#include "solvers/spice/program.h"

typedef struct {
    spice_program_t program;
    fmpq_t least, excess; /* the program's objective, and how far above that it may go */
    /* The rest serve the total error. */
    lp_mark_t *optimum;
    spice_deck_t no_cards;
    spice_program_t rules; /* alone, to say how far they let a value go */
    fmpq_t stride; /* how far the last end was from the best fits, for a form of size 1; or 0 */
    fmpq *masses;  /* the objective's greatest slope along each variable */
} spice_tolerance_t;

/* For fits whose error is at most 1 + `share` times the least. It must stay where it is.
 * Once its program has done more than `work`, or passed a later limit, its ranges mean nothing. */
void spice_tolerance_init(spice_tolerance_t *tolerance, const spice_deck_t *deck,
                          const spice_rules_t *rules, const fmpq_t share, double work);
void spice_tolerance_clear(spice_tolerance_t *tolerance);

/* Widens the span of the worth of these counts, over the best fits, to its range. */
void spice_tolerance_widen(spice_tolerance_t *tolerance, const fmpq *counts, spice_span_t *span);
