#include "solvers/lp/lp.h"

#include <stdlib.h>
#include <string.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"
#include "base/memory.h"
#include "solvers/lp/guide/float_matrix.h"
#include "solvers/lp/guide/propose.h"

enum {
    /* After this many proposals exact pivots go on alone, which makes sure of an end. */
    MAX_ATTEMPTS = 8,
    /* A second attempt mends fine detail. If that fails too, the axes are the likely fault. New
     * ones are dear and serve later costs as well, so they are drawn only so often. */
    PLAIN_ATTEMPTS = 2,
    REALIGNING_ATTEMPT = 4,
    MAX_REALIGNMENTS = 2,
    /* Doubles get this many attempts, or only one if they have failed the program before. The rest
     * are in multiprecision, with twice the bits each time. */
    DOUBLE_ATTEMPTS = 6,
    MULTIPRECISION_BITS = 320,
    MULTIPRECISION_ROWS_PER_CELL = 2, /* of the basis */
    /* Fine pivots take longer to mend more broken constraints than to start again from none. */
    MAX_BREACHES = 4,
    /* A program is tall when it has more rows than this. GLPK's sparse matrices then cost several
     * times what dense pivots on a shortlist do. */
    TALL_ROWS = 64,
    TALL_ROWS_PER_VARIABLE = 4,
};

static void reserve(lp_t *lp, size_t capacity) {
    lp->row_capacity = capacity;
    lp->cells = memory_resize(lp->cells, capacity, (lp->variable_count + 1) * sizeof(fmpz));
    lp->rows = memory_resize(lp->rows, capacity, sizeof *lp->rows);
}

lp_t *lp_new(size_t variable_count, size_t expected_rows) {
    lp_t *lp = memory_alloc(1, sizeof *lp);
    *lp = (lp_t){.variable_count = variable_count,
                 .most_vertices = SIZE_MAX,
                 .basis = memory_alloc(variable_count, sizeof(size_t)),
                 .locked = memory_zeroed(variable_count, sizeof(bool)),
                 .vertex = _fmpz_vec_init((slong)variable_count + 1),
                 .pull = _fmpz_vec_init((slong)variable_count + 1),
                 .rates = _fmpq_vec_init((slong)variable_count)};
    reserve(lp, variable_count + expected_rows);
    for (size_t j = 0; j < variable_count; j++) {
        fmpz_one(lp_add_row(lp, LP_IDLE) + j);
        lp->basis[j] = j;
    }
    return lp;
}

void lp_free(lp_t *lp) {
    lp_drop_rows(lp, 0);
    free(lp->cells);
    free(lp->rows);
    free(lp->basis);
    free(lp->locked);
    _fmpz_vec_clear(lp->vertex, (slong)lp->variable_count + 1);
    _fmpz_vec_clear(lp->pull, (slong)lp->variable_count + 1);
    _fmpq_vec_clear(lp->rates, (slong)lp->variable_count);
    lp_matrix_free(lp);
    free(lp);
}

fmpz *lp_add_row(lp_t *lp, lp_kind_t kind) {
    if (lp->row_count == lp->row_capacity)
        reserve(lp, lp->row_capacity + lp->row_capacity / 2 + 1);
    lp->near_count += kind == LP_NEAR;
    lp->rows[lp->row_count] = (lp_row_t){.kind = (uint8_t)kind};
    return memset(lp_cells(lp, lp->row_count++), 0, (lp->variable_count + 1) * sizeof(fmpz));
}

void lp_constrain(lp_t *lp, const fmpq *coefficients, lp_kind_t kind, const fmpq_t target) {
    slong count = (slong)lp->variable_count;
    fmpz *cells = lp_add_row(lp, kind);
    fmpz_t factor;
    fmpz_init(factor);
    _fmpq_vec_get_fmpz_vec_fmpz(cells, factor, coefficients, count);
    _fmpz_vec_scalar_mul_fmpz(cells, cells, count, fmpq_denref(target));
    fmpz_mul(cells + count, fmpq_numref(target), factor);
    fmpz_mul(factor, factor, fmpq_denref(target));
    lp->rows[lp->row_count - 1].shift = (int32_t)fmpz_bits(factor) - 1;
    lp->rows[lp->row_count - 1].fractional = true;
    fmpz_clear(factor);
}

void lp_reconstrain(lp_t *lp, const fmpq *coefficients, lp_kind_t kind, const fmpq_t target) {
    lp_drop_rows(lp, lp->row_count - 1);
    lp_constrain(lp, coefficients, kind, target);
}

/* So that a constraint that is met exactly counts as kept when sides are next taken. */
static void forget_breaches(lp_t *lp) {
    for (lp_row_t *row = lp->rows; row < lp->rows + lp->row_count; row++)
        if (lp_forbids(row->kind, row->side))
            row->side = (int8_t)-row->side;
}

