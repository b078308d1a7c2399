#include "solvers/lp/integer/branch.h"

#include <stdint.h>
#include <stdlib.h>

#include <flint/fmpq_vec.h>

#include "base/memory.h"
#include "solvers/lp/exact/program.h"
#include "solvers/lp/integer/directions.h"
#include "solvers/lp/mark.h"

enum {
    /* Most searches end within this many nodes for each variable, whatever their directions. */
    TRIAL_NODES = 2,
    /* A dive may follow an endless edge for ever, so it is cut short at this many splits for each
     * variable. If any was, the search is repeated with twice as many. */
    FIRST_DEPTH = 6,
    /* Each time, whole points are also looked for this many bits further out. */
    STRETCH = 16,
    /* Each split on the way down keeps a copy of the rows, so memory grows with this squared. */
    LAST_DEPTH = 2500,
    /* The directions are found again once the gap has shrunk by this many bits. */
    SHRINKAGE = 1,
    /* A best that is far too high gives directions for the wrong region. So once a pass has taken
     * this many nodes for each variable, the search looks only this many bits nearer to the
     * optimum, and then twice as far each time that it finds nothing. */
    PATIENT_NODES = 40,
    PROBE = 6,
};

/* One search from the root. */
typedef struct {
    lp_branching_t *branching;
    lp_record_t *records;
    double *gains; /* of each split on the path */
    size_t most_nodes, most_depth;
    size_t most_deep_nodes; /* fewer, once it is too deep and other directions are waiting */
    slong stretch;          /* see directions.h */
    bool too_deep;
    fmpz_mat_t deep_directions; /* if so, as they look from the first node that was */
    bool is_later;              /* than the first, and then ... */
    fmpq stale_at;              /* ... a best below this ends it */
    bool has_horizon;
    fmpq horizon;       /* nodes with a greater objective are not split, ... */
    bool short_sighted; /* ... and whether there was one */
} pass_t;

static bool has_work(const lp_branching_t *branching) {
    return lp_effort(branching->lp).work <= branching->most_work;
}

/* How the bound from this objective compares with the best. */
static int compare_with_best(const lp_branching_t *branching, const fmpq_t objective) {
    if (!branching->has_best)
        return -1;
    fmpq_t bound;
    fmpq_init(bound);
    if (branching->rounds_up)
        fmpz_cdiv_q(fmpq_numref(bound), fmpq_numref(objective), fmpq_denref(objective));
    else
        fmpq_set(bound, objective);
    int comparison = fmpq_cmp(bound, &branching->best);
    fmpq_clear(bound);
    return comparison;
}

static bool explore(pass_t *pass, const fmpq_t objective);

static bool explore_side(pass_t *pass, const lp_split_t *split, const fmpq_t parent) {
    lp_branching_t *branching = pass->branching;
    if (!has_work(branching) || branching->nodes == pass->most_nodes)
        return false;
    if (pass->too_deep && branching->nodes >= pass->most_deep_nodes) {
        pass->most_deep_nodes *= 2;
        return false;
    }
    branching->nodes++;
    lp_split_add(split, branching->lp, branching->directions);
    lp_charge(branching->lp, LP_WORK_SPLIT, branching->depth);
    if (lp_minimize(branching->lp, branching->costs) == LP_INFEASIBLE)
        return true;
    fmpq_t objective, gain;
    fmpq_init(objective);
    fmpq_init(gain);
    lp_objective(branching->lp, branching->costs, objective);
    fmpq_sub(gain, objective, parent);
    pass->gains[branching->depth - 1] = fmpq_get_d(gain);
    lp_split_record(split, fmpq_get_d(gain), pass->records);
    bool going = explore(pass, objective);
    fmpq_clear(objective);
    fmpq_clear(gain);
    return going;
}

static bool explore_sides(pass_t *pass, lp_split_t *split, const fmpq_t objective) {
    lp_branching_t *branching = pass->branching;
    lp_mark_t *mark = lp_mark(branching->lp);
    bool going = true, settled = false;
    branching->depth++;
    for (int side = 0; side < 2 && going && !settled; side++) {
        going = explore_side(pass, split, objective);
        lp_return_to(branching->lp, mark);
        lp_split_take_other_side(split);
        settled = compare_with_best(branching, objective) == 0;
    }
    branching->depth--;
    if (settled)
        branching->reach(branching, LP_PARENT);
    lp_mark_free(mark);
    return going;
}

/* How far above this objective a node can be, and still be split. */
static void measure_gap(const pass_t *pass, const fmpq_t objective, fmpq *gap) {
    const lp_branching_t *branching = pass->branching;
    if (!branching->has_best) {
        fmpq_one(gap);
        return;
    }
    fmpq_sub_si(gap, &branching->best, branching->rounds_up);
    if (pass->has_horizon && fmpq_cmp(&pass->horizon, gap) < 0)
        fmpq_set(gap, &pass->horizon);
    fmpq_sub(gap, gap, objective);
    if (fmpq_sgn(gap) < 0)
        fmpq_zero(gap);
}

/* A long dive shows that the region reaches further than it seemed to from the root. Or the
 * first splits have used up most of the gap, and what they leave has another shape. */
static void cut_dive(pass_t *pass, const fmpq_t objective) {
    lp_branching_t *branching = pass->branching;
    if (pass->too_deep)
        return;
    pass->too_deep = true;
    fmpq_t gap;
    fmpq_init(gap);
    measure_gap(pass, objective, gap);
    size_t row_count = branching->lp->row_count;
    double gained = 0;
    for (size_t i = branching->depth; i-- > 0 && (gained += pass->gains[i]) <= fmpq_get_d(gap);)
        row_count--;
    lp_find_directions(branching->lp, row_count, branching->costs, gap, pass->stretch,
                       pass->deep_directions);
    pass->stretch += STRETCH;
    fmpq_clear(gap);
}

