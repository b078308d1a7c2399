/* Taking the variables that cannot move out of a narrowed program's way.
 *
 * Often only a few values are open, and yet each search among the best fits would solve for all the
 * others again and pass over their rows. Here each of those gets a row of its own in the basis, in
 * place of the rows that held it, and a constraint on them alone is no longer looked at. */
#pragma once

#include "solvers/lp/hull.h"

/* Leaves the program's points and the hull as they are. It does nothing unless it would pay. */
void lp_pin_constants(lp_t *lp, const lp_hull_t *hull);
