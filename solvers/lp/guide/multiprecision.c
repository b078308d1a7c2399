/* The simplex method with hundreds of bits, for programs whose detail is beyond a double.
 *
 * The edges, the vertex, and the drift that the perturbations of pivot.c give it are vectors of
 * integers, whose scale does not matter. A pivot slides each along one edge until it no longer
 * moves the entering row, and rounds it to a fixed length. That takes a short product for each
 * entry, where an exact pivot solves four systems afresh. The result is only a proposal. */
#include <math.h>
#include <stdlib.h>

#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "solvers/lp/exact/integers.h"
#include "solvers/lp/exact/program.h"
#include "solvers/lp/guide/float_simplex.h"
#include "solvers/lp/guide/long_vector.h"
#include "solvers/lp/guide/propose.h"

#define NONE SIZE_MAX

enum {
    PIVOTS_PER_VARIABLE = 20, /* ends a cycle */
    LONG_STEP = 16, /* kinks like the first that a step must pass, to be worth two more passes */
};

/* In doubles: the rounding in a sum, relative to its terms; and a slack that may be a true 0. */
static const double ROUNDING = 0x1p-45, SLIGHT = 0x1p-140;
/* The share by which the place of a kink may be in doubt. */
static const double BLUR = 0x1p-8;

typedef struct {
    lp_t *lp;
    slong count, bits;
    lp_long_vector_t *edges; /* for each position, a way in which its row alone gains slack */
    lp_long_vector_t *vertex, *drift; /* these follow the edges; each ends with a denominator */
    fmpz *scratch;                    /* an entry, and a product */
    lp_stop_t *stops;                 /* room for every row */
    double *rough;                    /* room for an edge and the vertex in doubles */
    uint16_t *columns;                /* row by row, those whose cells are not 0, ... */
    size_t *starts;                   /* ... and where each row's begin */
    double *norms;                    /* each row's sum of absolute coefficients */
    double travelled; /* the sum of the steps, each by the variable that it moved most */
    double *clear;    /* for each row, how far that must get before the row can be met */
} multiprecision_t;

/* The lowest third of a vector's bits may be rounding, so a product that they explain counts as 0.
 */
static void multiply(const multiprecision_t *search, const fmpz *cells, const fmpz_t target,
                     const lp_long_vector_t *vector, fmpz_t product) {
    fmpz_zero(product);
    flint_bitcnt_t longest = 0;
    for (slong j = 0; j <= search->count; j++) {
        const fmpz *cell = j < search->count ? cells + j : target;
        if (fmpz_is_zero(cell) || !lp_long_vector_get(vector, j, search->scratch))
            continue;
        lp_charge(search->lp, LP_WORK_LONG_PRODUCT, 1);
        fmpz_addmul(product, search->scratch, cell);
        flint_bitcnt_t bits = fmpz_bits(cell);
        longest = FLINT_MAX(longest, bits);
    }
    if (fmpz_bits(product) < longest + (ulong)search->bits / 3)
        fmpz_zero(product);
}

/* A row's slack at the vertex or the drift, or its speed along an edge. */
static void measure(const multiprecision_t *search, size_t row, const lp_long_vector_t *vector,
                    fmpz_t slack) {
    const fmpz *cells = lp_cells(search->lp, row), *target = cells + search->count;
    if (vector == search->drift)
        multiply(search, cells, &(fmpz){lp_perturbation(search->lp, row)}, vector, slack);
    else
        multiply(search, cells, target, vector, slack);
}

/* Seats a row at a position whose edge moves it. Only the first `vectors` are kept in step. */
static void exchange(const multiprecision_t *search, size_t position, size_t row, size_t vectors) {
    lp_long_vector_t *edge = search->edges + position;
    fmpz_t speed, slack;
    fmpz_init(speed);
    fmpz_init(slack);
    measure(search, row, edge, speed);
    if (fmpz_sgn(speed) < 0)
        lp_long_vector_negate(edge);
    fmpz_abs(speed, speed);
    for (lp_long_vector_t *vector = search->edges; vector < search->edges + vectors; vector++) {
        measure(search, row, vector, slack);
        if (vector == edge || fmpz_is_zero(slack))
            continue;
        lp_charge(search->lp, LP_WORK_SLIDE * (double)(edge->words * edge->words),
                  (size_t)search->count);
        lp_long_vector_slide(vector, edge, slack, speed);
    }
    fmpz_clear(speed);
    fmpz_clear(slack);
}

