#include "solvers/lp/sketch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>
#include <flint/longlong.h>

#include "solvers/lp/integers.h"
#include "solvers/memory.h"

enum {
    AXIS_BITS = 126,  /* two words, for which FLINT multiplies matrices quickly */
    BLOCK_ROWS = 256, /* multiplied by the axes at a time */
    CACHE_LINE = 64,
    PROBES = 128,    /* rows enough to judge a scale by */
    MAX_SCALE = 400, /* as a power of two; keeps scaled cells finite */
};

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
    if (!lp->sketch.axes)
        return lp_to_double(cells + axis, shift);
    fmpz_t product;
    fmpz_init(product);
    _fmpz_vec_dot(product, cells, lp->sketch.axes + axis * lp->variable_count,
                  (slong)lp->variable_count);
    double change = change_from(lp, cells, shift, product);
    fmpz_clear(product);
    return change;
}

/* A power of two near the inverse of the changes' geometric mean, which a few huge ones do not
 * sway. */
static double scale_of(const lp_t *lp, size_t axis) {
    int bits = 0, count = 0;
    for (size_t i = lp->variable_count; i < lp->row_count; i += probe_stride(lp)) {
        double change = change_along(lp, lp_cells(lp, i), lp->rows[i].shift, axis);
        if (change != 0) {
            bits += ilogb(change) + 1;
            count++;
        }
    }
    return count ? ldexp(1, FLINT_MAX(-MAX_SCALE, FLINT_MIN(MAX_SCALE, -bits / count))) : 1;
}

static void start_over(lp_sketch_t *sketch, size_t capacity) {
    free(sketch->block);
    sketch->block = memory_alloc(capacity * sketch->width + CACHE_LINE, sizeof(double));
    sketch->cells = sketch->block + -(uintptr_t)sketch->block % CACHE_LINE / sizeof(double);
    sketch->norms = memory_resize(sketch->norms, capacity, sizeof(double));
    sketch->row_capacity = capacity;
    sketch->row_count = 0;
}

/* Scales the changes that a row has been given, and pads it. */
static inline void finish_row(lp_t *lp, double *row) {
    lp_sketch_t *sketch = &lp->sketch;
    double norm = 0;
    for (size_t j = 0; j < lp->variable_count; j++)
        norm += fabs(row[j] *= sketch->scales[j]);
    for (size_t j = lp->variable_count; j < sketch->width; j++)
        row[j] = 0;
    sketch->norms[sketch->row_count++] = norm;
}

static void draw_row(lp_t *lp) {
    const lp_sketch_t *sketch = &lp->sketch;
    const fmpz *cells = lp_cells(lp, sketch->row_count);
    double *row = sketch->cells + sketch->row_count * sketch->width;
    int shift = lp->rows[sketch->row_count].shift;
    for (size_t j = 0; j < lp->variable_count; j++)
        row[j] =
            shift || COEFF_IS_MPZ(cells[j]) ? lp_to_double(cells + j, shift) : (double)cells[j];
    finish_row(lp, row);
}

static void draw_block_on_axes(lp_t *lp) {
    const lp_sketch_t *sketch = &lp->sketch;
    slong count = (slong)lp->variable_count;
    slong height = (slong)FLINT_MIN(BLOCK_ROWS, lp->row_count - sketch->row_count);
    fmpz_mat_t block, axes, products;
    fmpz_mat_init(block, height, count);
    fmpz_mat_init(axes, count, count);
    fmpz_mat_init(products, height, count);
    for (slong j = 0; j < count; j++)
        _fmpz_vec_set(fmpz_mat_entry(axes, j, 0), sketch->axes + j * count, count);
    fmpz_mat_transpose(axes, axes);
    for (slong i = 0; i < height; i++)
        _fmpz_vec_set(fmpz_mat_entry(block, i, 0), lp_cells(lp, sketch->row_count + (size_t)i),
                      count);
    fmpz_mat_mul(products, block, axes);
    for (slong i = 0; i < height; i++) {
        double *row = sketch->cells + sketch->row_count * sketch->width;
        for (slong j = 0; j < count; j++)
            row[j] = change_from(lp, fmpz_mat_entry(block, i, 0), lp->rows[sketch->row_count].shift,
                                 fmpz_mat_entry(products, i, j));
        finish_row(lp, row);
    }
    fmpz_mat_clear(block);
    fmpz_mat_clear(axes);
    fmpz_mat_clear(products);
}

void lp_sketch_update(lp_t *lp) {
    lp_sketch_t *sketch = &lp->sketch;
    size_t count = lp->variable_count;
    if (!sketch->scales) {
        sketch->width = (count + LP_LANES - 1) / LP_LANES * LP_LANES;
        sketch->scales = memory_alloc(count, sizeof(double));
        for (size_t j = 0; j < count; j++)
            sketch->scales[j] = scale_of(lp, j);
    }
    if (sketch->row_capacity < lp->row_count)
        start_over(sketch, lp->row_capacity);
    while (sketch->row_count < lp->row_count) {
        if (sketch->axes)
            draw_block_on_axes(lp);
        else
            draw_row(lp);
    }
}

void lp_sketch_free(lp_t *lp) {
    free(lp->sketch.block);
    free(lp->sketch.norms);
    free(lp->sketch.scales);
    if (lp->sketch.axes)
        _fmpz_vec_clear(lp->sketch.axes, (slong)(lp->variable_count * lp->variable_count));
    lp->sketch = (lp_sketch_t){0};
}

void lp_sketch_realign(lp_t *lp) {
    slong count = (slong)lp->variable_count;
    lp_sketch_free(lp);
    fmpz *axis = lp->sketch.axes = _fmpz_vec_init(count * count);
    for (size_t position = 0; position < lp->variable_count; position++, axis += count) {
        fmpz *direction = lp_basis_direction(lp, (lp_edge_t){position, 1});
        ulong bits = (ulong)labs(_fmpz_vec_max_bits(direction, count));
        _fmpz_vec_scalar_mul_2exp(axis, direction, count, AXIS_BITS);
        _fmpz_vec_scalar_tdiv_q_2exp(axis, axis, count, bits);
        _fmpz_vec_clear(direction, count + 1);
    }
    lp_sketch_update(lp);
    lp->effort.realignments++;
}

void lp_sketch_costs(const lp_t *lp, const fmpq *costs, double *scaled) {
    slong count = (slong)lp->variable_count;
    memset(scaled, 0, lp->sketch.width * sizeof *scaled);
    if (!costs)
        return;
    fmpz *whole = _fmpz_vec_init(count + 1), *denominator = whole + count;
    _fmpq_vec_get_fmpz_vec_fmpz(whole, denominator, costs, count);
    slong shift = (slong)fmpz_bits(denominator);
    for (size_t j = 0; j < lp->variable_count; j++)
        scaled[j] = change_along(lp, whole, shift, j) / lp_to_double(denominator, shift) *
                    lp->sketch.scales[j];
    _fmpz_vec_clear(whole, count + 1);
}

static int compare_doubles(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double lp_sketch_reach(const lp_t *lp) {
    double distances[2 * PROBES];
    size_t count = 0;
    for (size_t i = lp->variable_count; i < lp->row_count; i += probe_stride(lp)) {
        double distance = fabs(lp->rows[i].slack) / lp->sketch.norms[i];
        if (isnormal(distance))
            distances[count++] = distance;
    }
    qsort(distances, count, sizeof *distances, compare_doubles);
    return count ? distances[count / 8] : 1;
}
