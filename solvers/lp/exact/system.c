#include "solvers/lp/exact/system.h"

#include <stdlib.h>

#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "solvers/lp/exact/work.h"

enum {
    /* A pivot may touch this many cells for each unknown that is left. More would lengthen the
     * core's numbers by more than its smaller size makes up for. */
    FILL_PER_UNKNOWN = 2
};

/* The rows, or the columns. */
typedef struct {
    slong *order; /* those that are eliminated, in turn, and then the others */
    slong *sizes; /* of each of the others, how many cells are not 0 where they cross the others */
} lines_t;

typedef struct {
    slong count, eliminated;
    fmpz *matrix;
    lines_t rows, columns;
    fmpz *right, *solution, *denominator; /* one after another, in one vector */
    fmpz_t factor, multiple, common;
    size_t products; /* outside the core */
    double core_work;
} system_t;

/* Indices into the orders. */
typedef struct {
    slong row, column;
} pivot_t;

static fmpz *row_at(const system_t *system, slong row) {
    return system->matrix + row * system->count;
}

static void extend_denominator(system_t *system, const fmpz_t factor) {
    if (fmpz_is_one(factor))
        return;
    for (fmpz *number = system->right; number <= system->denominator; number++) {
        if (!fmpz_is_zero(number)) {
            fmpz_mul(number, number, factor);
            system->products++;
        }
    }
}

/* For a number of the right-hand side or the solution. */
static void divide(system_t *system, fmpz *number, const fmpz_t divisor) {
    if (fmpz_is_one(divisor))
        return;
    fmpz_t quotient, rest;
    fmpz_init(quotient);
    fmpz_init(rest);
    fmpz_gcd(rest, number, divisor);
    fmpz_mul_si(rest, rest, fmpz_sgn(divisor));
    fmpz_divexact(quotient, number, rest);
    fmpz_divexact(rest, divisor, rest);
    extend_denominator(system, rest);
    fmpz_swap(number, quotient);
    fmpz_clear(quotient);
    fmpz_clear(rest);
}

/* Divides cells that are `stride` apart by their gcd, which is 1 if they are all 0. */
static void take_out_gcd(fmpz *cells, slong count, slong stride, fmpz_t gcd) {
    fmpz_zero(gcd);
    for (slong i = count; i-- > 0 && !fmpz_is_one(gcd);)
        if (!fmpz_is_zero(cells + i * stride))
            fmpz_gcd(gcd, gcd, cells + i * stride);
    if (fmpz_is_zero(gcd))
        fmpz_one(gcd);
    for (slong i = 0; i < count && !fmpz_is_one(gcd); i++)
        if (!fmpz_is_zero(cells + i * stride))
            fmpz_divexact(cells + i * stride, cells + i * stride, gcd);
}

static void shorten_row(system_t *system, slong row) {
    take_out_gcd(row_at(system, row), system->count, 1, system->common);
    divide(system, system->right + row, system->common);
}

/* ---- Elimination ---- */

/* The shortest line that is left, among those whose cell in `crossing` is not 0, if it is given. */
static slong shortest(const system_t *system, lines_t lines, const fmpz *crossing, slong stride) {
    slong best = system->eliminated, least = WORD_MAX;
    for (slong i = system->eliminated; i < system->count; i++) {
        slong line = lines.order[i];
        if (lines.sizes[line] < least && !(crossing && fmpz_is_zero(crossing + line * stride))) {
            least = lines.sizes[line];
            best = i;
        }
    }
    return best;
}

static slong fill_of(const system_t *system, pivot_t pivot) {
    return (system->rows.sizes[system->rows.order[pivot.row]] - 1) *
           (system->columns.sizes[system->columns.order[pivot.column]] - 1);
}

/* The better of a cell in the shortest row and one in the shortest column. False if neither is
 * worth taking, or if such a line is empty. */
