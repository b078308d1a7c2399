/* The directions on which branch and bound should split.
 *
 * The points within some gap of the optimum often form a thin, slanted region. Splitting on the
 * variables then takes exponentially long, or for ever if the region is endless, as where
 * 2x - 2y = 1. As in Lenstra's method, the region is taken for an ellipsoid, and the lattice is
 * reduced (LLL) in its norm. The coordinates in that basis are integer forms, and the last are
 * those in which the region is thinnest. The choice affects only how long a search takes. */
#pragma once

#include <flint/fmpq.h>
#include <flint/fmpz_mat.h>

#include "solvers/lp/exact/types.h"

/* After LP_OPTIMAL, fills a square matrix with a form in each row, the thinnest first. It has a
 * column for each of the first variables, which are all whole exactly when all the forms are. The
 * region is that of the first `row_count` rows, as it looks from the vertex. Where it is endless,
 * it is taken to reach `stretch` bits further than it otherwise would. */
void lp_find_directions(lp_t *lp, size_t row_count, const fmpq *costs, const fmpq_t gap,
                        slong stretch, fmpz_mat_t directions);