static size_t count_breaches(const lp_t *lp) {
    size_t count = 0;
    for (const lp_row_t *row = lp->rows; row < lp->rows + lp->row_count; row++)
        count += lp_forbids(row->kind, row->side);
    return count;
}

/* A multiprecision pivot beats an exact one by sparing its systems, but is slower in its pass over
 * the rows.
 */
static bool suits_multiprecision(const lp_t *lp) {
    size_t count = lp->variable_count;
    return lp->near_count <= count && lp->row_count <= MULTIPRECISION_ROWS_PER_CELL * count * count;
}

static bool ask_guide(lp_t *lp, const fmpq *costs, int attempt, lp_edge_t *endless) {
    bool affordable = lp_vertices_built(lp) + lp->variable_count < lp->most_vertices;
    int multiprecision_attempt =
        attempt - (lp->effort.multiprecision_proposals ? 1 : DOUBLE_ATTEMPTS);
    if (multiprecision_attempt >= 0 && affordable && suits_multiprecision(lp))
        return lp_propose_by_multiprecision(lp, costs,
                                            MULTIPRECISION_BITS << multiprecision_attempt, endless);
    bool tall = lp->row_count > TALL_ROWS + TALL_ROWS_PER_VARIABLE * lp->variable_count;
    bool for_glpk = !tall && !lp->solved && !attempt;
    if (attempt == REALIGNING_ATTEMPT && lp->effort.realignments < MAX_REALIGNMENTS && affordable)
        lp_matrix_realign(lp);
    return (for_glpk && lp_propose_by_glpk(lp, costs)) ||
           lp_propose_by_sifting(lp, costs, attempt, endless);
}

/* Lets floating point move the basis. Returns whether it did, even if only to be sent back. */
static bool propose(lp_t *lp, const fmpq *costs, int attempt, lp_edge_t *endless) {
    size_t size = lp->variable_count * sizeof *lp->basis;
    size_t *before = memcpy(memory_alloc(size, 1), lp->basis, size);
    bool wary = lp->feasible && lp->effort.multiprecision_proposals && suits_multiprecision(lp);
    lp->effort.proposals++;
    lp_charge(lp, LP_WORK_PROPOSAL, 1);
    bool proposed = ask_guide(lp, costs, attempt, endless);
    if (proposed)
        forget_breaches(lp);
    bool moved = memcmp(lp->basis, before, size) != 0 && lp_locate(lp);
    if (moved && wary && count_breaches(lp) > MAX_BREACHES) {
        memcpy(lp->basis, before, size);
        forget_breaches(lp);
        lp_locate(lp);
        *endless = (lp_edge_t){0};
    } else if (proposed && !moved) {
        memcpy(lp->basis, before, size); /* in case the proposal was singular */
        lp_take_sides(lp);
    }
    free(before);
    return moved;
}

/* The favoured edge if it leads downhill, else the one with the most negative slope, if any. */
static lp_edge_t downhill_edge(const lp_t *lp, lp_edge_t favoured) {
    lp_edge_t best = {0};
    fmpq_t slope, least;
    fmpq_init(slope);
    fmpq_init(least);
    for (size_t position = 0; position < lp->variable_count; position++) {
        lp_edge_t edge = {position, fmpq_sgn(lp->rates + position) < 0 ? 1 : -1};
        if (!lp_slope(lp, edge, slope) || fmpq_sgn(slope) >= 0)
            continue;
        if (position == favoured.position && edge.way == favoured.way) {
            best = edge;
            break;
        }
        fmpq_mul_2exp(slope, slope, (ulong)lp->rows[lp->basis[position]].shift);
        if (fmpq_cmp(slope, least) < 0) {
            fmpq_swap(slope, least);
            best = edge;
        }
    }
    fmpq_clear(slope);
    fmpq_clear(least);
    return best;
}

/* Proposals alternate with exact pivots for as long as they last. */
static lp_status_t search(lp_t *lp, const fmpq *costs) {
    for (int attempt = 0;; attempt += attempt <= MAX_ATTEMPTS) {
        if (lp_vertices_built(lp) >= lp->most_vertices)
            return LP_GAVE_UP;
        lp_edge_t endless = {0};
        lp->hopeless = 0;
        bool informed = lp->priced || lp->near_count || !lp->feasible;
        bool moved = attempt < MAX_ATTEMPTS && propose(lp, costs, attempt, &endless);
        if (lp->hopeless && lp_is_beyond_reach(lp, lp->hopeless))
            return LP_INFEASIBLE;
        /* New perturbations must not inherit a breach that only the old ones made. */
        bool new_perturbations = attempt <= MAX_ATTEMPTS;
        if (new_perturbations && !lp->feasible) {
            forget_breaches(lp);
            lp_take_sides(lp);
        }
        bool retry = attempt < MAX_ATTEMPTS && (moved || !informed) && !endless.way;
        if (retry && !lp->feasible && attempt < PLAIN_ATTEMPTS)
            continue;
        lp_price(lp, costs);
        lp_edge_t edge = downhill_edge(lp, endless);
        if (!edge.way)
            return lp->feasible ? LP_OPTIMAL : LP_INFEASIBLE;
        if (retry)
            continue;
        if (new_perturbations)
            lp_perturb(lp);
        /* An edge that mends a broken constraint ends there, so an endless one is feasible. */
        if (!lp_pivot(lp, edge))
            return LP_UNBOUNDED;
    }
}

