/* How far the points near the optimum reach, found by going there: for each row of the basis, to
 * the point where it has most slack. From the vertex alone, a face that is thousands of steps wide
 * looks like any corner. */
#pragma once

#include <stdbool.h>

#include <flint/fmpq.h>

#include "solvers/lp/exact/types.h"

/* After LP_OPTIMAL, writes how much each of the first `row_count` rows varies with the first
 * `count` variables, over points that keep those rows and are within `gap` of the objective at the
 * vertex. False if the rows may vary far more: some way is endless, or there are LP_NEAR rows, with
 * which only the optima can be visited. The program is left as it was. */
bool lp_survey(lp_t *lp, size_t row_count, slong count, const fmpq *costs, const fmpq_t gap,
               double *ranges);
