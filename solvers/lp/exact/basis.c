/* Exact linear systems in the rows of the basis. A row with one coefficient, such as a bound, gives
 * its variable at once. FLINT solves the core that is left, which is often far smaller. */
#include <stdlib.h>

#include <flint/fmpq_mat.h>
#include <flint/fmpq_vec.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"
#include "base/memory.h"
#include "solvers/lp/exact/program.h"

#define NONE SIZE_MAX

typedef struct {
    size_t *bounded_by; /* for each variable, the position of the row that gives it, or NONE */
    slong size;
    size_t *positions, *variables; /* of the core's rows and columns */
    fmpz_mat_t matrix;
    fmpz *contents; /* the common factor that was taken out of each row */
} core_t;

static const fmpz *cell(const lp_t *lp, size_t position, size_t variable) {
    return lp_cells(lp, lp->basis[position]) + variable;
}

static size_t sole_variable(const lp_t *lp, size_t position) {
    size_t found = NONE;
    for (size_t j = 0; j < lp->variable_count; j++) {
        if (fmpz_is_zero(cell(lp, position, j)))
            continue;
        if (found != NONE)
            return NONE;
        found = j;
    }
    return found;
}

static void core_init(core_t *core, const lp_t *lp) {
    size_t count = lp->variable_count;
    core->bounded_by = memory_alloc(3 * count, sizeof(size_t));
    core->positions = core->bounded_by + count;
    core->variables = core->positions + count;
    core->size = 0;
    for (size_t j = 0; j < count; j++)
        core->bounded_by[j] = NONE;
    for (size_t position = 0; position < count; position++) {
        size_t j = sole_variable(lp, position);
        if (j != NONE && core->bounded_by[j] == NONE)
            core->bounded_by[j] = position;
        else
            core->positions[core->size++] = position;
    }
    for (size_t j = 0, column = 0; j < count; j++)
        if (core->bounded_by[j] == NONE)
            core->variables[column++] = j;

    fmpz_mat_init(core->matrix, core->size, core->size);
    core->contents = _fmpz_vec_init((slong)count);
    for (slong i = 0; i < core->size; i++) {
        fmpz *row = fmpz_mat_entry(core->matrix, i, 0);
        for (slong k = 0; k < core->size; k++)
            fmpz_set(row + k, cell(lp, core->positions[i], core->variables[k]));
        /* A row that was made whole carries the denominators of columns outside the core. */
        if (lp->rows[lp->basis[core->positions[i]]].shift)
            _fmpz_vec_content(core->contents + i, row, core->size);
        if (fmpz_is_zero(core->contents + i))
            fmpz_one(core->contents + i);
        _fmpz_vec_scalar_divexact_fmpz(row, row, core->size, core->contents + i);
    }
}

static void core_clear(core_t *core, const lp_t *lp) {
    fmpz_mat_clear(core->matrix);
    _fmpz_vec_clear(core->contents, (slong)lp->variable_count);
    free(core->bounded_by);
}

static void charge_for_core(lp_t *lp, const fmpq *solution, size_t size) {
    lp_charge(lp, LP_WORK_CORE_CELL + LP_WORK_CORE_PRODUCT * (double)size, size * size);
    for (const fmpq *value = solution; value < solution + size; value++) {
        double words = (double)(fmpz_bits(fmpq_numref(value)) + fmpz_bits(fmpq_denref(value))) / 64;
        lp_charge(lp, words * (LP_WORK_SOLUTION_WORD + words * LP_WORK_SOLUTION_WORD_SQUARED), 1);
    }
}

/* Replaces the right-hand side by the solution. */
static bool core_solve(lp_t *lp, const core_t *core, fmpq *vector) {
    lp_charge(lp, LP_WORK_BASIS_CELL, lp->variable_count * lp->variable_count);
    if (!core->size)
        return true;
    fmpz_mat_t right;
    fmpq_mat_t solution;
    fmpz_t denominator;
    fmpz_mat_init(right, core->size, 1);
    fmpq_mat_init(solution, core->size, 1);
    fmpz_init(denominator);
    _fmpq_vec_get_fmpz_vec_fmpz(fmpz_mat_entry(right, 0, 0), denominator, vector, core->size);
    bool regular = fmpq_mat_solve_fmpz_mat(solution, core->matrix, right);
    for (slong i = 0; regular && i < core->size; i++)
        fmpq_div_fmpz(vector + i, fmpq_mat_entry(solution, i, 0), denominator);
    charge_for_core(lp, vector, (size_t)core->size);
    fmpz_clear(denominator);
    fmpq_mat_clear(solution);
    fmpz_mat_clear(right);
    return regular;
}

