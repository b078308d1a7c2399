#include "solvers/lp/sketch.h"

#include <math.h>
#include <stdlib.h>

#include "solvers/lp/integers.h"
#include "solvers/memory.h"

enum {
    CACHE_LINE = 64,
    PROBES = 128,    /* rows enough to judge a scale by */
    MAX_SCALE = 400, /* as a power of two; keeps scaled cells finite */
};

/* Odd, so that it sees both of two kinds of row that take turns. */
static size_t probe_stride(const lp_t *lp) {
    return lp->row_count / PROBES | 1;
}

/* A power of two near the inverse of the coefficients' geometric mean, which a few huge ones do not
 * sway. */
static double scale_of(const lp_t *lp, size_t variable) {
    slong bits = 0, count = 0;
    for (size_t i = lp->variable_count; i < lp->row_count; i += probe_stride(lp)) {
        const fmpz *cell = lp_cells(lp, i) + variable;
        if (!fmpz_is_zero(cell)) {
            bits += (slong)fmpz_bits(cell) - lp->rows[i].shift;
            count++;
        }
    }
    return count ? ldexp(1, (int)FLINT_MAX(-MAX_SCALE, FLINT_MIN(MAX_SCALE, -bits / count))) : 1;
}

static void start_over(lp_sketch_t *sketch, size_t capacity) {
    free(sketch->block);
    sketch->block = memory_alloc(capacity * sketch->width + CACHE_LINE, sizeof(double));
    sketch->cells = sketch->block + -(uintptr_t)sketch->block % CACHE_LINE / sizeof(double);
    sketch->norms = memory_resize(sketch->norms, capacity, sizeof(double));
    sketch->row_capacity = capacity;
    sketch->row_count = 0;
}

void lp_sketch_update(lp_t *lp) {
    lp_sketch_t *sketch = &lp->sketch;
    size_t count = lp->variable_count;
    if (sketch->row_count == lp->row_count)
        return;
    if (!sketch->scales) {
        sketch->width = (count + LP_LANES - 1) / LP_LANES * LP_LANES;
        sketch->scales = memory_alloc(count, sizeof(double));
        for (size_t j = 0; j < count; j++)
            sketch->scales[j] = scale_of(lp, j);
    }
    if (sketch->row_capacity < lp->row_count)
        start_over(sketch, lp->row_capacity);
    for (size_t i = sketch->row_count; i < lp->row_count; i++) {
        const fmpz *cells = lp_cells(lp, i);
        double *row = sketch->cells + i * sketch->width;
        int shift = lp->rows[i].shift;
        double norm = 0;
        for (size_t j = 0; j < count; j++) {
            bool plain = !shift && !COEFF_IS_MPZ(cells[j]);
            row[j] =
                (plain ? (double)cells[j] : lp_to_double(cells + j, shift)) * sketch->scales[j];
            norm += fabs(row[j]);
        }
        for (size_t j = count; j < sketch->width; j++)
            row[j] = 0;
        sketch->norms[i] = norm;
    }
    sketch->row_count = lp->row_count;
}

void lp_sketch_free(lp_sketch_t *sketch) {
    free(sketch->block);
    free(sketch->norms);
    free(sketch->scales);
}

void lp_sketch_costs(const lp_t *lp, const fmpq *costs, double *scaled) {
    for (size_t j = 0; j < lp->sketch.width; j++) {
        scaled[j] = 0;
        if (costs && j < lp->variable_count) {
            slong shift = (slong)fmpz_bits(fmpq_denref(costs + j));
            scaled[j] = lp_to_double(fmpq_numref(costs + j), shift) /
                        lp_to_double(fmpq_denref(costs + j), shift) * lp->sketch.scales[j];
        }
    }
}

int lp_compare_doubles(const void *a, const void *b) {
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
    qsort(distances, count, sizeof *distances, lp_compare_doubles);
    return count ? distances[count / 8] : 1;
}
