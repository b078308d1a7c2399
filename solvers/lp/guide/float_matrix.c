#include "solvers/lp/guide/float_matrix.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>
#include <flint/longlong.h>

#include "base/flint_compat.h"
#include "base/memory.h"
#include "solvers/lp/exact/integers.h"

enum {
    AXIS_BITS = 126,  /* two words, for which FLINT multiplies matrices quickly */
    BLOCK_ROWS = 256, /* multiplied by the axes at a time */
    CACHE_LINE = 64,
    PROBES = 128, /* rows enough to judge a scale by */
    LEAST_CHANGES = 8,
    MAX_SCALE = 400, /* as a power of two; keeps scaled cells finite */
};

/* How much more firmly than the steepest slope a row is held, at most, under refined costs. */
static const double FIRM = 1e5;
/* An axis has a twin if the others explain all but this share of its square. */
static const double TWIN = 1e-8;

/* Odd, so that it sees both of two kinds of row that take turns. */
static size_t probe_stride(const lp_t *lp) {
    return lp->row_count / PROBES | 1;
}

/* The axis was rounded, so a product that is no larger than the cells may be a true 0. */
static double change_from(const lp_t *lp, const fmpz *cells, slong shift, const fmpz_t product) {
    slong noise = labs(_fmpz_vec_max_bits(cells, (slong)lp->variable_count)) +
                  (slong)FLINT_BIT_COUNT(lp->variable_count);
    return (slong)fmpz_bits(product) > noise ? lp_to_double(product, shift + AXIS_BITS) : 0;
}

static double change_along(const lp_t *lp, const fmpz *cells, slong shift, size_t axis) {
    if (!lp->matrix.axes)
        return lp_to_double(cells + axis, shift);
    fmpz_t product;
    fmpz_init(product);
    _fmpz_vec_dot(product, cells, lp->matrix.axes + axis * lp->variable_count,
                  (slong)lp->variable_count);
    double change = change_from(lp, cells, shift, product);
    fmpz_clear(product);
    return change;
}

/* A power of two near the inverse of the changes' geometric mean, which a few huge ones do not
 * sway. A sparse column is probed further until it shows enough of them. Returns 0 if it has none.
 */
static double scale_among(const lp_t *lp, size_t axis, bool fractional) {
    int bits = 0, count = 0;
    size_t stride = probe_stride(lp);
    for (size_t offset = 0; offset < stride && count < LEAST_CHANGES; offset++) {
        for (size_t i = lp->variable_count + offset; i < lp->row_count; i += stride) {
            if (lp->rows[i].fractional != fractional)
                continue;
            double change = change_along(lp, lp_cells(lp, i), lp->rows[i].shift, axis);
            if (change != 0) {
                bits += ilogb(change) + 1;
                count++;
            }
        }
    }
    return count ? ldexp(1, FLINT_MAX(-MAX_SCALE, FLINT_MIN(MAX_SCALE, -bits / count))) : 0;
}

/* A bound's coefficient says little about the size of its variable, so bounds come last. */
static double scale_of(const lp_t *lp, size_t axis) {
    double scale = scale_among(lp, axis, false);
    scale = scale != 0 ? scale : scale_among(lp, axis, true);
    return scale != 0 ? scale : 1;
}

static void start_over(lp_matrix_t *matrix, size_t capacity) {
    free(matrix->block);
    matrix->block = memory_alloc(capacity * matrix->width + CACHE_LINE, sizeof(double));
    matrix->cells = matrix->block + -(uintptr_t)matrix->block % CACHE_LINE / sizeof(double);
    matrix->norms = memory_resize(matrix->norms, capacity, sizeof(double));
    matrix->row_capacity = capacity;
    matrix->row_count = 0;
}

/* Scales the changes that a row has been given, and pads it. */
static inline void finish_row(lp_t *lp, double *row) {
    lp_matrix_t *matrix = &lp->matrix;
    double norm = 0;
    for (size_t j = 0; j < lp->variable_count; j++)
        norm += fabs(row[j] *= matrix->scales[j]);
    for (size_t j = lp->variable_count; j < matrix->width; j++)
        row[j] = 0;
    matrix->norms[matrix->row_count++] = norm;
}