bool lp_basis_solve(lp_t *lp, const fmpz *right, fmpq *solution) {
    slong count = (slong)lp->variable_count;
    core_t core;
    core_init(&core, lp);
    fmpq *vector = _fmpq_vec_init(count);
    fmpq_t part;
    fmpq_init(part);
    for (slong i = 0; i < core.size; i++)
        fmpz_set(fmpq_numref(vector + i), right + core.positions[i]);
    for (size_t j = 0; j < lp->variable_count; j++) {
        size_t position = core.bounded_by[j];
        if (position == NONE)
            continue;
        fmpq_set_fmpz_frac(solution + j, right + position, cell(lp, position, j));
        for (slong i = 0; i < core.size && !fmpq_is_zero(solution + j); i++) {
            fmpq_mul_fmpz(part, solution + j, cell(lp, core.positions[i], j));
            fmpq_sub(vector + i, vector + i, part);
        }
    }
    for (slong i = 0; i < core.size; i++)
        fmpq_div_fmpz(vector + i, vector + i, core.contents + i);
    bool regular = core_solve(lp, &core, vector);
    for (slong k = 0; k < core.size; k++)
        fmpq_swap(solution + core.variables[k], vector + k);
    fmpq_clear(part);
    _fmpq_vec_clear(vector, count);
    core_clear(&core, lp);
    return regular;
}

fmpz *lp_basis_motion(lp_t *lp, const fmpz *slacks) {
    slong count = (slong)lp->variable_count;
    fmpq *values = _fmpq_vec_init(count);
    fmpz *motion = _fmpz_vec_init(count + 1);
    lp_basis_solve(lp, slacks, values);
    _fmpq_vec_get_fmpz_vec_fmpz(motion, motion + count, values, count);
    _fmpq_vec_clear(values, count);
    return motion;
}

fmpz *lp_basis_direction(lp_t *lp, lp_edge_t edge) {
    fmpz *slacks = _fmpz_vec_init((slong)lp->variable_count);
    fmpz_set_si(slacks + edge.position, edge.way);
    fmpz *direction = lp_basis_motion(lp, slacks);
    _fmpz_vec_clear(slacks, (slong)lp->variable_count);
    return direction;
}

/* Each one-coefficient row makes up what the core's rows, with these weights, leave over. */
static void weigh_bounds(const lp_t *lp, const core_t *core, const fmpq *weights, const fmpq *right,
                         fmpq *solution) {
    fmpz *numerators = _fmpz_vec_init(core->size + 1);
    fmpz *denominator = numerators + core->size;
    _fmpq_vec_get_fmpz_vec_fmpz(numerators, denominator, weights, core->size);
    for (size_t j = 0; j < lp->variable_count; j++) {
        size_t position = core->bounded_by[j];
        if (position == NONE)
            continue;
        fmpq *weight = solution + position;
        fmpq_zero(weight);
        for (slong i = 0; i < core->size; i++)
            fmpz_addmul(fmpq_numref(weight), numerators + i, cell(lp, core->positions[i], j));
        fmpq_div_fmpz(weight, weight, denominator);
        fmpq_sub(weight, right + j, weight);
        fmpq_div_fmpz(weight, weight, cell(lp, position, j));
    }
    _fmpz_vec_clear(numerators, core->size + 1);
}

void lp_basis_solve_transposed(lp_t *lp, const fmpq *right, fmpq *solution) {
    slong count = (slong)lp->variable_count;
    core_t core;
    core_init(&core, lp);
    fmpz_mat_transpose(core.matrix, core.matrix);
    fmpq *weights = _fmpq_vec_init(count);
    for (slong k = 0; k < core.size; k++)
        fmpq_set(weights + k, right + core.variables[k]);
    core_solve(lp, &core, weights);
    for (slong i = 0; i < core.size; i++) {
        fmpq_div_fmpz(weights + i, weights + i, core.contents + i);
        fmpq_set(solution + core.positions[i], weights + i);
    }
    if (core.size < count)
        weigh_bounds(lp, &core, weights, right, solution);
    _fmpq_vec_clear(weights, count);
    core_clear(&core, lp);
}
