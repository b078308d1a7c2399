/* Square linear systems in integers.
 *
 * Bounds, and cards with few resources, make most of a basis zeros. So unknowns are eliminated for
 * as long as that fills in few cells (Markowitz's rule), and FLINT solves the dense core that is
 * left, which is often far smaller. All numbers share one denominator, which grows only when a
 * division calls for it: a gcd for each would cost more than all the rest. */
#pragma once

#include <stdbool.h>

#include <flint/fmpz.h>

/* Solves matrix × x = right, and spoils the matrix, which is given row by row. `solution` gets the
 * numerators and then their least denominator. False, with no solution, if the matrix is singular.
 * Adds what it took to `work`. */
bool lp_system_solve(fmpz *matrix, const fmpz *right, slong count, fmpz *solution, double *work);