static void draw_row(lp_t *lp) {
    const lp_matrix_t *matrix = &lp->matrix;
    const fmpz *cells = lp_cells(lp, matrix->row_count);
    double *row = matrix->cells + matrix->row_count * matrix->width;
    int shift = lp->rows[matrix->row_count].shift;
    for (size_t j = 0; j < lp->variable_count; j++)
        row[j] =
            shift || COEFF_IS_MPZ(cells[j]) ? lp_to_double(cells + j, shift) : (double)cells[j];
    finish_row(lp, row);
}

static void draw_block_on_axes(lp_t *lp) {
    const lp_matrix_t *matrix = &lp->matrix;
    slong count = (slong)lp->variable_count;
    slong height = (slong)FLINT_MIN(BLOCK_ROWS, lp->row_count - matrix->row_count);
    fmpz_mat_t block, axes, products;
    fmpz_mat_init(block, height, count);
    fmpz_mat_init(axes, count, count);
    fmpz_mat_init(products, height, count);
    for (slong j = 0; j < count; j++)
        _fmpz_vec_set(fmpz_mat_entry(axes, j, 0), matrix->axes + j * count, count);
    fmpz_mat_transpose(axes, axes);
    for (slong i = 0; i < height; i++)
        _fmpz_vec_set(fmpz_mat_entry(block, i, 0), lp_cells(lp, matrix->row_count + (size_t)i),
                      count);
    lp_charge(lp, LP_WORK_AXIS_PRODUCT, (size_t)(height * count * count));
    fmpz_mat_mul(products, block, axes);
    for (slong i = 0; i < height; i++) {
        double *row = matrix->cells + matrix->row_count * matrix->width;
        for (slong j = 0; j < count; j++)
            row[j] = change_from(lp, fmpz_mat_entry(block, i, 0), lp->rows[matrix->row_count].shift,
                                 fmpz_mat_entry(products, i, j));
        finish_row(lp, row);
    }
    fmpz_mat_clear(block);
    fmpz_mat_clear(axes);
    fmpz_mat_clear(products);
}

void lp_matrix_update(lp_t *lp) {
    lp_matrix_t *matrix = &lp->matrix;
    size_t count = lp->variable_count;
    if (!matrix->scales) {
        matrix->width = (count + LP_LANES - 1) / LP_LANES * LP_LANES;
        matrix->scales = memory_alloc(count, sizeof(double));
        for (size_t j = 0; j < count; j++)
            matrix->scales[j] = scale_of(lp, j);
    }
    if (matrix->row_capacity < lp->row_count)
        start_over(matrix, lp->row_capacity);
    while (matrix->row_count < lp->row_count) {
        if (matrix->axes)
            draw_block_on_axes(lp);
        else
            draw_row(lp);
    }
}

void lp_matrix_free(lp_t *lp) {
    free(lp->matrix.block);
    free(lp->matrix.norms);
    free(lp->matrix.scales);
    if (lp->matrix.axes)
        _fmpz_vec_clear(lp->matrix.axes, (slong)(lp->variable_count * lp->variable_count));
    lp->matrix = (lp_matrix_t){0};
}

/* Gaussian elimination on the columns' products with one another, where all rows weigh the same. */
bool lp_matrix_has_twins(lp_t *lp) {
    const lp_matrix_t *matrix = &lp->matrix;
    size_t count = lp->variable_count, width = matrix->width;
    double *products = memory_zeroed((count + 1) * width, sizeof(double));
    double *squares = products + count * width;
    size_t stride = lp->row_count / (PROBES * width) | 1;
    for (size_t i = count; i < lp->row_count; i += stride) {
        const double *row = lp_matrix_row(matrix, i), norm = matrix->norms[i];
        for (size_t j = 0; j < count && !lp->rows[i].fractional; j++) {
            if (row[j] == 0)
                continue;
            lp_add_multiple(products + j * width, row[j] / norm / norm, row, width);
            lp_charge(lp, LP_WORK_FLOAT_CELL, width);
        }
    }
    for (size_t j = 0; j < count; j++)
        squares[j] = products[j * width + j];
    bool has_twins = false;
    for (size_t j = 0; j < count && !has_twins; j++) {
        const double *pivot = products + j * width;
        has_twins = pivot[j] < TWIN * squares[j];
        for (size_t k = j + 1; k < count && pivot[j] > 0; k++)
            lp_add_multiple(products + k * width, -pivot[k] / pivot[j], pivot, width);
    }
    free(products);
    return has_twins;
}

