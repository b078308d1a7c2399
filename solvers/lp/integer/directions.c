#include "solvers/lp/integer/directions.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include <flint/fmpz_lll.h>
#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "solvers/lp/exact/program.h"
#include "solvers/lp/integer/survey.h"

/* All sizes here are in bits. */
enum {
    LEAST_GAP = -4, /* stands in for 0, since the rows are whole */
    LOOSE = 4,      /* how much further the region reaches from a constraint that costs nothing */
    REMOTE = 1,   /* a row whose slack is this much more than its range does not shape the region */
    RIDGE = 10,   /* how much less than any row a variable's own size weighs */
    FRACTION = 3, /* of a row's weight, beyond its power of two */
};

static double size_of(const fmpz_t numerator, const fmpz_t denominator) {
    if (fmpz_is_zero(numerator))
        return -INFINITY;
    slong up, down;
    double ratio = fmpz_get_d_2exp(&up, numerator) / fmpz_get_d_2exp(&down, denominator);
    return log2(fabs(ratio)) + (double)(up - down);
}

/* The region's shape. */
typedef struct {
    const lp_t *lp;
    slong count, stretch;
    double gap;
    double *ranges; /* from survey.h, ... */
    bool surveyed;  /* ... and whether they tell all */
} shape_t;

static size_t position_of(const lp_t *lp, size_t row) {
    size_t position = 0;
    while (lp->basis[position] != row)
        position++;
    return position;
}

/* A guess at how far a row's slack varies, if it is 0 at the vertex: by what the gap pays for, or
 * if leaving it costs nothing, by some steps. */
static double play_of(const shape_t *shape, size_t row) {
    const lp_t *lp = shape->lp;
    const fmpz *cells = lp_cells(lp, row), *unit = lp->rates + lp->variable_count;
    bool is_near = lp->rows[row].kind == LP_NEAR;
    /* A variable that need not be whole is a cost, and the survey has seen all that it allows. */
    if (!_fmpz_vec_is_zero(cells + shape->count, (slong)lp->variable_count - shape->count))
        return LEAST_GAP;
    double play =
        is_near ? shape->gap : (double)(LOOSE + labs(_fmpz_vec_max_bits(cells, shape->count)));
    if (lp->rows[row].side)
        return play;
    size_t position = position_of(lp, row);
    if (lp->locked[position])
        return LEAST_GAP;
    double price = size_of(lp->rates + position, unit);
    if (is_near) /* the cheaper way to leave it */
        price = log2(1 - exp2(price));
    return isfinite(price) ? shape->gap - price : play;
}

/* How far a row varies over the region, or NaN if it has no say in its shape. */
static double leeway_of(const shape_t *shape, size_t row) {
    const lp_t *lp = shape->lp;
    slong length = (slong)lp->variable_count;
    fmpz_t product;
    fmpz_init(product);
    _fmpz_vec_dot(product, lp_cells(lp, row), lp->vertex, length + 1);
    double slack = size_of(product, lp->vertex + length);
    fmpz_clear(product);
    double range = fmax(log2(shape->ranges[row]), LEAST_GAP);
    if (!shape->surveyed)
        return fmax(fmax(range, slack), play_of(shape, row));
    return slack > range + REMOTE ? NAN : range;
}

/* A vector for each variable: how it moves each row, as a share of that row's leeway. The first
 * rows of a program are the variables themselves, so the vectors start with the identity. */
static void draw_lattice(const shape_t *shape, size_t row_count, fmpz_mat_t lattice) {
    const lp_t *lp = shape->lp;
    slong count = shape->count, column = count;
    double *leeways = memory_alloc(row_count, sizeof *leeways), widest = LEAST_GAP;
    for (size_t i = lp->variable_count; i < row_count; i++) {
        leeways[i] = leeway_of(shape, i);
        if (isinf(leeways[i])) /* numbers beyond a double */
            leeways[i] = DBL_MAX_EXP;
        widest = fmax(widest, leeways[i]);
        column += !isnan(leeways[i]);
    }
    /* The region reaches at least as far as the vertex is from 0. */
    slong reach = labs(_fmpz_vec_max_bits(lp->vertex, count)) -
                  (slong)fmpz_bits(lp->vertex + lp->variable_count);
    slong ridge = RIDGE + shape->stretch + FLINT_MAX(reach, 0);
    fmpz_mat_init(lattice, count, column);
    fmpz_mat_one(lattice);
    column = count;
    for (size_t i = lp->variable_count; i < row_count; i++) {
        if (isnan(leeways[i]))
            continue;
        double whole, part = modf(widest - leeways[i], &whole);
        for (slong j = 0; j < count; j++) {
            fmpz *entry = fmpz_mat_entry(lattice, j, column);
            fmpz_mul_si(entry, lp_cells(lp, i) + j, lround(exp2(part + FRACTION)));
            fmpz_mul_2exp(entry, entry, (ulong)((slong)whole + ridge - FRACTION));
        }
        column++;
    }
    free(leeways);
}

void lp_find_directions(lp_t *lp, size_t row_count, const fmpq *costs, const fmpq_t gap,
                        slong stretch, fmpz_mat_t directions) {
    slong count = fmpz_mat_nrows(directions);
    shape_t shape = {.lp = lp,
                     .count = count,
                     .stretch = stretch,
                     .gap = fmax(size_of(fmpq_numref(gap), fmpq_denref(gap)), LEAST_GAP),
                     .ranges = memory_alloc(row_count, sizeof(double))};
    shape.surveyed = lp_survey(lp, row_count, count, costs, gap, shape.ranges);
    fmpz_mat_t lattice, basis;
    draw_lattice(&shape, row_count, lattice);
    free(shape.ranges);
    lp_charge(lp, LP_WORK_LONG_CELL, row_count * (size_t)count);
    lp_charge(lp, LP_WORK_REDUCTION, (size_t)(count * count * fmpz_mat_ncols(lattice)));
    fmpz_lll_t settings;
    fmpz_lll_context_init_default(settings);
    /* Without the proof that it is reduced, which costs more than the rest. Any basis will do. */
    fmpz_lll_d_heuristic(lattice, NULL, settings);

    fmpz_mat_init(basis, count, count);
    for (slong i = 0; i < count; i++)
        for (slong j = 0; j < count; j++)
            fmpz_set(fmpz_mat_entry(basis, j, count - 1 - i), fmpz_mat_entry(lattice, i, j));
    fmpz_t sign;
    fmpz_init(sign);
    fmpz_mat_inv(directions, sign, basis);
    fmpz_clear(sign);
    fmpz_mat_clear(basis);
    fmpz_mat_clear(lattice);
}