lp_status_t lp_minimize(lp_t *lp, const fmpq *costs) {
    lp_matrix_update(lp);
    lp->priced = false;
    if (lp->measured < lp->row_count)
        lp_locate(lp);
    lp_status_t status = search(lp, costs);
    lp->solved |= status != LP_GAVE_UP;
    return status;
}

void lp_value(const lp_t *lp, size_t variable, fmpq_t value) {
    fmpq_set_fmpz_frac(value, lp->vertex + variable, lp->vertex + lp->variable_count);
    fmpq_neg(value, value);
}

void lp_evaluate(const lp_t *lp, const fmpq *costs, fmpq_t value) {
    fmpq_t part;
    fmpq_init(part);
    fmpq_zero(value);
    for (size_t j = 0; j < lp->variable_count; j++) {
        if (fmpq_is_zero(costs + j))
            continue;
        fmpq_mul_fmpz(part, costs + j, lp->vertex + j);
        fmpq_sub(value, value, part);
    }
    fmpq_div_fmpz(value, value, lp->vertex + lp->variable_count);
    fmpq_clear(part);
}

void lp_objective(const lp_t *lp, const fmpq *costs, fmpq_t value) {
    slong length = (slong)lp->variable_count + 1;
    fmpq_zero(value);
    if (costs)
        lp_evaluate(lp, costs, value);
    if (!lp->near_count)
        return;
    fmpq_t slacks;
    fmpq_init(slacks);
    _fmpz_vec_dot(fmpq_numref(slacks), lp->pull, lp->vertex, length);
    fmpz_neg(fmpq_denref(slacks), lp->vertex + lp->variable_count);
    fmpq_canonicalise(slacks);
    fmpq_add(value, value, slacks);
    fmpq_clear(slacks);
}

void lp_shadow_price(const lp_t *lp, const fmpq *coefficients, fmpq_t price) {
    size_t row = lp->row_count - 1, j = 0;
    fmpq_zero(price);
    for (size_t position = 0; position < lp->variable_count; position++) {
        if (lp->basis[position] != row)
            continue;
        while (fmpq_is_zero(coefficients + j))
            j++;
        fmpq_mul_fmpz(price, lp->rates + position, lp_cells(lp, row) + j);
        fmpq_div(price, price, coefficients + j);
    }
}

/* By complementary slackness, a point is optimal exactly when every row outside the basis stays on
 * its side, and the rows of the basis go slack along level edges only. */
size_t lp_keep_optimal(lp_t *lp) {
    size_t freedom = 0;
    fmpq_t slope;
    fmpq_init(slope);
    for (size_t position = 0; position < lp->variable_count; position++) {
        bool up = lp_slope(lp, (lp_edge_t){position, 1}, slope) && fmpq_is_zero(slope);
        bool down = lp_slope(lp, (lp_edge_t){position, -1}, slope) && fmpq_is_zero(slope);
        lp->rows[lp->basis[position]].kind = up == down ? LP_IDLE : up ? LP_AT_LEAST : LP_AT_MOST;
        lp->locked[position] = !up && !down;
        freedom += up || down;
    }
    fmpq_clear(slope);
    for (lp_row_t *row = lp->rows; lp->near_count && row < lp->rows + lp->row_count; row++)
        if (row->kind == LP_NEAR)
            row->kind = row->side > 0 ? LP_AT_LEAST : LP_AT_MOST;
    lp->near_count = 0;
    return freedom;
}

lp_effort_t lp_effort(const lp_t *lp) {
    return lp->effort;
}

/* A realignment or a multiprecision proposal follows the edge of each position, and a pivot follows
 * one as well as its perturbations. */
size_t lp_vertices_built(const lp_t *lp) {
    return lp->effort.proposals + 3 * lp->effort.exact_pivots +
           (lp->effort.realignments + lp->effort.multiprecision_proposals) * lp->variable_count;
}

void lp_limit_effort(lp_t *lp, size_t vertices) {
    lp->most_vertices = vertices;
}
