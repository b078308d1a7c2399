/* The counts of a machine's paths after one toss, with one number of red cards dealt.
 *
 * There is a count for each state, and each lead of the first player over the second. The counts
 * for all the leads lie side by side in slots too wide to overflow, so that one long
 * multiply-and-add makes a move for all of them. */
#pragma once

#include <gmp.h>

#include "solvers/penney/limited/machine.h"

typedef struct {
    int64_t low, high; /* inclusive */
} penney_span_t;

static inline size_t penney_span_size(penney_span_t span) {
    return (size_t)(span.high - span.low + 1);
}

typedef struct {
    penney_span_t slots; /* the leads that have room in a state's row */
    penney_span_t leads; /* those of them that are in use */
    size_t width;        /* limbs in a slot */
    size_t dropped;      /* bits, from the low end of every count */
    mp_limb_t *limbs;
    size_t capacity;
} penney_counts_t;

static inline mp_limb_t *penney_count_at(const penney_counts_t *counts, size_t state,
                                         int64_t lead) {
    size_t slot = state * penney_span_size(counts->slots) + (size_t)(lead - counts->slots.low);
    return counts->limbs + slot * counts->width;
}

/* The machine's moves, in the order of the states that they lead to. */
typedef struct {
    const penney_machine_t *machine;
    penney_move_t *moves;
} penney_arrivals_t;

penney_arrivals_t penney_arrivals_new(const penney_machine_t *machine);

/* One path at each of the machine's starts. */
void penney_counts_start(penney_counts_t *counts, const penney_machine_t *machine);

/* Copies counts into wider slots. */
void penney_counts_widen(penney_counts_t *wider, const penney_counts_t *counts, size_t states,
                         size_t width);

/* Drops the lowest bits, fewer than a limb, from counts of two limbs. */
void penney_counts_shorten(penney_counts_t *counts, size_t states, unsigned bits);

/* The counts one toss later. Red moves come from before[1], and the others from before[0]; one may
 * be NULL, and otherwise they have one shape. Leads beyond `leads` are cut down to its ends. */
void penney_counts_move(penney_counts_t *next, const penney_counts_t *const before[2],
                        penney_arrivals_t arrivals, penney_span_t leads);
