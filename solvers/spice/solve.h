/* A deck's values, with everything that can be said about them. */
#pragma once

#include "solvers/spice/question.h"

/* Returns false, with a `refusal`, if there is no answer within the limits on work. That depends on
 * how open the fit is, so it shows only once one best fit is found. Clear the solution either way.
 */
bool spice_solve(const spice_question_t *question, spice_solution_t *solution);
void spice_solution_clear(spice_solution_t *solution);
