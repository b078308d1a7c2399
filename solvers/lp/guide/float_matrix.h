/* The program in floating point, for the searches that propose a basis. */
#pragma once

#include "solvers/lp/exact/program.h"

enum {
    LP_LANES = 4
};

/* Compiles a hot loop for wider vectors too, to be chosen when the program starts. Both versions
 * add in the same order, so their results are equal. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_ADDRESS__)
#define LP_VECTORIZED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define LP_VECTORIZED
#endif

/* Takes in the rows that were added since the last call. */
void lp_matrix_update(lp_t *lp);
void lp_matrix_free(lp_t *lp);

/* Whether some axis is all but a mix of the others, as the rows see them. */
bool lp_matrix_has_twins(lp_t *lp);

/* Redraws the matrix with the edges of the basis as its axes. Variables that are nearly multiples
 * of one another look alike in floating point, and this takes their differences exactly. It costs
 * as much as a pass over the rows for each variable. */
void lp_matrix_realign(lp_t *lp);

/* Writes how the costs change along each axis; zeros for NULL. */
void lp_matrix_costs(const lp_t *lp, const fmpq *costs, double *scaled);

/* The same for a program of constraints that has been priced, and has an edge that leads downhill.
 * It comes from the exact rates, and shows slopes that the costs' own rounding hides. */
void lp_matrix_refined_costs(const lp_t *lp, double *scaled);

/* A low quantile of the distances from the vertex to the rows that do not pass through it, in the
 * units of the slacks. It tells a search how fine the program's detail is. */
double lp_matrix_reach(const lp_t *lp);
/* The same among the rows that the last search misjudged, or infinity. They may be a few that are
 * far nearer than the rest, as when cells differ from round numbers in their 16th digit. */
double lp_matrix_missed_detail(const lp_t *lp);

static inline const double *lp_matrix_row(const lp_matrix_t *matrix, size_t row) {
    return matrix->cells + row * matrix->width;
}

typedef double lp_lanes_t
    __attribute__((vector_size(LP_LANES * sizeof(double)), aligned(sizeof(double)), may_alias));

/* Two running sums, so that one addition need not wait for the last. */
static inline double lp_dot(const double *a, const double *b, size_t width) {
    const lp_lanes_t *first = (const lp_lanes_t *)a, *second = (const lp_lanes_t *)b;
    size_t count = width / LP_LANES;
    lp_lanes_t even = first[count - 1] * second[count - 1], odd = {0};
    if (count % 2 == 0)
        odd = first[count - 2] * second[count - 2];
    for (size_t j = 0; j + 2 < count; j += 2) {
        even += first[j] * second[j];
        odd += first[j + 1] * second[j + 1];
    }
    even += odd;
    return (even[0] + even[2]) + (even[1] + even[3]);
}

static inline void lp_add_multiple(double *sum, double factor, const double *vector, size_t width) {
    for (size_t j = 0; j < width; j += LP_LANES)
        *(lp_lanes_t *)(sum + j) += factor * *(const lp_lanes_t *)(vector + j);
}
