/* The proof that a basis is optimal, in integers.
 *
 * Hold each row outside the basis on its side. The objective is then linear in the slacks of the
 * basis, but for those rows' own absolute values. That model is nowhere above the true objective,
 * and equals it at the vertex. So if the vertex keeps every constraint (primal feasibility) and no
 * edge slopes down in the model (dual feasibility), no point is better. A row with no slack may
 * count on either side, which is what lets a degenerate vertex be proved.
 *
 * The cost is two linear systems and two passes over the rows. */
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"
#include "solvers/lp/exact/integers.h"
#include "solvers/lp/exact/program.h"

static bool solve_vertex(lp_t *lp) {
    slong count = (slong)lp->variable_count;
    fmpz *vertex = _fmpz_vec_init(count + 1);
    for (slong position = 0; position < count; position++)
        fmpz_set(vertex + position, lp_cells(lp, lp->basis[position]) + count);
    bool regular = lp_basis_solve(lp, vertex, vertex);
    if (regular) {
        fmpz_neg(vertex + count, vertex + count);
        if (!_fmpz_vec_equal(vertex, lp->vertex, count + 1))
            lp->measured = 0;
        _fmpz_vec_swap(vertex, lp->vertex, count + 1);
    }
    _fmpz_vec_clear(vertex, count + 1);
    return regular;
}

void lp_take_sides(lp_t *lp) {
    lp_gauge_t gauge = lp_gauge_new(lp->vertex, lp->variable_count + 1);
    lp->feasible = true;
    size_t cells = lp->row_count;
    for (size_t i = 0; i < lp->row_count; i++) {
        lp_row_t *row = lp->rows + i;
        if (i >= lp->measured) {
            bool idle = row->kind == LP_IDLE;
            row->slack = idle ? 0 : lp_gauge_estimate(&gauge, lp_cells(lp, i), row->shift);
            cells += idle ? 0 : lp->variable_count;
            row->misjudged = row->side * row->slack < 0;
        }
        int sign = (row->slack > 0) - (row->slack < 0);
        int kept = row->side ? row->side : row->kind == LP_AT_MOST ? -1 : 1;
        row->side = (int8_t)(sign ? sign : kept);
        lp->feasible &= !lp_forbids(row->kind, row->side);
    }
    lp_charge(lp, LP_WORK_CELL, cells);
    lp_charge(lp, LP_WORK_LONG_CELL + LP_WORK_LONG_CELL_WORD * (double)gauge.dropped / 64,
              gauge.long_products);
    lp_gauge_free(&gauge);
    lp->measured = lp->row_count;
    for (size_t position = 0; position < lp->variable_count; position++)
        lp->rows[lp->basis[position]].side = 0;
}

bool lp_locate(lp_t *lp) {
    bool regular = solve_vertex(lp);
    lp->priced = false;
    if (regular)
        lp_take_sides(lp);
    return regular;
}

/* Few rows change sides from one vertex to the next, so only those are added. */
static void update_pull(lp_t *lp) {
    slong length = (slong)lp->variable_count + 1;
    lp_tally_t tally = lp_tally_new(lp->variable_count + 1);
    size_t changed = 0;
    for (size_t i = 0; i < lp->row_count; i++) {
        lp_row_t *row = lp->rows + i;
        bool pulls = lp->feasible ? row->kind == LP_NEAR : lp_forbids(row->kind, row->side);
        int change = pulls * row->side - row->pulled;
        if (change) {
            lp_tally_add(&tally, lp_cells(lp, i), change);
            row->pulled = !pulls || !row->side ? 0 : row->side > 0 ? 1 : -1;
            changed++;
        }
    }
    lp_charge(lp, LP_WORK_GLANCE, lp->row_count);
    lp_charge(lp, LP_WORK_SUM, changed * lp->variable_count);
    lp_charge(lp, LP_WORK_LONG_SUM, tally.long_cells);
    fmpz *sums = lp_tally_finish(&tally);
    _fmpz_vec_add(lp->pull, lp->pull, sums, length);
    _fmpz_vec_clear(sums, length);
}

fmpz *lp_gradient(lp_t *lp, const fmpq *costs) {
    slong count = (slong)lp->variable_count;
    update_pull(lp);
    fmpz *gradient = _fmpz_vec_init(count + 1);
    fmpz_one(gradient + count);
    if (lp->feasible && costs)
        _fmpq_vec_get_fmpz_vec_fmpz(gradient, gradient + count, costs, count);
    _fmpz_vec_scalar_addmul_fmpz(gradient, lp->pull, count, gradient + count);
    return gradient;
}

void lp_price(lp_t *lp, const fmpq *costs) {
    slong count = (slong)lp->variable_count;
    fmpz *gradient = lp_gradient(lp, costs);
    lp_basis_solve_transposed(lp, gradient, lp->rates);
    fmpz_mul(lp->rates + count, lp->rates + count, gradient + count);
    lp->priced = true;
    _fmpz_vec_clear(gradient, count + 1);
}

bool lp_is_beyond_reach(lp_t *lp, size_t row) {
    int side = (int)lp->rows[row].side;
    if (!lp_forbids(lp->rows[row].kind, side) || lp->rows[row].slack == 0)
        return false;
    lp_basis_solve_transposed(lp, lp_cells(lp, row), lp->rates);
    lp->priced = false;
    for (size_t position = 0; position < lp->variable_count; position++) {
        int way = -side * fmpz_sgn(lp->rates + position);
        if (way && !lp->locked[position] && !lp_forbids(lp->rows[lp->basis[position]].kind, way))
            return false;
    }
    return true;
}

bool lp_slope(const lp_t *lp, lp_edge_t edge, fmpz_t slope) {
    int kind = lp->rows[lp->basis[edge.position]].kind;
    if (lp->locked[edge.position] || lp_forbids(kind, edge.way))
        return false;
    fmpz_mul_si(slope, lp->rates + edge.position, edge.way);
    if (lp->feasible && kind == LP_NEAR)
        fmpz_add(slope, slope, lp->rates + lp->variable_count);
    return true;
}
