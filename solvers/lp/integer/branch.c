#include "solvers/lp/integer/branch.h"

#include <stdint.h>
#include <stdlib.h>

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
    /* Each split on the way down keeps a copy of the rows, so memory grows with this squared. */
    LAST_DEPTH = 2500,
    /* The directions are found again once the gap has shrunk by this many bits. */
    SHRINKAGE = 3,
};

/* One search from the root. */
typedef struct {
    lp_branching_t *branching;
    lp_record_t *records;
    size_t nodes_left, most_depth;
    bool too_deep;
    fmpz_mat_t deep_directions; /* if so, as they look from the first node that was */
    const fmpq *stale_at;       /* a best below this ends the pass; or NULL */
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
    if (!has_work(branching) || !pass->nodes_left--)
        return false;
    lp_split_add(split, branching->lp, branching->directions);
    lp_charge(branching->lp, LP_WORK_SPLIT, branching->depth);
    if (lp_minimize(branching->lp, branching->costs) == LP_INFEASIBLE)
        return true;
    fmpq_t objective, gain;
    fmpq_init(objective);
    fmpq_init(gain);
    lp_objective(branching->lp, branching->costs, objective);
    fmpq_sub(gain, objective, parent);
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

static void measure_gap(const lp_branching_t *branching, const fmpq_t objective, fmpq_t gap) {
    fmpq_one(gap);
    if (branching->has_best)
        fmpq_sub(gap, &branching->best, objective);
}

/* A long dive shows that the region reaches further than it seemed to from the root. */
static void cut_dive(pass_t *pass, const fmpq_t objective) {
    lp_branching_t *branching = pass->branching;
    if (pass->too_deep)
        return;
    pass->too_deep = true;
    fmpq_t gap;
    fmpq_init(gap);
    measure_gap(branching, objective, gap);
    lp_find_directions(branching->lp, branching->lp->row_count - branching->depth, branching->costs,
                       gap, pass->deep_directions);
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
        return !pass->stale_at || fmpq_cmp(objective, pass->stale_at) >= 0;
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
    pass->too_deep = false;
    pass->records =
        memory_zeroed(2 * (size_t)fmpz_mat_nrows(branching->directions), sizeof *pass->records);
    branching->path = memory_zeroed(depth + 1, sizeof *branching->path);
    branching->reach(branching, LP_ROOT);
    bool ended = explore(pass, objective);
    if (ended && pass->too_deep)
        pass->most_depth *= 2;
    for (size_t i = 0; i <= depth; i++)
        fmpz_clear(&branching->path[i].target);
    free(branching->path);
    free(pass->records);
    return ended && !pass->too_deep;
}

lp_status_t lp_branch(lp_branching_t *branching) {
    lp_t *lp = branching->lp;
    lp_status_t status = lp_minimize(lp, branching->costs);
    if (status != LP_OPTIMAL)
        return status == LP_INFEASIBLE ? LP_OPTIMAL : status;
    size_t count = (size_t)fmpz_mat_nrows(branching->directions);
    pass_t pass = {branching, .nodes_left = TRIAL_NODES * count, .most_depth = FIRST_DEPTH * count};
    fmpz_mat_init(pass.deep_directions, (slong)count, (slong)count);
    lp_mark_t *root = lp_mark(lp);
    fmpq_t objective, gap;
    fmpq_init(objective);
    fmpq_init(gap);
    lp_objective(lp, branching->costs, objective);
    for (;;) {
        bool complete = run_pass(&pass, objective);
        lp_return_to(lp, root);
        status = complete ? LP_OPTIMAL : LP_GAVE_UP;
        if (complete || !has_work(branching) || pass.most_depth > LAST_DEPTH)
            break;
        measure_gap(branching, objective, gap);
        if (pass.too_deep)
            fmpz_mat_set(branching->directions, pass.deep_directions);
        else
            lp_find_directions(lp, lp->row_count, branching->costs, gap, branching->directions);
        fmpq_div_2exp(gap, gap, SHRINKAGE);
        fmpq_add(gap, gap, objective);
        pass.stale_at = gap;
        pass.nodes_left = SIZE_MAX;
    }
    fmpq_clear(objective);
    fmpq_clear(gap);
    fmpz_mat_clear(pass.deep_directions);
    lp_mark_free(root);
    return status;
}
