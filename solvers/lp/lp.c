#include "solvers/lp/lp.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"
#include "base/memory.h"
#include "solvers/lp/guide/float_matrix.h"

static void reserve(lp_t *lp, size_t capacity) {
    lp->row_capacity = capacity;
    lp->cells = memory_resize(lp->cells, capacity, (lp->variable_count + 1) * sizeof(fmpz));
    lp->rows = memory_resize(lp->rows, capacity, sizeof *lp->rows);
}

lp_t *lp_new(size_t variable_count, size_t expected_rows) {
    lp_t *lp = memory_alloc(1, sizeof *lp);
    *lp = (lp_t){.variable_count = variable_count,
                 .most_vertices = SIZE_MAX,
                 .most_work = INFINITY,
                 .basis = memory_alloc(variable_count, sizeof(size_t)),
                 .locked = memory_zeroed(variable_count, sizeof(bool)),
                 .vertex = _fmpz_vec_init((slong)variable_count + 1),
                 .pull = _fmpz_vec_init((slong)variable_count + 1),
                 .rates = _fmpz_vec_init((slong)variable_count + 1)};
    reserve(lp, variable_count + expected_rows);
    for (size_t j = 0; j < variable_count; j++) {
        fmpz_one(lp_add_row(lp, LP_IDLE) + j);
        lp->basis[j] = j;
    }
    return lp;
}

void lp_free(lp_t *lp) {
    for (fmpz *cell = lp->cells, *end = lp_cells(lp, lp->row_count); cell < end; cell++)
        fmpz_clear(cell);
    free(lp->cells);
    free(lp->rows);
    free(lp->basis);
    free(lp->locked);
    _fmpz_vec_clear(lp->vertex, (slong)lp->variable_count + 1);
    _fmpz_vec_clear(lp->pull, (slong)lp->variable_count + 1);
    _fmpz_vec_clear(lp->rates, (slong)lp->variable_count + 1);
    lp_matrix_free(lp);
    free(lp);
}

fmpz *lp_add_row(lp_t *lp, lp_kind_t kind) {
    if (lp->row_count == lp->row_capacity)
        reserve(lp, lp->row_capacity + lp->row_capacity / 2 + 1);
    lp->near_count += kind == LP_NEAR;
    lp->rows[lp->row_count] = (lp_row_t){.kind = (uint8_t)kind};
    return memset(lp_cells(lp, lp->row_count++), 0, (lp->variable_count + 1) * sizeof(fmpz));
}

void lp_constrain(lp_t *lp, const fmpq *coefficients, lp_kind_t kind, const fmpq_t target) {
    slong count = (slong)lp->variable_count;
    fmpz *cells = lp_add_row(lp, kind);
    fmpz_t factor;
    fmpz_init(factor);
    _fmpq_vec_get_fmpz_vec_fmpz(cells, factor, coefficients, count);
    _fmpz_vec_scalar_mul_fmpz(cells, cells, count, fmpq_denref(target));
    fmpz_mul(cells + count, fmpq_numref(target), factor);
    fmpz_mul(factor, factor, fmpq_denref(target));
    lp->rows[lp->row_count - 1].shift = (int32_t)fmpz_bits(factor) - 1;
    lp->rows[lp->row_count - 1].fractional = true;
    fmpz_clear(factor);
}

void lp_reconstrain(lp_t *lp, const fmpq *coefficients, lp_kind_t kind, const fmpq_t target) {
    lp_drop_rows(lp, lp->row_count - 1);
    lp_constrain(lp, coefficients, kind, target);
}

void lp_value(const lp_t *lp, size_t variable, fmpq_t value) {
    fmpq_set_fmpz_frac(value, lp->vertex + variable, lp->vertex + lp->variable_count);
    fmpq_neg(value, value);
}

void lp_evaluate(const lp_t *lp, const fmpq *costs, fmpq_t value) {
    fmpq_t part;
    fmpq_init(part);
    fmpq_zero(value);
    for (size_t j = 0; j < lp->variable_count; j++) {
        if (fmpq_is_zero(costs + j))
            continue;
        fmpq_mul_fmpz(part, costs + j, lp->vertex + j);
        fmpq_sub(value, value, part);
    }
    fmpq_div_fmpz(value, value, lp->vertex + lp->variable_count);
    fmpq_clear(part);
}

void lp_objective(const lp_t *lp, const fmpq *costs, fmpq_t value) {
    slong length = (slong)lp->variable_count + 1;
    fmpq_zero(value);
    if (costs)
        lp_evaluate(lp, costs, value);
    if (!lp->near_count)
        return;
    fmpq_t slacks;
    fmpq_init(slacks);
    _fmpz_vec_dot(fmpq_numref(slacks), lp->pull, lp->vertex, length);
    fmpz_neg(fmpq_denref(slacks), lp->vertex + lp->variable_count);
    fmpq_canonicalise(slacks);
    fmpq_add(value, value, slacks);
    fmpq_clear(slacks);
}

void lp_shadow_price(const lp_t *lp, const fmpq *coefficients, fmpq_t price) {
    size_t row = lp->row_count - 1, j = 0;
    fmpq_zero(price);
    for (size_t position = 0; position < lp->variable_count; position++) {
        if (lp->basis[position] != row)
            continue;
        while (fmpq_is_zero(coefficients + j))
            j++;
        fmpq_set_fmpz_frac(price, lp->rates + position, lp->rates + lp->variable_count);
        fmpq_mul_fmpz(price, price, lp_cells(lp, row) + j);
        fmpq_div(price, price, coefficients + j);
    }
}

/* By complementary slackness, a point is optimal exactly when every row outside the basis stays on
 * its side, and the rows of the basis go slack along level edges only. */
size_t lp_keep_optimal(lp_t *lp) {
    size_t freedom = 0;
    fmpz_t slope;
    fmpz_init(slope);
    for (size_t position = 0; position < lp->variable_count; position++) {
        bool up = lp_slope(lp, (lp_edge_t){position, 1}, slope) && fmpz_is_zero(slope);
        bool down = lp_slope(lp, (lp_edge_t){position, -1}, slope) && fmpz_is_zero(slope);
        lp->rows[lp->basis[position]].kind = up == down ? LP_IDLE : up ? LP_AT_LEAST : LP_AT_MOST;
        lp->locked[position] = !up && !down;
        freedom += up || down;
    }
    fmpz_clear(slope);
    for (lp_row_t *row = lp->rows; lp->near_count && row < lp->rows + lp->row_count; row++)
        if (row->kind == LP_NEAR)
            row->kind = row->side > 0 ? LP_AT_LEAST : LP_AT_MOST;
    lp->near_count = 0;
    return freedom;
}

lp_effort_t lp_effort(const lp_t *lp) {
    return lp->effort;
}

/* A realignment or a multiprecision proposal follows the edge of each position, and a pivot follows
 * one as well as its perturbations. */
size_t lp_vertices_built(const lp_t *lp) {
    return lp->effort.proposals + 3 * lp->effort.exact_pivots +
           (lp->effort.realignments + lp->effort.multiprecision_proposals) * lp->variable_count;
}

void lp_limit_effort(lp_t *lp, size_t vertices) {
    lp->most_vertices = vertices;
}

void lp_limit_work(lp_t *lp, double work) {
    lp->most_work = lp->effort.work + work;
}
