/* What the free edges of a narrowed program say about a linear form, without a search.
 *
 * Every point that is left is the vertex plus some mix of the edges that are not locked. So a form
 * that none of them changes is constant. An edge that moves no constraint is a whole line of such
 * points, and a form that it changes is endless both ways. */
#pragma once

#include <stdbool.h>

#include <flint/fmpq.h>

#include "solvers/lp/exact/types.h"

typedef struct {
    size_t variable_count, count;
    fmpz *edges; /* one after another */
    bool *is_line;
} lp_hull_t;

typedef enum {
    LP_CONSTANT,
    LP_ENDLESS,
    LP_UNKNOWN,
} lp_extent_t;

/* After lp_keep_optimal(). It costs a linear system for each free edge. */
void lp_hull_init(lp_hull_t *hull, lp_t *lp);
void lp_hull_clear(lp_hull_t *hull);

lp_extent_t lp_hull_extent(const lp_hull_t *hull, const fmpq *form);