void lp_matrix_realign(lp_t *lp) {
    slong count = (slong)lp->variable_count;
    double before = lp->effort.work;
    lp_matrix_free(lp);
    fmpz *axis = lp->matrix.axes = _fmpz_vec_init(count * count);
    for (size_t position = 0; position < lp->variable_count; position++, axis += count) {
        fmpz *direction = lp_basis_direction(lp, (lp_edge_t){position, 1});
        ulong bits = (ulong)labs(_fmpz_vec_max_bits(direction, count));
        _fmpz_vec_scalar_mul_2exp(axis, direction, count, AXIS_BITS);
        _fmpz_vec_scalar_tdiv_q_2exp(axis, axis, count, bits);
        _fmpz_vec_clear(direction, count + 1);
    }
    lp_matrix_update(lp);
    lp->effort.realignments++;
    lp->effort.lasting_work += lp->effort.work - before;
}

void lp_matrix_costs(const lp_t *lp, const fmpq *costs, double *scaled) {
    slong count = (slong)lp->variable_count;
    memset(scaled, 0, lp->matrix.width * sizeof *scaled);
    if (!costs)
        return;
    fmpz *whole = _fmpz_vec_init(count + 1), *denominator = whole + count;
    _fmpq_vec_get_fmpz_vec_fmpz(whole, denominator, costs, count);
    slong shift = (slong)fmpz_bits(denominator);
    for (size_t j = 0; j < lp->variable_count; j++)
        scaled[j] = change_along(lp, whole, shift, j) / lp_to_double(denominator, shift) *
                    lp->matrix.scales[j];
    _fmpz_vec_clear(whole, count + 1);
}

/* The costs are the sum of the rows of the basis, each times its rate. A row that is held firmly
 * stays held if its rate is cut down, so the optimum is the same, and slight slopes show. */
void lp_matrix_refined_costs(const lp_t *lp, double *scaled) {
    size_t count = lp->variable_count;
    double *pulls = memory_zeroed(count, sizeof *pulls), steepest = 0;
    slong shift = (slong)fmpz_bits(lp->rates + count);
    for (size_t position = 0; position < count; position++) {
        if (lp->locked[position])
            continue;
        size_t row = lp->basis[position];
        const fmpz *rate = lp->rates + position;
        pulls[position] = lp_to_double(rate, shift - lp->rows[row].shift) /
                          lp_to_double(lp->rates + count, shift) * lp->matrix.norms[row];
        if (!lp_forbids(lp->rows[row].kind, -fmpz_sgn(rate)))
            steepest = fmax(steepest, fabs(pulls[position]));
    }
    memset(scaled, 0, lp->matrix.width * sizeof *scaled);
    for (size_t position = 0; position < count; position++) {
        size_t row = lp->basis[position];
        double pull = fmax(-FIRM, fmin(FIRM, pulls[position] / steepest));
        lp_add_multiple(scaled, pull / lp->matrix.norms[row], lp_matrix_row(&lp->matrix, row),
                        lp->matrix.width);
    }
    free(pulls);
}

static int compare_doubles(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Sorts them. */
static double low_quantile(double *distances, size_t count, double otherwise) {
    qsort(distances, count, sizeof *distances, compare_doubles);
    return count ? distances[count / 8] : otherwise;
}

double lp_matrix_reach(const lp_t *lp) {
    double distances[2 * PROBES];
    size_t count = 0;
    for (size_t i = lp->variable_count; i < lp->row_count; i += probe_stride(lp)) {
        double distance = fabs(lp->rows[i].slack) / lp->matrix.norms[i];
        if (isnormal(distance))
            distances[count++] = distance;
    }
    return low_quantile(distances, count, 1);
}

double lp_matrix_missed_detail(const lp_t *lp) {
    double distances[PROBES];
    size_t count = 0;
    for (size_t i = lp->variable_count; i < lp->row_count && count < PROBES; i++) {
        double distance = fabs(lp->rows[i].slack) / lp->matrix.norms[i];
        if (lp->rows[i].misjudged && isnormal(distance))
            distances[count++] = distance;
    }
    return low_quantile(distances, count, INFINITY);
}