static bool choose_pivot(const system_t *system, pivot_t *pivot) {
    lines_t rows = system->rows, columns = system->columns;
    pivot_t in_row = {.row = shortest(system, rows, NULL, 0)};
    pivot_t in_column = {.column = shortest(system, columns, NULL, 0)};
    slong row = rows.order[in_row.row], column = columns.order[in_column.column];
    if (!rows.sizes[row] || !columns.sizes[column])
        return false;
    in_row.column = shortest(system, columns, row_at(system, row), 1);
    in_column.row = shortest(system, rows, system->matrix + column, system->count);
    *pivot = fill_of(system, in_row) <= fill_of(system, in_column) ? in_row : in_column;
    return fill_of(system, *pivot) <= FILL_PER_UNKNOWN * (system->count - system->eliminated);
}

/* Clears a row's cell in the pivot's column. */
static void reduce_row(system_t *system, slong row, slong pivot_row, slong pivot_column) {
    fmpz *cells = row_at(system, row);
    const fmpz *pivot = row_at(system, pivot_row);
    fmpz_gcd(system->common, pivot + pivot_column, cells + pivot_column);
    fmpz_divexact(system->factor, pivot + pivot_column, system->common);
    fmpz_divexact(system->multiple, cells + pivot_column, system->common);
    fmpz_zero(cells + pivot_column);
    system->rows.sizes[row]--;
    fmpz_mul(system->right + row, system->right + row, system->factor);
    fmpz_submul(system->right + row, system->right + pivot_row, system->multiple);
    if (fmpz_is_one(system->factor) && system->rows.sizes[pivot_row] == 1)
        return;
    for (slong i = system->eliminated; i < system->count; i++) {
        slong column = system->columns.order[i];
        fmpz *cell = cells + column;
        bool was_zero = fmpz_is_zero(cell);
        if (was_zero && fmpz_is_zero(pivot + column))
            continue;
        fmpz_mul(cell, cell, system->factor);
        fmpz_submul(cell, pivot + column, system->multiple);
        system->rows.sizes[row] += was_zero - fmpz_is_zero(cell);
        system->columns.sizes[column] += was_zero - fmpz_is_zero(cell);
        system->products++;
    }
}

static slong bring_forward(slong *order, slong from, slong to) {
    slong line = order[from];
    order[from] = order[to];
    return order[to] = line;
}

static void eliminate(system_t *system, pivot_t pivot) {
    slong row = bring_forward(system->rows.order, pivot.row, system->eliminated);
    slong column = bring_forward(system->columns.order, pivot.column, system->eliminated);
    system->eliminated++;
    shorten_row(system, row);
    for (slong j = 0; j < system->count; j++)
        system->columns.sizes[j] -= !fmpz_is_zero(row_at(system, row) + j);
    for (slong i = system->eliminated; i < system->count; i++)
        if (!fmpz_is_zero(row_at(system, system->rows.order[i]) + column))
            reduce_row(system, system->rows.order[i], row, column);
}

static void substitute_back(system_t *system) {
    for (slong i = system->eliminated; i-- > 0;) {
        slong row = system->rows.order[i], column = system->columns.order[i];
        const fmpz *cells = row_at(system, row);
        for (slong j = 0; j < system->count; j++) {
            if (!fmpz_is_zero(cells + j)) {
                fmpz_submul(system->right + row, cells + j, system->solution + j);
                system->products++;
            }
        }
        fmpz_swap(system->solution + column, system->right + row);
        divide(system, system->solution + column, cells + column);
    }
}

/* ---- The core ---- */

static double words_of(const fmpz *solution, slong count) {
    return (double)(labs(_fmpz_vec_max_bits(solution, count)) +
                    (slong)fmpz_bits(solution + count)) /
           64;
}

static double work_of_core(double size, double words) {
    return size * size * (LP_WORK_CORE_CELL + LP_WORK_CORE_PRODUCT * size) +
           size * words * (LP_WORK_SOLUTION_WORD + words * LP_WORK_SOLUTION_WORD_SQUARED);
}