/* Below a node whose program is solved. Returns false to end the pass. */
static bool explore(pass_t *pass, const fmpq_t objective) {
    lp_branching_t *branching = pass->branching;
    int comparison = compare_with_best(branching, objective);
    if (comparison == 0)
        branching->reach(branching, LP_TIED);
    if (comparison >= 0)
        return true;
    lp_split_t *split = branching->path + branching->depth;
    if (!lp_split_choose(split, branching->lp, branching->directions, pass->records)) {
        branching->has_best = true;
        fmpq_set(&branching->best, objective);
        branching->reach(branching, LP_BETTER);
        return !pass->is_later || fmpq_cmp(objective, &pass->stale_at) >= 0;
    }
    if (pass->has_horizon && fmpq_cmp(objective, &pass->horizon) > 0) {
        pass->short_sighted = true;
        return true;
    }
    if (branching->depth < pass->most_depth)
        return explore_sides(pass, split, objective);
    cut_dive(pass, objective);
    return true;
}

/* Returns whether it saw the whole tree. */
static bool run_pass(pass_t *pass, const fmpq_t objective) {
    lp_branching_t *branching = pass->branching;
    size_t depth = pass->most_depth;
    pass->too_deep = pass->short_sighted = false;
    pass->records =
        memory_zeroed(2 * (size_t)fmpz_mat_nrows(branching->directions), sizeof *pass->records);
    branching->path = memory_zeroed(depth + 1, sizeof *branching->path);
    pass->gains = memory_zeroed(depth + 1, sizeof *pass->gains);
    branching->nodes = 0;
    branching->reach(branching, LP_ROOT);
    bool ended = explore(pass, objective);
    if (ended && pass->too_deep)
        pass->most_depth *= 2;
    for (size_t i = 0; i <= depth; i++)
        fmpz_clear(&branching->path[i].target);
    free(branching->path);
    free(pass->records);
    free(pass->gains);
    return ended && !pass->too_deep;
}

/* Sets the horizon at the gap times 2^bits. */
static void move_horizon(pass_t *pass, const fmpq_t objective, int bits) {
    fmpq *gap = _fmpq_vec_init(1);
    measure_gap(pass, objective, gap);
    (bits < 0 ? fmpq_div_2exp : fmpq_mul_2exp)(gap, gap, (ulong)abs(bits));
    fmpq_add(&pass->horizon, objective, gap);
    pass->has_horizon = !fmpq_is_zero(gap);
    _fmpq_vec_clear(gap, 1);
}

/* After a pass that proved nothing, with the program back at the root. */
static void plan_next_pass(pass_t *pass, const fmpq_t objective, bool saw_whole_tree) {
    lp_branching_t *branching = pass->branching;
    bool probes = pass->is_later && branching->nodes == pass->most_nodes;
    if (probes || saw_whole_tree)
        move_horizon(pass, objective, probes ? -PROBE : 1);
    if (probes || !branching->has_best)
        pass->most_nodes = SIZE_MAX;
    else if (!pass->is_later)
        pass->most_nodes = PATIENT_NODES * (size_t)fmpz_mat_nrows(branching->directions);
    pass->is_later = true;

    fmpq *gap = &pass->stale_at;
    measure_gap(pass, objective, gap);
    if (pass->too_deep && !probes)
        fmpz_mat_set(branching->directions, pass->deep_directions);
    else
        lp_find_directions(branching->lp, branching->lp->row_count, branching->costs, gap,
                           pass->stretch, branching->directions);
    fmpq_div_2exp(gap, gap, SHRINKAGE);
    fmpq_add(gap, gap, objective);
    fmpq_add_si(&pass->stale_at, gap, branching->rounds_up);
}

lp_status_t lp_branch(lp_branching_t *branching) {
    lp_t *lp = branching->lp;
    lp_status_t status = lp_minimize(lp, branching->costs);
    if (status != LP_OPTIMAL)
        return status == LP_INFEASIBLE ? LP_OPTIMAL : status;
    size_t count = (size_t)fmpz_mat_nrows(branching->directions);
    pass_t pass = {branching,
                   .most_nodes = TRIAL_NODES * count,
                   .most_depth = FIRST_DEPTH * count,
                   .most_deep_nodes = PATIENT_NODES * count,
                   .stale_at = {0, 1},
                   .horizon = {0, 1}};
    fmpz_mat_init(pass.deep_directions, (slong)count, (slong)count);
    lp_mark_t *root = lp_mark(lp);
    fmpq_t objective;
    fmpq_init(objective);
    lp_objective(lp, branching->costs, objective);
    for (;;) {
        bool saw_whole_tree = run_pass(&pass, objective);
        lp_return_to(lp, root);
        /* What lies beyond the horizon is worse than a best that does not. */
        bool proved = saw_whole_tree &&
                      (!pass.short_sighted || fmpq_cmp(&branching->best, &pass.horizon) <= 0);
        status = proved ? LP_OPTIMAL : LP_GAVE_UP;
        if (proved || !has_work(branching) || pass.most_depth > LAST_DEPTH)
            break;
        plan_next_pass(&pass, objective, saw_whole_tree);
    }
    fmpq_clear(objective);
    fmpq_clear(&pass.stale_at);
    fmpq_clear(&pass.horizon);
    fmpz_mat_clear(pass.deep_directions);
    lp_mark_free(root);
    return status;
}
