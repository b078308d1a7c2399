/* The best fits whose values are all multiples of a step. The program's variables count steps, so
 * they are its optima in whole numbers. The search may take exponentially long. So every call that
 * returns a bool returns false once it is out of work, and what it wrote then means nothing. */
#pragma once

#include "solvers/lp/integer/optima.h"
#include "solvers/spice/program.h"

typedef struct {
    spice_program_t program;
    lp_optima_t optima;
} spice_stepped_t;

/* True if no multiples keep the rules. */
bool spice_step_conflicts(const spice_rules_t *rules, const fmpq_t step,
                          spice_conflict_t *conflict);

/* The step must not conflict with the rules. `work` is in microseconds. Clear the fits either way.
 */
bool spice_stepped_init(spice_stepped_t *fits, const spice_deck_t *deck, const spice_rules_t *rules,
                        const fmpq_t step, double work);
void spice_stepped_clear(spice_stepped_t *fits);

/* Replaces what is left of the work. */
void spice_stepped_allow(spice_stepped_t *fits, double work);

/* One of the best fits, whichever is at hand. */
void spice_stepped_values(const spice_stepped_t *fits, fmpq *values);

/* The span, over the best fits, of the form in the program's row. */
bool spice_stepped_span(spice_stepped_t *fits, spice_span_t *span);

/* Keeps only the best fits in which a term is nearest to this aim, or of two ways, below it. */
bool spice_stepped_approach(spice_stepped_t *fits, size_t term, const fmpq_t aim);
