#include "solvers/lp/integer/directions.h"

#include <stdlib.h>

#include <flint/fmpz_lll.h>
#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "solvers/lp/exact/program.h"

/* All sizes here are in bits. */
enum {
    LEAST_GAP = -4, /* stands in for 0, since the rows are whole */
    LOOSE = 4,      /* how much further the region reaches from a constraint that costs nothing */
    RIDGE = 10,     /* how much less than any row a variable's own size weighs */
};

static slong size_of(const fmpz_t numerator, const fmpz_t denominator) {
    return (slong)fmpz_bits(numerator) - (slong)fmpz_bits(denominator);
}

/* The region's shape. Where the costs are on variables that need not be whole, the rows with such
 * a variable measure the objective. */
typedef struct {
    const lp_t *lp;
    slong count, gap;
    bool rows_measure;
} shape_t;

static size_t position_of(const lp_t *lp, size_t row) {
    size_t position = 0;
    while (lp->basis[position] != row)
        position++;
    return position;
}

/* About how far a row's slack varies, if it is 0 at the vertex. A row that measures the objective
 * varies with the gap, and any other by some steps, unless leaving it costs too much. */
static slong play_of(const shape_t *shape, size_t row) {
    const lp_t *lp = shape->lp;
    const fmpz *cells = lp_cells(lp, row);
    if (lp->rows[row].kind == LP_NEAR)
        return shape->gap;
    slong others = (slong)lp->variable_count - shape->count;
    bool measures = !_fmpz_vec_is_zero(cells + shape->count, others);
    /* With the costs elsewhere, such a variable is held, and so is the row, to about its size. */
    if (measures && !shape->rows_measure)
        return 1 + labs(_fmpz_vec_max_bits(lp->vertex + shape->count, others)) -
               (slong)fmpz_bits(lp->vertex + lp->variable_count);
    slong play = LOOSE + (measures ? shape->gap : labs(_fmpz_vec_max_bits(cells, shape->count)));
    if (lp->rows[row].side)
        return play;
    size_t position = position_of(lp, row);
    const fmpz *rate = lp->rates + position;
    if (lp->locked[position])
        return LEAST_GAP;
    if (fmpz_is_zero(rate))
        return play;
    slong priced = shape->gap - size_of(rate, lp->rates + lp->variable_count);
    return measures ? priced : FLINT_MIN(priced, play);
}

static slong leeway_of(const shape_t *shape, size_t row) {
    const lp_t *lp = shape->lp;
    const fmpz *cells = lp_cells(lp, row);
    slong length = (slong)lp->variable_count, leeway = play_of(shape, row);
    fmpz_t slack;
    fmpz_init(slack);
    _fmpz_vec_dot(slack, cells, lp->vertex, length + 1);
    if (!fmpz_is_zero(slack))
        leeway = FLINT_MAX(leeway, size_of(slack, lp->vertex + length));
    fmpz_clear(slack);
    return leeway;
}

/* A vector for each variable: how it moves each row, as a share of that row's leeway. The first
 * rows of a program are the variables themselves, so the vectors start with the identity. */
static void draw_lattice(const shape_t *shape, fmpz_mat_t lattice) {
    const lp_t *lp = shape->lp;
    slong count = shape->count, widest = WORD_MIN;
    size_t row_count = (size_t)fmpz_mat_ncols(lattice);
    slong *leeways = memory_alloc(row_count, sizeof *leeways);
    for (size_t i = lp->variable_count; i < row_count; i++) {
        leeways[i] = leeway_of(shape, i);
        widest = FLINT_MAX(widest, leeways[i]);
    }
    /* The region reaches at least as far as the vertex is from 0. */
    slong reach = labs(_fmpz_vec_max_bits(lp->vertex, count)) -
                  (slong)fmpz_bits(lp->vertex + lp->variable_count);
    slong ridge = RIDGE + FLINT_MAX(reach, 0);
    fmpz_mat_one(lattice);
    for (size_t i = lp->variable_count; i < row_count; i++)
        for (slong j = 0; j < count; j++)
            fmpz_mul_2exp(fmpz_mat_entry(lattice, j, (slong)i), lp_cells(lp, i) + j,
                          (ulong)(widest - leeways[i] + ridge));
    free(leeways);
}

void lp_find_directions(lp_t *lp, size_t row_count, const fmpq *costs, const fmpq_t gap,
                        fmpz_mat_t directions) {
    slong count = fmpz_mat_nrows(directions);
    slong gap_size = fmpq_is_zero(gap) ? LEAST_GAP : size_of(fmpq_numref(gap), fmpq_denref(gap));
    fmpz_mat_t lattice, basis;
    fmpz_mat_init(lattice, count, (slong)row_count);
    shape_t shape = {lp, count, FLINT_MAX(gap_size, LEAST_GAP), false};
    for (size_t j = (size_t)count; costs && j < lp->variable_count; j++)
        shape.rows_measure |= !fmpq_is_zero(costs + j);
    draw_lattice(&shape, lattice);
    lp_charge(lp, LP_WORK_REDUCTION, (size_t)(count * count) * row_count);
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