static bool solve_core(system_t *system) {
    slong size = system->count - system->eliminated;
    const slong *rows = system->rows.order + system->eliminated;
    const slong *columns = system->columns.order + system->eliminated;
    fmpz_mat_t core, right, solution;
    fmpz_mat_init(core, size, size);
    fmpz_mat_init(right, size, 1);
    fmpz_mat_init(solution, size, 1);
    fmpz *gcds = _fmpz_vec_init(2 * size + 1), *values = gcds + size;
    for (slong i = 0; i < size; i++)
        shorten_row(system, rows[i]);
    for (slong i = 0; i < size; i++) {
        fmpz_swap(fmpz_mat_entry(right, i, 0), system->right + rows[i]);
        for (slong k = 0; k < size; k++)
            fmpz_swap(fmpz_mat_entry(core, i, k), row_at(system, rows[i]) + columns[k]);
    }
    for (slong k = 0; k < size; k++)
        take_out_gcd(fmpz_mat_entry(core, 0, k), size, size, gcds + k);
    bool regular = fmpz_mat_solve(solution, values + size, core, right);
    if (regular) {
        for (slong k = 0; k < size; k++)
            fmpz_swap(values + k, fmpz_mat_entry(solution, k, 0));
        if (fmpz_sgn(values + size) < 0)
            _fmpz_vec_neg(values, values, size + 1);
        take_out_gcd(values, size + 1, 1, system->common);
        system->core_work = work_of_core((double)size, words_of(values, size));
        extend_denominator(system, values + size);
        for (slong k = 0; k < size; k++)
            fmpz_swap(system->solution + columns[k], values + k);
        for (slong k = 0; k < size; k++)
            divide(system, system->solution + columns[k], gcds + k);
    }
    _fmpz_vec_clear(gcds, 2 * size + 1);
    fmpz_mat_clear(core);
    fmpz_mat_clear(right);
    fmpz_mat_clear(solution);
    return regular;
}

static void system_init(system_t *system, fmpz *matrix, const fmpz *right, slong count) {
    slong *indices = memory_zeroed(4 * (size_t)count, sizeof *indices);
    fmpz *numbers = _fmpz_vec_init(2 * count + 1);
    *system = (system_t){.count = count,
                         .matrix = matrix,
                         .rows = {indices, indices + count},
                         .columns = {indices + 2 * count, indices + 3 * count},
                         .right = numbers,
                         .solution = numbers + count,
                         .denominator = numbers + 2 * count};
    _fmpz_vec_set(system->right, right, count);
    fmpz_one(system->denominator);
    for (slong i = 0; i < count; i++) {
        system->rows.order[i] = system->columns.order[i] = i;
        for (slong j = 0; j < count; j++) {
            system->rows.sizes[i] += !fmpz_is_zero(matrix + i * count + j);
            system->columns.sizes[j] += !fmpz_is_zero(matrix + i * count + j);
        }
    }
}

static void system_clear(system_t *system) {
    free(system->rows.order);
    _fmpz_vec_clear(system->right, 2 * system->count + 1);
    fmpz_clear(system->factor);
    fmpz_clear(system->multiple);
    fmpz_clear(system->common);
}

bool lp_system_solve(fmpz *matrix, const fmpz *right, slong count, fmpz *solution, double *work) {
    system_t system;
    system_init(&system, matrix, right, count);
    for (pivot_t pivot; system.eliminated < count && choose_pivot(&system, &pivot);)
        eliminate(&system, pivot);
    bool regular = system.eliminated == count || solve_core(&system);
    if (regular) {
        substitute_back(&system);
        _fmpz_vec_swap(solution, system.solution, count + 1);
    }
    double words = words_of(solution, count);
    *work += LP_WORK_BASIS_CELL * (double)(count * count) + system.core_work +
             (double)system.products * (LP_WORK_SPARSE_PRODUCT + LP_WORK_SPARSE_WORD * words);
    system_clear(&system);
    return regular;
}