/* From the axes, each row in turn takes the edge that it meets best. False if one meets none. */
static bool invert(const multiprecision_t *search) {
    size_t count = search->lp->variable_count, best = 0;
    fmpz_t speed;
    fmpz_init(speed);
    for (size_t position = 0; position < count && best != NONE; position++) {
        size_t row = search->lp->basis[position];
        flint_bitcnt_t largest = 0;
        best = NONE;
        for (size_t other = position; other < count; other++) {
            measure(search, row, search->edges + other, speed);
            if (fmpz_bits(speed) > largest)
                largest = fmpz_bits(speed), best = other;
        }
        if (best != NONE) {
            lp_long_vector_t edge = search->edges[best];
            search->edges[best] = search->edges[position];
            search->edges[position] = edge;
            exchange(search, position, row, count);
        }
    }
    fmpz_clear(speed);
    return best != NONE;
}

/* `drop` gets how fast the objective falls along it, in the units of a rough speed. */
static lp_edge_t steepest_edge(const multiprecision_t *search, const fmpq *costs, double *drop) {
    lp_t *lp = search->lp;
    fmpz *gradient = lp_gradient(lp, costs), *denominator = gradient + search->count;
    fmpz *fall = _fmpz_vec_init(2), *own = fall + 1;
    lp_edge_t best = {0};
    double steepest = 0;
    for (size_t position = 0; position < lp->variable_count; position++) {
        const lp_long_vector_t *direction = search->edges + position;
        int kind = lp->rows[lp->basis[position]].kind;
        if (lp->locked[position])
            continue;
        multiply(search, gradient, denominator, direction, fall);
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
        double rate = lp_to_double(fall, search->bits) / lp_to_double(denominator, 0);
        double steepness = rate / lp_long_vector_norm(direction);
        if (steepness > steepest)
            steepest = steepness, best = edge, *drop = rate;
    }
    _fmpz_vec_clear(gradient, search->count + 1);
    _fmpz_vec_clear(fall, 2);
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

/* A row times a vector in doubles, and the size of its terms, which bounds the rounding. */
typedef struct {
    double value, size;
} rough_t;

typedef struct {
    rough_t speed, gap;
} rough_row_t;

static double rough_entry(const multiprecision_t *search, const lp_long_vector_t *vector, slong j) {
    return lp_long_vector_get(vector, j, search->scratch)
               ? lp_to_double(search->scratch, search->bits)
               : 0;
}

static void draw_roughly(const multiprecision_t *search, lp_edge_t edge) {
    for (slong j = 0; j <= search->count; j++) {
        search->rough[2 * j] = rough_entry(search, search->edges + edge.position, j);
        search->rough[2 * j + 1] = rough_entry(search, search->vertex, j);
    }
}

static rough_t add_term(rough_t sum, double term) {
    return (rough_t){sum.value + term, sum.size + fabs(term)};
}

static inline rough_row_t measure_roughly(const multiprecision_t *search, size_t row) {
    const fmpz *cells = lp_cells(search->lp, row);
    rough_row_t sums = {{0, 0}, {0, 0}};
    for (size_t i = search->starts[row]; i < search->starts[row + 1]; i++) {
        size_t j = search->columns[i];
        double cell = COEFF_IS_MPZ(cells[j]) ? lp_to_double(cells + j, 0) : (double)cells[j];
        sums.speed = add_term(sums.speed, cell * search->rough[2 * j]);
        sums.gap = add_term(sums.gap, cell * search->rough[2 * j + 1]);
    }
    return sums;
}

/* A rough product, worked out again if too much of it has cancelled. */
static double sharpen(const multiprecision_t *search, size_t row, const lp_long_vector_t *vector,
                      rough_t rough) {
    if (fabs(rough.value) * BLUR >= rough.size * ROUNDING && fabs(rough.value) > SLIGHT)
        return rough.value;
    measure(search, row, vector, search->scratch + 1);
    return lp_to_double(search->scratch + 1, search->bits);
}

/* By how much passing a row lessens the objective's fall. */
static double weight_of(const lp_t *lp, size_t row, double speed) {
    if (lp->rows[row].kind == LP_NEAR)
        return lp->feasible ? 2 * speed : 0;
    return lp_forbids(lp->rows[row].kind, lp->rows[row].side) ? speed : INFINITY;
}

/* Turns over the rows that a long step surely passes, as in pivot.c. It leaves the last few, and
 * those that tie, to be met one at a time. */
static void pass_kinks(const multiprecision_t *search, lp_edge_t edge, double drop) {
    lp_t *lp = search->lp;
    size_t count = 0;
    lp_charge(lp, LP_WORK_CELL, search->starts[lp->row_count] + 4 * lp->row_count);
    for (size_t i = 0; i < lp->row_count; i++) {
        const lp_row_t *row = lp->rows + i;
        if (!lp_allowed_side(row->kind) && row->kind != LP_NEAR)
            continue;
        rough_row_t rough = measure_roughly(search, i);
        double speed = -row->side * edge.way;
        if (speed * rough.speed.value + rough.speed.size * ROUNDING <= 0)
            continue;
        speed *= sharpen(search, i, search->edges + edge.position, rough.speed);
        if (speed <= 0)
            continue;
        double gap = row->side * sharpen(search, i, search->vertex, rough.gap);
        search->stops[count++] = (lp_stop_t){gap / speed, weight_of(lp, i, speed), i};
    }
    size_t last = lp_stops_select(search->stops, count, drop * (1 - 4 * BLUR));
    for (const lp_stop_t *stop = search->stops; last < count && stop < search->stops + last; stop++)
        if (stop->distance < search->stops[last].distance * (1 - 8 * BLUR) &&
            isfinite(stop->weight))
            lp->rows[stop->index].side = (int8_t)-lp->rows[stop->index].side;
}

/* Whether doubles show that the step never reaches a row, or only after `wall`. That spares nearly
 * all rows their long products. The row's distance is noted, to spare it this as well next time. */
static bool is_out_of_the_way(const multiprecision_t *search, size_t row, int way, double wall) {
    rough_row_t rough = measure_roughly(search, row);
    double side = search->lp->rows[row].side;
    double approach = -side * way * rough.speed.value + rough.speed.size * ROUNDING;
    double distance = side * rough.gap.value - rough.gap.size * ROUNDING;
    double denominator = fabs(search->rough[2 * search->count + 1]);
    search->clear[row] =
        distance > SLIGHT ? search->travelled + distance / (search->norms[row] * denominator) : 0;
    lp_charge(search->lp, LP_WORK_CELL, search->starts[row + 1] - search->starts[row] + 4);
    return (approach <= 0) | ((distance > wall * approach) & (distance > SLIGHT));
}

/* How far a step of 1 moves the variable that it moves most. */
static double stride_of(const multiprecision_t *search) {
    double most = 0;
    for (slong j = 0; j < search->count; j++)
        most = fmax(most, fabs(search->rough[2 * j]));
    return most / fabs(search->rough[2 * search->count + 1]);
}

/* `end` gets what will have been travelled there. */
static size_t first_in_the_way(const multiprecision_t *search, lp_edge_t edge, double *end) {
    const lp_t *lp = search->lp;
    fmpz *stop = _fmpz_vec_init(PARTS), *first = _fmpz_vec_init(PARTS);
    size_t found = NONE;
    lp_charge(search->lp, LP_WORK_GLANCE, lp->row_count);
    double wall = INFINITY, stride = stride_of(search), reach = INFINITY;
    for (size_t i = 0; i < lp->row_count; i++) {
        const lp_row_t *row = lp->rows + i;
        if (search->clear[i] > reach || row->kind == LP_IDLE ||
            is_out_of_the_way(search, i, edge.way, wall))
            continue;
        measure(search, i, search->edges + edge.position, stop + SPEED);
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
            reach = (search->travelled + fabs(wall) * stride) * (1 + ROUNDING);
        }
    }
    *end = reach;
    _fmpz_vec_clear(stop, PARTS);
    _fmpz_vec_clear(first, PARTS);
    return found;
}

