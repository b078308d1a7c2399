/* Where branch and bound splits a node. It learns as it goes which directions raise the objective
 * (pseudo-costs), which saves about a third of the nodes. Doubles only choose; the split is exact.
 */
#pragma once

#include <flint/fmpz_mat.h>

#include "solvers/lp/lp.h"

/* A constraint on one of the directions of directions.h. */
typedef struct {
    slong direction;
    lp_kind_t kind;
    fmpz target;
    double distance; /* from the vertex that it cuts off */
} lp_split_t;

/* How much the splits of one direction and kind have gained in all, over what distance. An array
 * has two for each direction, and starts zeroed. */
typedef struct {
    double gain, distance;
} lp_record_t;

/* The nearer side of the direction whose two sides should gain most; of equals, the thinnest. False
 * if the vertex is whole. */
bool lp_split_choose(lp_split_t *split, const lp_t *lp, const fmpz_mat_t directions,
                     const lp_record_t *records);
void lp_split_take_other_side(lp_split_t *split);
void lp_split_record(const lp_split_t *split, double gain, lp_record_t *records);

void lp_split_add(const lp_split_t *split, lp_t *lp, const fmpz_mat_t directions);
