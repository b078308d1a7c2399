#include "solvers/lp/integer/extremes.h"

#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"
#include "solvers/lp/exact/program.h"

static fmpz *point_at(const lp_optima_t *optima, size_t index) {
    return optima->points + (slong)index * optima->count;
}

static void add_bound(lp_t *lp, slong variable, lp_kind_t kind, const fmpz_t bound) {
    fmpz *cells = lp_add_row(lp, kind);
    fmpz_one(cells + variable);
    fmpz_set(cells + lp->variable_count, bound);
}

/* Makes the program describe the points of a region that reach the best, within the holds. With
 * LP_NEAR rows no constraint can say that, but then they are the region's own optima. */
static void enter_region(lp_optima_t *optima, const lp_region_t *region) {
    lp_t *lp = optima->lp;
    lp_return_to(lp, optima->root);
    for (size_t i = 0; i < region->count; i++)
        lp_split_add(region->splits + i, lp, optima->directions);
    if (lp->near_count || !optima->costs) {
        lp_minimize(lp, optima->costs);
        lp_keep_optimal(lp);
    } else {
        lp_constrain(lp, optima->costs, LP_AT_MOST, optima->best);
    }
    for (slong j = 0; j < optima->count; j++) {
        if (optima->held[j]) {
            add_bound(lp, j, LP_AT_LEAST, optima->points + j);
            add_bound(lp, j, LP_AT_MOST, optima->points + j);
        }
    }
}

static void keep_better(lp_branching_t *branching, lp_node_t node) {
    if (node == LP_BETTER)
        lp_optima_keep_vertex(branching->context);
}

static lp_branching_t plan_search(lp_optima_t *optima, const fmpq *costs) {
    return (lp_branching_t){.lp = optima->lp,
                            .costs = costs,
                            .most_work = optima->most_work,
                            .rounds_up = true,
                            .best = {0, 1},
                            .reach = keep_better,
                            .context = optima};
}

/* The regions are described in the optima's directions, so a search gets a copy to replace. */
static lp_status_t run_search(const lp_optima_t *optima, lp_branching_t *branching) {
    fmpz_mat_t directions;
    fmpz_mat_init_set(directions, optima->directions);
    branching->directions = directions;
    lp_status_t status = lp_branch(branching);
    branching->directions = NULL;
    fmpz_mat_clear(directions);
    return status;
}

/* Finds out once whether the region in hand has any whole point. False if it gives up. */
static bool search_for_any(lp_optima_t *optima, lp_region_t *region) {
    if (!region->searched) {
        lp_branching_t any = plan_search(optima, NULL);
        region->searched = run_search(optima, &any) == LP_OPTIMAL;
        region->empty = region->searched && !any.has_best;
    }
    return region->searched;
}

/* An endless edge of a region that has a whole point leads through others for ever. */
static lp_status_t search_region(lp_optima_t *optima, lp_region_t *region, const fmpz *floor,
                                 lp_branching_t *branching) {
    if (region->empty)
        return LP_OPTIMAL;
    enter_region(optima, region);
    if (lp_effort(optima->lp).work > optima->most_work || !search_for_any(optima, region))
        return LP_GAVE_UP;
    if (region->empty)
        return LP_OPTIMAL;
    if (floor)
        lp_constrain(optima->lp, branching->costs, LP_AT_LEAST, &(fmpq){*floor, 1});
    return run_search(optima, branching);
}

static void search_points(const lp_optima_t *optima, const fmpz *form, const fmpz *floor,
                          lp_branching_t *branching) {
    fmpz_t value;
    fmpz_init(value);
    for (size_t i = 0; i < optima->point_count; i++) {
        _fmpz_vec_dot(value, form, point_at(optima, i), optima->count);
        if ((floor && fmpz_cmp(value, floor) < 0) ||
            (branching->has_best && fmpz_cmp(value, fmpq_numref(&branching->best)) >= 0))
            continue;
        branching->has_best = true;
        fmpz_set(fmpq_numref(&branching->best), value);
    }
    lp_charge(optima->lp, LP_WORK_POINT, optima->point_count * (size_t)optima->count);
    fmpz_clear(value);
}

