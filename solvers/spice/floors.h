/* Whether the default floor of 0 keeps the values from a better fit. */
#pragma once

#include "solvers/spice/question.h"

/* Sets `held_up` and `unfloored`, given the rest of the solution. With a step that takes a second
 * search, and nothing is held up unless it ends soon, and within `work` microseconds. */
void spice_weigh_floors(const spice_question_t *question, spice_solution_t *solution, double work);