static bool is_slight(const multiprecision_t *search, size_t kink, double drop) {
    double speed = fabs(measure_roughly(search, kink).speed.value);
    return LONG_STEP * weight_of(search->lp, kink, speed) < drop;
}

/* Returns an edge that seems endless, if it meets one. */
static lp_edge_t descend(multiprecision_t *search, const fmpq *costs) {
    lp_t *lp = search->lp;
    size_t left = PIVOTS_PER_VARIABLE * lp->variable_count;
    for (; left && lp->effort.work <= lp->most_work; left--) {
        double drop = 0, end;
        lp_edge_t edge = steepest_edge(search, costs, &drop);
        if (!edge.way)
            return edge;
        draw_roughly(search, edge);
        size_t entering = first_in_the_way(search, edge, &end);
        if (entering != NONE && is_slight(search, entering, drop)) {
            pass_kinks(search, edge, drop);
            entering = first_in_the_way(search, edge, &end);
        }
        if (entering == NONE)
            return edge;
        exchange(search, edge.position, entering, lp->variable_count + 2);
        lp->rows[lp->basis[edge.position]].side = (int8_t)edge.way;
        lp->rows[entering].side = 0;
        lp->basis[edge.position] = entering;
        search->travelled = end;
        lp->effort.float_pivots++;
        lp_charge(lp, LP_WORK_GLANCE, lp->row_count);
        lp->feasible = true;
        for (const lp_row_t *row = lp->rows; row < lp->rows + lp->row_count; row++)
            lp->feasible &= !lp_forbids(row->kind, row->side);
    }
    return (lp_edge_t){0};
}

