/* The spans and ranges of a question's terms and offers, within an allowance of work. */
#pragma once

#include "solvers/spice/fit.h"
#include "solvers/spice/question.h"
#include "solvers/spice/stepped.h"

/* Fills in the solution's spans, ranges and `unique`, but leaves the span of an offer that has no
 * open term: `open` marks the others. `stepped` is NULL unless the question has a step.
 *
 * `work` is the allowance in microseconds, and gets what is left of it. If it is too little, this
 * sets the solution's refusal and returns false, in all but odd cases after a small part of it. */
bool spice_find_spans(const spice_question_t *question, spice_fit_t *fit, spice_stepped_t *stepped,
                      double *work, spice_solution_t *solution, bool *open);
