/* The simplex method with hundreds of bits, for programs whose detail is beyond a double.
 *
 * The edges, the vertex, and the drift that the perturbations of pivot.c give it are vectors of
 * integers, whose scale does not matter. A pivot slides each along one edge until it no longer
 * moves the entering row, and rounds it to a fixed length. That takes two short products for each
 * entry, where an exact pivot solves four systems afresh. The result is only a proposal. */
#include <math.h>
#include <stdlib.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"
#include "base/memory.h"
#include "solvers/lp/exact/integers.h"
#include "solvers/lp/exact/program.h"
#include "solvers/lp/guide/propose.h"

#define NONE SIZE_MAX

enum {
    PIVOTS_PER_VARIABLE = 20, /* ends a cycle */
    LEEWAY = 16, /* the bits that a vector may fall short by, so that few need shifting */
};

/* In doubles: the rounding in a sum, relative to its terms; and a slack that may be a true 0. */
static const double ROUNDING = 0x1p-45, SLIGHT = 0x1p-140;

typedef struct {
    lp_t *lp;
    slong count, bits;
    fmpz *edges;          /* for each position, a way in which its row alone gains slack */
    fmpz *vertex, *drift; /* these follow the edges; every vector ends with a denominator */
    fmpz *scratch;
    double *rough; /* room for an edge and the vertex in doubles */
} multiprecision_t;

static fmpz *edge_at(const multiprecision_t *search, size_t position) {
    return search->edges + (slong)position * (search->count + 1);
}

static void round_vector(const multiprecision_t *search, fmpz *vector) {
    slong length = search->count + 1,
          excess = labs(_fmpz_vec_max_bits(vector, length)) - search->bits;
    if (excess > 0)
        _fmpz_vec_scalar_tdiv_q_2exp(vector, vector, length, (ulong)excess + LEEWAY / 2);
    else if (excess < -LEEWAY)
        _fmpz_vec_scalar_mul_2exp(vector, vector, length, (ulong)-excess - LEEWAY / 2);
}

/* The lowest third of a vector's bits may be rounding, so a product that they explain counts as 0.
 */
static void multiply(const multiprecision_t *search, const fmpz *cells, const fmpz *vector,
                     fmpz_t product) {
    fmpz_zero(product);
    flint_bitcnt_t longest = 0;
    for (slong j = 0; j <= search->count; j++) {
        if (fmpz_is_zero(cells + j) || fmpz_is_zero(vector + j))
            continue;
        lp_charge(search->lp, LP_WORK_LONG_PRODUCT, 1);
        fmpz_addmul(product, vector + j, cells + j);
        flint_bitcnt_t bits = fmpz_bits(cells + j);
        longest = FLINT_MAX(longest, bits);
    }
    if (fmpz_bits(product) < longest + (ulong)search->bits / 3)
        fmpz_zero(product);
}

/* A row's slack at the vertex or the drift, or its speed along an edge. */
static void measure(const multiprecision_t *search, size_t row, const fmpz *vector, fmpz_t slack) {
    const fmpz *cells = lp_cells(search->lp, row);
    if (vector == search->drift) {
        _fmpz_vec_dot(slack, cells, vector, search->count);
        fmpz_addmul_si(slack, vector + search->count, lp_perturbation(search->lp, row));
    } else {
        multiply(search, cells, vector, slack);
    }
}

/* Takes away share / 2^bits of the edge. */
static void slide(const multiprecision_t *search, fmpz *vector, const fmpz *edge,
                  const fmpz_t share) {
    lp_charge(search->lp, LP_WORK_SLIDE, (size_t)search->count);
    for (slong j = 0; j < search->count; j++) {
        if (fmpz_is_zero(edge + j))
            continue;
        fmpz_mul(search->scratch, share, edge + j);
        fmpz_tdiv_q_2exp(search->scratch, search->scratch, (ulong)search->bits);
        fmpz_sub(vector + j, vector + j, search->scratch);
    }
    round_vector(search, vector);
}

/* Seats a row at a position whose edge moves it. Only the first `vectors` are kept in step. */
static void exchange(const multiprecision_t *search, size_t position, size_t row, size_t vectors) {
    fmpz *edge = edge_at(search, position);
    fmpz_t speed, slack;
    fmpz_init(speed);
    fmpz_init(slack);
    measure(search, row, edge, speed);
    if (fmpz_sgn(speed) < 0)
        _fmpz_vec_neg(edge, edge, search->count);
    fmpz_abs(speed, speed);
    for (size_t other = 0; other < vectors; other++) {
        fmpz *vector = edge_at(search, other);
        measure(search, row, vector, slack);
        if (other == position || fmpz_is_zero(slack))
            continue;
        fmpz_mul_2exp(slack, slack, (ulong)search->bits);
        fmpz_tdiv_q(slack, slack, speed);
        slide(search, vector, edge, slack);
    }
    fmpz_clear(speed);
    fmpz_clear(slack);
}

