#include "solvers/lp/hull.h"

#include <stdlib.h>

#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"
#include "base/memory.h"
#include "solvers/lp/exact/integers.h"
#include "solvers/lp/exact/program.h"

static bool moves_a_constraint(const lp_t *lp, const fmpz *edge) {
    lp_gauge_t gauge = lp_gauge_new(edge, lp->variable_count);
    bool moves = false;
    for (size_t i = lp->row_count; !moves && i-- > 0;)
        moves = lp->rows[i].kind != LP_IDLE && lp_gauge_estimate(&gauge, lp_cells(lp, i), 0) != 0;
    lp_gauge_free(&gauge);
    return moves;
}

void lp_hull_init(lp_hull_t *hull, lp_t *lp) {
    size_t count = lp->variable_count;
    *hull = (lp_hull_t){.variable_count = count,
                        .edges = _fmpz_vec_init((slong)(count * count)),
                        .is_line = memory_alloc(count, sizeof(bool))};
    for (size_t position = 0; position < count; position++) {
        if (lp->locked[position])
            continue;
        fmpz *edge = lp_basis_direction(lp, (lp_edge_t){position, 1});
        hull->is_line[hull->count] =
            lp->rows[lp->basis[position]].kind == LP_IDLE && !moves_a_constraint(lp, edge);
        _fmpz_vec_swap(hull->edges + hull->count++ * count, edge, (slong)count);
        _fmpz_vec_clear(edge, (slong)count + 1);
    }
}

void lp_hull_clear(lp_hull_t *hull) {
    _fmpz_vec_clear(hull->edges, (slong)(hull->variable_count * hull->variable_count));
    free(hull->is_line);
}

lp_extent_t lp_hull_extent(const lp_hull_t *hull, const fmpq *form) {
    slong count = (slong)hull->variable_count;
    fmpz *whole = _fmpz_vec_init(count + 1), *change = whole + count;
    _fmpq_vec_get_fmpz_vec_fmpz(whole, change, form, count);
    lp_extent_t extent = LP_CONSTANT;
    for (size_t i = 0; i < hull->count && extent != LP_ENDLESS; i++) {
        if (extent == LP_UNKNOWN && !hull->is_line[i])
            continue;
        _fmpz_vec_dot(change, whole, hull->edges + (slong)i * count, count);
        if (!fmpz_is_zero(change))
            extent = hull->is_line[i] ? LP_ENDLESS : LP_UNKNOWN;
    }
    _fmpz_vec_clear(whole, count + 1);
    return extent;
}
