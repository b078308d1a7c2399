/* One step of the simplex method in exact arithmetic, for when floating point falls short.
 *
 * Along an edge the objective is convex and piecewise linear, with a kink wherever a row's slack
 * passes 0. The step goes past kinks for as long as the slope stays negative (the long step of
 * Barrodale and Roberts), and stops at a constraint that it would break.
 *
 * Thousands of rows may have no slack at one vertex, and steps of length 0 can go round in circles.
 * So each target is perturbed by an infinitesimal multiple of its own pseudo-random number, which
 * orders the tied kinks: every step then gains, if only infinitesimally. Perturbations only ever
 * loosen a constraint, so they cannot make a program infeasible. */
#include <math.h>
#include <stdlib.h>

#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "base/random.h"
#include "solvers/lp/exact/integers.h"
#include "solvers/lp/exact/program.h"

/* The step reaches it after (gap + ε perturbation) / speed. */
typedef struct {
    size_t row;
    fmpz gap, perturbation, speed;
} kink_t;

void lp_perturb(lp_t *lp) {
    for (size_t i = 0; i < lp->row_count; i++) {
        lp_row_t *row = lp->rows + i;
        int allowed = lp_allowed_side(row->kind);
        row->perturbed_side = (int8_t)(row->side && allowed ? allowed : row->side);
    }
}

slong lp_perturbation(const lp_t *lp, size_t row) {
    random_t random = {row};
    return lp->rows[row].perturbed_side * (slong)(random_next(&random) >> 4 | 1);
}

/* An estimate outside this range may have been cut short, or may overflow a quotient. */
static bool is_moderate(double estimate) {
    return fabs(estimate) > 0x1p-500 && fabs(estimate) < 0x1p500;
}

/* Roughly when the step reaches a row, or NaN, which no comparison rules out. */
static double estimate_distance(double slack, double speed) {
    if (slack == 0)
        return 0;
    return is_moderate(slack) && is_moderate(speed) ? fabs(slack / speed) : NAN;
}

/* The rows that count and whose slack heads for 0, less those that are surely behind a constraint
 * already seen, which in a tall program are nearly all. Returns how many. */
static size_t find_kinks(const lp_t *lp, const fmpz *direction, kink_t *kinks) {
    lp_gauge_t gauge = lp_gauge_new(direction, lp->variable_count);
    const double doubt = 1 + ldexp(8, -LP_GAUGE_BITS); /* four estimates meet in a comparison */
    double wall = INFINITY;
    size_t count = 0;
    for (size_t i = 0; i < lp->row_count; i++) {
        const lp_row_t *row = lp->rows + i;
        if (!lp_allowed_side(row->kind) && !(lp->feasible && row->kind == LP_NEAR))
            continue;
        double speed = lp_gauge_estimate(&gauge, lp_cells(lp, i), row->shift);
        double distance = estimate_distance(row->slack, speed);
        if (row->side * speed >= 0 || distance > wall * doubt)
            continue;
        if (lp_forbids(row->kind, -row->side) && distance < wall)
            wall = distance;
        kink_t *kink = kinks + count++;
        *kink = (kink_t){.row = i};
        lp_gauge_product(&gauge, lp_cells(lp, i), &kink->speed);
        fmpz_abs(&kink->speed, &kink->speed);
    }
    lp_gauge_free(&gauge);
    return count;
}

static void measure_kinks(lp_t *lp, kink_t *kinks, size_t kink_count) {
    size_t count = lp->variable_count;
    fmpz *drift = _fmpz_vec_init((slong)count + 1);
    for (size_t position = 0; position < count; position++)
        fmpz_set_si(drift + position, -lp_perturbation(lp, lp->basis[position]));
    lp_basis_solve(lp, drift, drift);
    lp_gauge_t at_vertex = lp_gauge_new(lp->vertex, count + 1);
    for (kink_t *kink = kinks; kink < kinks + kink_count; kink++) {
        const fmpz *cells = lp_cells(lp, kink->row);
        lp_gauge_product(&at_vertex, cells, &kink->gap);
        fmpz_abs(&kink->gap, &kink->gap);
        _fmpz_vec_dot(&kink->perturbation, cells, drift, (slong)count);
        fmpz_addmul_si(&kink->perturbation, drift + count, lp_perturbation(lp, kink->row));
        fmpz_mul_si(&kink->perturbation, &kink->perturbation, lp->rows[kink->row].side);
    }
    lp_gauge_free(&at_vertex);
    _fmpz_vec_clear(drift, (slong)count + 1);
}