/* From the axes, each row in turn takes the edge that it meets best. False if one meets none. */
static bool invert(const multiprecision_t *search) {
    size_t count = search->lp->variable_count, best = 0;
    for (size_t j = 0; j < count; j++)
        fmpz_setbit(edge_at(search, j) + j, (ulong)search->bits - 1);
    fmpz_t speed;
    fmpz_init(speed);
    for (size_t position = 0; position < count && best != NONE; position++) {
        size_t row = search->lp->basis[position];
        flint_bitcnt_t largest = 0;
        best = NONE;
        for (size_t other = position; other < count; other++) {
            measure(search, row, edge_at(search, other), speed);
            if (fmpz_bits(speed) > largest)
                largest = fmpz_bits(speed), best = other;
        }
        if (best != NONE) {
            _fmpz_vec_swap(edge_at(search, position), edge_at(search, best), search->count);
            exchange(search, position, row, count);
        }
    }
    fmpz_clear(speed);
    return best != NONE;
}

static double length_of(const multiprecision_t *search, const fmpz *edge) {
    double squares = 0;
    for (slong j = 0; j < search->count; j++) {
        double entry = lp_to_double(edge + j, search->bits);
        squares += entry * entry;
    }
    return sqrt(squares);
}

static lp_edge_t steepest_edge(const multiprecision_t *search, const fmpq *costs) {
    lp_t *lp = search->lp;
    fmpq *fractions = lp_gradient(lp, costs);
    fmpz *gradient = _fmpz_vec_init(search->count + 3), *denominator = gradient + search->count;
    fmpz *fall = denominator + 1, *own = fall + 1;
    _fmpq_vec_get_fmpz_vec_fmpz(gradient, denominator, fractions, search->count);
    lp_edge_t best = {0};
    double steepest = 0;
    for (size_t position = 0; position < lp->variable_count; position++) {
        const fmpz *direction = edge_at(search, position);
        int kind = lp->rows[lp->basis[position]].kind;
        if (lp->locked[position])
            continue;
        multiply(search, gradient, direction, fall);
        lp_edge_t edge = {position, -fmpz_sgn(fall)};
        if (!edge.way || lp_forbids(kind, edge.way))
            continue;
        fmpz_abs(fall, fall);
        if (lp->feasible && kind == LP_NEAR) {
            measure(search, lp->basis[position], direction, own);
            fmpz_submul(fall, own, denominator);
            fmpz_tdiv_q_2exp(own, own, (ulong)search->bits / 2);
            fmpz_submul(fall, own, denominator); /* so that rounding cannot tip a level edge */
        }
        double steepness = lp_to_double(fall, search->bits) / length_of(search, direction);
        if (steepness > steepest)
            steepest = steepness, best = edge;
    }
    _fmpz_vec_clear(gradient, search->count + 3);
    _fmpq_vec_clear(fractions, search->count);
    return best;
}

/* The step reaches a row after (gap + ε perturbation) / speed. */
enum {
    GAP,
    PERTURBATION,
    SPEED,
    PARTS
};

static bool comes_before(const multiprecision_t *search, const fmpz *a, const fmpz *b) {
    fmpz_t difference;
    fmpz_init(difference);
    fmpz_fmms(difference, a + GAP, b + SPEED, b + GAP, a + SPEED);
    if (fmpz_bits(difference) + (ulong)search->bits * 2 / 3 <
            fmpz_bits(a + GAP) + fmpz_bits(b + SPEED) ||
        fmpz_is_zero(difference))
        fmpz_fmms(difference, a + PERTURBATION, b + SPEED, b + PERTURBATION, a + SPEED);
    bool before = fmpz_sgn(difference) < 0;
    fmpz_clear(difference);
    return before;
}

/* A row times a vector in doubles, and a bound on the rounding in that. */
typedef struct {
    double value, doubt;
} rough_t;

static rough_t multiply_roughly(const fmpz *cells, const double *vector, slong length) {
    double sum = 0, size = 0;
    for (slong j = 0; j < length; j++) {
        double term =
            (COEFF_IS_MPZ(cells[j]) ? lp_to_double(cells + j, 0) : (double)cells[j]) * vector[j];
        sum += term;
        size += fabs(term);
    }
    return (rough_t){sum, size * ROUNDING};
}

