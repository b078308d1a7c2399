/* The program in floating point, for the searches that propose a basis. */
#pragma once

#include "solvers/lp/program.h"

enum {
    LP_LANES = 4
};

/* Takes in the rows that were added since the last call. */
void lp_sketch_update(lp_t *lp);
void lp_sketch_free(lp_sketch_t *sketch);

/* Writes the costs of the scaled variables; zeros for NULL. */
void lp_sketch_costs(const lp_t *lp, const fmpq *costs, double *scaled);

/* A low quantile of the distances from the vertex to the rows that do not pass through it, in the
 * units of the slacks. It tells a search how fine the program's detail is. */
double lp_sketch_reach(const lp_t *lp);

/* For qsort(). */
int lp_compare_doubles(const void *a, const void *b);

static inline const double *lp_sketch_row(const lp_sketch_t *sketch, size_t row) {
    return sketch->cells + row * sketch->width;
}

/* Separate sums, so that the compiler may use vector instructions. */
static inline double lp_dot(const double *a, const double *b, size_t width) {
    double sums[LP_LANES] = {0};
    for (size_t j = 0; j < width; j += LP_LANES) {
        sums[0] += a[j] * b[j];
        sums[1] += a[j + 1] * b[j + 1];
        sums[2] += a[j + 2] * b[j + 2];
        sums[3] += a[j + 3] * b[j + 3];
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

static inline void lp_add_multiple(double *restrict sum, double factor,
                                   const double *restrict vector, size_t width) {
    for (size_t j = 0; j < width; j += LP_LANES) {
        sum[j] += factor * vector[j];
        sum[j + 1] += factor * vector[j + 1];
        sum[j + 2] += factor * vector[j + 2];
        sum[j + 3] += factor * vector[j + 3];
    }
}
