/* Small random programs, for each way of solving them. */
#pragma once

#include "solvers/lp/lp.h"

/* Fails unless this way agrees with trying every vertex. */
void programs_compare(lp_status_t (*minimize)(lp_t *, const fmpq *));

/* The simplex method with no help from floating point, by the first edge that leads downhill. */
lp_status_t programs_pivot_exactly(lp_t *lp, const fmpq *costs);