/* Whether doubles show that the step never reaches a row, or only after `wall`. That spares nearly
 * all rows their long products. */
static bool is_out_of_the_way(const multiprecision_t *search, size_t row, int way, double wall) {
    const fmpz *cells = lp_cells(search->lp, row);
    double side = search->lp->rows[row].side;
    rough_t speed = multiply_roughly(cells, search->rough, search->count);
    double approach = -side * way * speed.value;
    if (approach + speed.doubt <= 0)
        return true;
    rough_t gap = multiply_roughly(cells, search->rough + search->count + 1, search->count + 1);
    return side * gap.value - gap.doubt > fmax(wall * (approach + speed.doubt), SLIGHT);
}

static size_t first_in_the_way(const multiprecision_t *search, lp_edge_t edge) {
    const lp_t *lp = search->lp;
    fmpz *stop = _fmpz_vec_init(PARTS), *first = _fmpz_vec_init(PARTS);
    size_t found = NONE;
    for (slong j = 0; j <= search->count; j++) {
        search->rough[j] = lp_to_double(edge_at(search, edge.position) + j, search->bits);
        search->rough[search->count + 1 + j] = lp_to_double(search->vertex + j, search->bits);
    }
    lp_charge(search->lp, LP_WORK_CELL, lp->row_count * lp->variable_count);
    double wall = INFINITY;
    for (size_t i = 0; i < lp->row_count; i++) {
        const lp_row_t *row = lp->rows + i;
        if (row->kind == LP_IDLE || is_out_of_the_way(search, i, edge.way, wall))
            continue;
        measure(search, i, edge_at(search, edge.position), stop + SPEED);
        if (row->side * edge.way * fmpz_sgn(stop + SPEED) >= 0)
            continue;
        fmpz_abs(stop + SPEED, stop + SPEED);
        measure(search, i, search->vertex, stop + GAP);
        measure(search, i, search->drift, stop + PERTURBATION);
        _fmpz_vec_scalar_mul_si(stop, stop, SPEED, row->side);
        if (found == NONE || comes_before(search, stop, first)) {
            _fmpz_vec_swap(stop, first, PARTS);
            found = i;
            wall = lp_to_double(first + GAP, search->bits) /
                   lp_to_double(first + SPEED, search->bits) * (1 + ROUNDING);
        }
    }
    _fmpz_vec_clear(stop, PARTS);
    _fmpz_vec_clear(first, PARTS);
    return found;
}

/* Returns an edge that seems endless, if it meets one. */
static lp_edge_t descend(const multiprecision_t *search, const fmpq *costs) {
    lp_t *lp = search->lp;
    for (size_t left = PIVOTS_PER_VARIABLE * lp->variable_count; left; left--) {
        lp_edge_t edge = steepest_edge(search, costs);
        size_t entering = edge.way ? first_in_the_way(search, edge) : NONE;
        if (entering == NONE)
            return edge;
        exchange(search, edge.position, entering, lp->variable_count + 2);
        lp->rows[lp->basis[edge.position]].side = (int8_t)edge.way;
        lp->rows[entering].side = 0;
        lp->basis[edge.position] = entering;
        lp->effort.float_pivots++;
        lp->feasible = true;
        for (const lp_row_t *row = lp->rows; row < lp->rows + lp->row_count; row++)
            lp->feasible &= !lp_forbids(row->kind, row->side);
    }
    return (lp_edge_t){0};
}

bool lp_propose_by_multiprecision(lp_t *lp, const fmpq *costs, slong bits, lp_edge_t *endless) {
    slong count = (slong)lp->variable_count, size = (count + 2) * (count + 1) + 1;
    multiprecision_t search = {.lp = lp,
                               .count = count,
                               .bits = bits,
                               .edges = _fmpz_vec_init(size),
                               .rough = memory_alloc(2 * (size_t)(count + 1), sizeof(double))};
    search.vertex = edge_at(&search, lp->variable_count);
    search.drift = edge_at(&search, lp->variable_count + 1);
    search.scratch = search.edges + size - 1;
    _fmpz_vec_set(search.vertex, lp->vertex, count + 1);
    round_vector(&search, search.vertex);
    fmpz_setbit(search.drift + count, (ulong)bits - 1);
    lp_perturb(lp);
    lp->effort.multiprecision_proposals++;
    bool proposes = invert(&search);
    if (proposes)
        *endless = descend(&search, costs);
    _fmpz_vec_clear(search.edges, size);
    free(search.rough);
    return proposes;
}
