/* Choosing the rows that the floating-point search pivots on, by passes over all of them. */
#pragma once

#include <math.h>

#include "base/random.h"
#include "solvers/lp/guide/float_simplex.h"

/* The search works on slacks measured exactly at the vertex where it begins. So a second attempt
 * sees detail that the first lost to rounding, as in iterative refinement. */
typedef struct {
    lp_simplex_t simplex;
    double *mark;        /* room to remember a point */
    size_t stride;       /* passes see every row whose index it divides */
    double perturbation; /* the most that a target is moved to break ties, as a distance */
} lp_shortlist_t;

void lp_shortlist_init(lp_shortlist_t *list, lp_t *lp, int attempt);
/* Leaves the members' sides in the program. */
void lp_shortlist_finish(lp_shortlist_t *list);

/* A perturbation loosens a constraint, and keeps a row with no slack on its side. */
static inline double lp_shortlist_slack(const lp_shortlist_t *list, size_t index) {
    const lp_t *lp = list->simplex.lp;
    const lp_row_t *row = lp->rows + index;
    random_t random = {index};
    double share = (double)(int64_t)random_next(&random) * 0x1p-63;
    if (row->kind != LP_NEAR || row->slack == 0)
        share = fabs(share) * row->perturbed_side;
    return row->slack + share * list->perturbation * lp->matrix.norms[index] +
           lp_dot(lp_matrix_row(&lp->matrix, index), list->simplex.moved, lp->matrix.width);
}

/* Whether a row is off the list, and could matter. */
static inline bool lp_shortlist_lacks(const lp_shortlist_t *list, size_t index) {
    const lp_t *lp = list->simplex.lp;
    return !lp->rows[index].listed && lp->rows[index].kind != LP_IDLE &&
           lp->matrix.norms[index] > 0;
}

void lp_shortlist_add(lp_shortlist_t *list, size_t index, double slack);

/* Cuts the list down to the basis. */
void lp_shortlist_reset(lp_shortlist_t *list);

/* Cuts a list of constraints down to the basis and the nearest few others. */
void lp_shortlist_trim(lp_shortlist_t *list, size_t wanted);

/* Drops the LP_NEAR rows that are further away than `radius`. */
void lp_shortlist_thin(lp_shortlist_t *list, double radius);

/* Takes out the rounding that has built up in the point, which matters after a far excursion. */
void lp_shortlist_recenter(lp_shortlist_t *list);

/* Adds the constraints that are most broken, or else nearest. Returns whether any is broken. */
bool lp_shortlist_add_tightest(lp_shortlist_t *list, size_t wanted);

/* Adds the first rows in the way of an edge that no member ends. False if there are none. */
bool lp_shortlist_add_ahead(lp_shortlist_t *list, lp_edge_t edge, size_t wanted);
