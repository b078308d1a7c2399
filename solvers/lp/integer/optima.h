/* All the optima of a program whose first variables must be whole.
 *
 * There may be millions, or no end to them, so they are not listed one by one. Branch and bound
 * stops at each node whose bound ties with the best. The optima in such a node are the whole points
 * that reach the best. Usually that leaves a single point, which is kept. Any other node is kept
 * as a region, and a question about the optima is one more integer program in each region. */
#pragma once

#include "solvers/lp/integer/branch.h"
#include "solvers/lp/mark.h"

typedef struct {
    lp_split_t *splits;
    size_t count;
    bool searched, empty; /* whether it is known to have whole points, or none */
} lp_region_t;

typedef struct {
    lp_t *lp; /* borrowed, as are the costs */
    const fmpq *costs;
    slong count;      /* of whole variables */
    double most_work; /* as lp_effort() counts it; searches give up beyond it */
    fmpq_t best;      /* the objective at the optima */
    lp_mark_t *root;
    fmpz_mat_t directions;
    fmpz *points; /* one after another: those outside the regions, and at least one in all */
    size_t point_count, point_capacity;
    lp_region_t *regions;
    size_t region_count, region_capacity;
    bool *
        held; /* the variables that lp_optima_approach() has fixed, at their value in every point */
} lp_optima_t;

/* The objective must be whole at whole points. The program must have an optimum, and rounding that
 * must keep the constraints, as it keeps whole bounds and an order. False if the proof would take
 * more work. Clear the optima either way. */
bool lp_optima_find(lp_optima_t *optima, lp_t *lp, const fmpq *costs, slong count,
                    double most_work);
void lp_optima_clear(lp_optima_t *optima);

/* Adds the vertex to the points, if it is whole. */
void lp_optima_keep_vertex(lp_optima_t *optima);
