/* lp_minimize(): which guide to ask for a basis, and when to go on by exact pivots. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/lp/guide/float_matrix.h"
#include "solvers/lp/guide/propose.h"
#include "solvers/lp/lp.h"

enum {
    /* After this many proposals exact pivots go on alone, which makes sure of an end. */
    MAX_ATTEMPTS = 8,
    /* The first attempts are expected to leave detail that the next will mend, so a broken
     * constraint among them is not worth an exact pivot. */
    ROUGH_ATTEMPTS = 2,
    /* Each time this many have failed, axes that look alike are the likely fault. New ones are
     * dear, fill in zeros and serve later costs as well, so they are drawn only so often. */
    PLAIN_ATTEMPTS = 2,
    MAX_REALIGNMENTS = 2,
    /* Doubles get this many attempts, or fewer if they have failed the program before. The rest
     * are in multiprecision, with twice the bits each time, up to a limit. */
    DOUBLE_ATTEMPTS = 6,
    MULTIPRECISION_BITS = 256,
    MOST_DOUBLINGS = 4,
    /* Multiprecision takes longer to mend more broken constraints than to go back to none. */
    MAX_BREACHES = 4,
    MAX_TIES_PER_VARIABLE = 4,
    /* A program is tall when it has more rows than this. GLPK's sparse matrices then cost several
     * times what dense pivots on a shortlist do. */
    TALL_ROWS = 64,
    TALL_ROWS_PER_VARIABLE = 4,
};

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

/* Multiprecision is slow to cross many LP_NEAR rows, so it should start close to the optimum, as it
 * does after an earlier one. */
static int attempts_for_doubles(const lp_t *lp) {
    if (!lp->effort.multiprecision_proposals)
        return DOUBLE_ATTEMPTS;
    return lp->near_count > lp->variable_count && !lp->solved ? ROUGH_ATTEMPTS : 1;
}

/* It meets LP_NEAR rows that tie one at a time, where an exact pivot passes them all. Among twins,
 * or while a constraint is broken, all of them are as bad as tied. */
static bool suits_multiprecision(const lp_t *lp) {
    bool all_tie = lp->effort.realignments || !lp->feasible;
    size_t ties = 0;
    for (const lp_row_t *row = lp->rows; row < lp->rows + lp->row_count; row++)
        ties += row->kind == LP_NEAR && (row->slack == 0 || all_tie);
    return ties <= MAX_TIES_PER_VARIABLE * lp->variable_count;
}

static bool ask_guide(lp_t *lp, const fmpq *costs, int attempt, lp_edge_t *endless) {
    bool affordable = lp_vertices_built(lp) + lp->variable_count < lp->most_vertices;
    int doublings = attempt - attempts_for_doubles(lp);
    if (doublings >= 0 && affordable && suits_multiprecision(lp))
        return lp_propose_by_multiprecision(
            lp, costs, MULTIPRECISION_BITS << FLINT_MIN(doublings, MOST_DOUBLINGS), endless);
    bool tall = lp->row_count > TALL_ROWS + TALL_ROWS_PER_VARIABLE * lp->variable_count;
    bool for_glpk = !tall && !lp->solved && !attempt;
    if (attempt && attempt % PLAIN_ATTEMPTS == 0 && lp->effort.realignments < MAX_REALIGNMENTS &&
        affordable && lp_matrix_has_twins(lp))
        lp_matrix_realign(lp);
    return (for_glpk && lp_propose_by_glpk(lp, costs)) ||
           lp_propose_by_sifting(lp, costs, attempt, endless);
}

/* Lets floating point move the basis. Returns whether it did, even if only to be sent back. */
static bool propose(lp_t *lp, const fmpq *costs, int attempt, lp_edge_t *endless) {
    size_t size = lp->variable_count * sizeof *lp->basis;
    size_t *before = memcpy(memory_alloc(size, 1), lp->basis, size);
    bool wary =
        lp->feasible && lp->effort.multiprecision_proposals && lp->near_count <= lp->variable_count;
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
    fmpz_t slope, least;
    fmpz_init(slope);
    fmpz_init(least);
    for (size_t position = 0; position < lp->variable_count; position++) {
        lp_edge_t edge = {position, fmpz_sgn(lp->rates + position) < 0 ? 1 : -1};
        if (!lp_slope(lp, edge, slope) || fmpz_sgn(slope) >= 0)
            continue;
        if (position == favoured.position && edge.way == favoured.way) {
            best = edge;
            break;
        }
        fmpz_mul_2exp(slope, slope, (ulong)lp->rows[lp->basis[position]].shift);
        if (fmpz_cmp(slope, least) < 0) {
            fmpz_swap(slope, least);
            best = edge;
        }
    }
    fmpz_clear(slope);
    fmpz_clear(least);
    return best;
}

/* Proposals alternate with exact pivots for as long as they last. */
static lp_status_t search(lp_t *lp, const fmpq *costs) {
    for (int attempt = 0;; attempt += attempt <= MAX_ATTEMPTS) {
        if (lp_vertices_built(lp) >= lp->most_vertices || lp->effort.work > lp->most_work)
            return LP_GAVE_UP;
        lp_edge_t endless = {0};
        lp->hopeless = 0;
        bool had_multiprecision = lp->effort.multiprecision_proposals;
        /* Whether a guide that does not move has had all the help that there is. */
        bool informed = (lp->priced || lp->near_count || !lp->feasible) &&
                        !(had_multiprecision && attempt < attempts_for_doubles(lp));
        bool moved = attempt < MAX_ATTEMPTS && propose(lp, costs, attempt, &endless);
        if (lp->effort.multiprecision_proposals && !had_multiprecision)
            attempt = attempts_for_doubles(lp); /* so that it has all its doublings ahead */
        if (lp->hopeless && lp_is_beyond_reach(lp, lp->hopeless))
            return LP_INFEASIBLE;
        /* New perturbations must not inherit a breach that only the old ones made. */
        bool new_perturbations = attempt <= MAX_ATTEMPTS;
        if (new_perturbations && !lp->feasible) {
            forget_breaches(lp);
            lp_take_sides(lp);
        }
        bool retry = attempt < MAX_ATTEMPTS && (moved || !informed) && !endless.way;
        if (retry && !lp->feasible && attempt < ROUGH_ATTEMPTS)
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