static bool comes_before(const kink_t *a, const kink_t *b) {
    fmpz_t difference;
    fmpz_init(difference);
    fmpz_fmms(difference, &a->gap, &b->speed, &b->gap, &a->speed);
    if (fmpz_is_zero(difference))
        fmpz_fmms(difference, &a->perturbation, &b->speed, &b->perturbation, &a->speed);
    int sign = fmpz_sgn(difference);
    fmpz_clear(difference);
    return sign ? sign < 0 : a->row < b->row;
}

static void swap_kinks(kink_t *a, kink_t *b) {
    kink_t kept = *a;
    *a = *b;
    *b = kept;
}

static void sift_down(kink_t *heap, size_t count, size_t at) {
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && comes_before(heap + child + 1, heap + child);
        if (!comes_before(heap + child, heap + at))
            return;
        swap_kinks(heap + child, heap + at);
    }
}

/* Passes kinks in order, turning their rows over, and returns the one that ends the step. A heap
 * serves better than a sort, since most steps are short. `slope` is in the units of the speeds. */
static const kink_t *pass_kinks(lp_t *lp, kink_t *heap, size_t count, fmpz_t slope) {
    for (size_t at = count / 2; at-- > 0;)
        sift_down(heap, count, at);
    while (count) {
        lp_row_t *row = lp->rows + heap->row;
        if (lp_forbids(row->kind, -row->side))
            return heap;
        fmpz_add(slope, slope, &heap->speed);
        if (row->kind == LP_NEAR)
            fmpz_add(slope, slope, &heap->speed);
        if (fmpz_sgn(slope) >= 0)
            return heap;
        row->side = (int8_t)-row->side;
        swap_kinks(heap, heap + --count);
        sift_down(heap, count, 0);
    }
    return NULL;
}

bool lp_pivot(lp_t *lp, lp_edge_t edge) {
    fmpz *direction = lp_basis_direction(lp, edge);
    kink_t *kinks = memory_alloc(lp->row_count, sizeof *kinks);
    size_t count = find_kinks(lp, direction, kinks);
    lp_charge(lp, LP_WORK_CELL, lp->row_count * lp->variable_count);
    double words = LP_WORK_CALL_WORDS + (double)fmpz_bits(direction + lp->variable_count) / 64;
    lp_charge(lp, words * (LP_WORK_KINK + LP_WORK_KINK_CELL * (double)lp->variable_count), count);
    if (count)
        measure_kinks(lp, kinks, count);

    fmpz_t slope;
    fmpz_init(slope);
    lp_slope(lp, edge, slope);
    fmpz_mul(slope, slope, direction + lp->variable_count);
    /* Only whole speeds are added to it, so rounding down keeps it negative for just as long. */
    fmpz_fdiv_q(slope, slope, lp->rates + lp->variable_count);
    const kink_t *last = pass_kinks(lp, kinks, count, slope);
    bool ends = last != NULL;
    if (ends) {
        lp->rows[lp->basis[edge.position]].side = (int8_t)edge.way;
        lp->basis[edge.position] = last->row;
        lp->rows[last->row].side = 0;
        lp->effort.exact_pivots++;
        lp_locate(lp);
    }

    fmpz_clear(slope);
    for (kink_t *kink = kinks; kink < kinks + count; kink++) {
        fmpz_clear(&kink->gap);
        fmpz_clear(&kink->perturbation);
        fmpz_clear(&kink->speed);
    }
    free(kinks);
    _fmpz_vec_clear(direction, (slong)lp->variable_count + 1);
    return ends;
}