/* The least of a whole form, among the optima where it is not below `floor`, if that is given. */
static lp_status_t find_least(lp_optima_t *optima, const fmpz *form, const fmpz *floor,
                              fmpz_t least) {
    slong length = (slong)optima->lp->variable_count;
    fmpq *costs = _fmpq_vec_init(length);
    _fmpq_vec_set_fmpz_vec(costs, form, optima->count);
    lp_branching_t branching = plan_search(optima, costs);
    search_points(optima, form, floor, &branching);
    lp_status_t status = LP_OPTIMAL;
    for (size_t i = 0; i < optima->region_count && status == LP_OPTIMAL; i++) {
        if (floor && branching.has_best && fmpz_equal(fmpq_numref(&branching.best), floor))
            break;
        status = search_region(optima, optima->regions + i, floor, &branching);
    }
    fmpz_set(least, fmpq_numref(&branching.best));
    fmpq_clear(&branching.best);
    _fmpq_vec_clear(costs, length);
    return status == LP_OPTIMAL && !branching.has_best ? LP_INFEASIBLE : status;
}

lp_status_t lp_optima_least(lp_optima_t *optima, const fmpq *form, fmpq_t least) {
    slong count = optima->count;
    fmpz *whole = _fmpz_vec_init(count + 3);
    fmpz *denominator = whole + count, *content = denominator + 1, *found = content + 1;
    _fmpq_vec_get_fmpz_vec_fmpz(whole, denominator, form, count);
    /* With no common factor, rounding a bound up gains the most. */
    _fmpz_vec_content(content, whole, count);
    lp_status_t status = LP_OPTIMAL;
    if (!fmpz_is_zero(content)) {
        _fmpz_vec_scalar_divexact_fmpz(whole, whole, count, content);
        status = find_least(optima, whole, NULL, found);
    }
    fmpz_mul(found, found, content);
    fmpq_set_fmpz_frac(least, found, denominator);
    _fmpz_vec_clear(whole, count + 3);
    return status;
}

static void hold(lp_optima_t *optima, slong variable, const fmpz_t value) {
    size_t kept = 0;
    for (size_t i = 0; i < optima->point_count; i++)
        if (fmpz_equal(point_at(optima, i) + variable, value))
            _fmpz_vec_swap(point_at(optima, kept++), point_at(optima, i), optima->count);
    optima->point_count = kept;
    optima->held[variable] = true;
    for (size_t i = 0; i < optima->region_count; i++)
        optima->regions[i].searched = false;
}

bool lp_optima_approach(lp_optima_t *optima, slong variable, const fmpz_t aim) {
    slong count = optima->count;
    fmpz *form = _fmpz_vec_init(count + 4);
    fmpz *floor = form + count, *found = floor + 1, *nearest = found + 1, *miss = nearest + 1;
    bool has_nearest = false;
    lp_status_t status = LP_OPTIMAL;
    for (int way = -1; way <= 1 && status != LP_GAVE_UP; way += 2) {
        if (has_nearest && fmpz_is_zero(miss))
            break;
        fmpz_set_si(form + variable, way);
        fmpz_mul_si(floor, aim, way);
        status = find_least(optima, form, floor, found);
        fmpz_sub(floor, found, floor);
        if (status == LP_OPTIMAL && (!has_nearest || fmpz_cmp(floor, miss) < 0)) {
            has_nearest = true;
            fmpz_set(miss, floor);
            fmpz_mul_si(nearest, found, way);
        }
    }
    if (status != LP_GAVE_UP)
        hold(optima, variable, nearest);
    _fmpz_vec_clear(form, count + 4);
    return status != LP_GAVE_UP;
}