static void list_columns(multiprecision_t *search) {
    const lp_t *lp = search->lp;
    size_t length = lp->variable_count + 1, listed = 0;
    search->columns = memory_alloc(lp->row_count * length, sizeof *search->columns);
    search->starts = memory_zeroed(lp->row_count + 1, sizeof *search->starts);
    for (size_t i = 0; i < lp->row_count; i++) {
        for (size_t j = 0; j < length; j++) {
            search->columns[listed] = (uint16_t)j;
            listed += !fmpz_is_zero(lp_cells(lp, i) + j);
        }
        search->starts[i + 1] = listed;
        for (size_t k = search->starts[i]; k < listed && search->columns[k] < length - 1; k++)
            search->norms[i] += fabs(lp_to_double(lp_cells(lp, i) + search->columns[k], 0));
    }
}

/* The edges start as the axes, and the drift as 0 over 1. */
static void start_vectors(multiprecision_t *search) {
    slong count = search->count;
    search->edges = memory_alloc((size_t)count + 2, sizeof *search->edges);
    search->drift = search->edges + count;
    search->vertex = search->drift + 1;
    fmpz *axis = _fmpz_vec_init(count + 1);
    for (slong j = 0; j <= count; j++) {
        fmpz_one(axis + j);
        search->edges[j] = lp_long_vector_new(axis, count + 1, search->bits);
        fmpz_zero(axis + j);
    }
    _fmpz_vec_clear(axis, count + 1);
    *search->vertex = lp_long_vector_new(search->lp->vertex, count + 1, search->bits);
}

bool lp_propose_by_multiprecision(lp_t *lp, const fmpq *costs, slong bits, lp_edge_t *endless) {
    multiprecision_t search = {.lp = lp,
                               .count = (slong)lp->variable_count,
                               .bits = bits,
                               .scratch = _fmpz_vec_init(2),
                               .stops = memory_alloc(lp->row_count, sizeof(lp_stop_t)),
                               .norms = memory_zeroed(lp->row_count, sizeof(double)),
                               .clear = memory_zeroed(lp->row_count, sizeof(double)),
                               .rough = memory_alloc(2 * (lp->variable_count + 1), sizeof(double))};
    list_columns(&search);
    start_vectors(&search);
    lp_perturb(lp);
    lp->effort.multiprecision_proposals++;
    bool proposes = invert(&search);
    if (proposes)
        *endless = descend(&search, costs);
    for (lp_long_vector_t *vector = search.edges; vector <= search.vertex; vector++)
        lp_long_vector_free(vector);
    _fmpz_vec_clear(search.scratch, 2);
    free(search.edges);
    free(search.stops);
    free(search.rough);
    free(search.norms);
    free(search.clear);
    free(search.columns);
    free(search.starts);
    return proposes;
}
