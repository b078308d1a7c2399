#include "solvers/lp/integer/optima.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/lp/exact/program.h"

enum {
    /* A question is sooner answered in one region than in many, if the search that found
     * them took fewer nodes than this for each. */
    NODES_PER_REGION = 8
};

/* Writes the first `count` variables at the vertex. False if they are not all whole. */
static bool read_whole_point(const lp_t *lp, slong count, fmpz *point) {
    const fmpz *denominator = lp->vertex + lp->variable_count;
    for (slong j = 0; j < count; j++) {
        if (!fmpz_divisible(lp->vertex + j, denominator))
            return false;
        fmpz_divexact(point + j, lp->vertex + j, denominator);
        fmpz_neg(point + j, point + j);
    }
    return true;
}

void lp_optima_keep_vertex(lp_optima_t *optima) {
    size_t count = (size_t)optima->count, had = optima->point_capacity;
    optima->points = memory_grow(optima->points, &optima->point_capacity, optima->point_count + 1,
                                 count * sizeof(fmpz));
    memset(optima->points + had * count, 0, (optima->point_capacity - had) * count * sizeof(fmpz));
    optima->point_count +=
        read_whole_point(optima->lp, optima->count, optima->points + optima->point_count * count);
}

static void keep_region(lp_optima_t *optima, const lp_split_t *path, size_t depth) {
    optima->regions = memory_grow(optima->regions, &optima->region_capacity,
                                  optima->region_count + 1, sizeof *optima->regions);
    lp_split_t *splits = memory_alloc(depth + 1, sizeof *splits);
    for (size_t i = 0; i < depth; i++) {
        splits[i] = path[i];
        fmpz_init_set(&splits[i].target, &path[i].target);
    }
    optima->regions[optima->region_count++] = (lp_region_t){.splits = splits, .count = depth};
}

static void forget_regions(lp_optima_t *optima) {
    for (size_t i = 0; i < optima->region_count; i++) {
        for (size_t k = 0; k < optima->regions[i].count; k++)
            fmpz_clear(&optima->regions[i].splits[k].target);
        free(optima->regions[i].splits);
    }
    optima->region_count = 0;
}

static bool same_split(const lp_split_t *a, const lp_split_t *b) {
    return a->direction == b->direction && a->kind == b->kind && fmpz_equal(&a->target, &b->target);
}

/* Into the deepest node that holds them all, which in the order of the search is the one that holds
 * the first and the last. That takes a constraint to say which of its points reach the best. */
static void merge_regions(lp_optima_t *optima) {
    lp_region_t last = optima->regions[--optima->region_count];
    const lp_region_t *first = optima->regions;
    size_t shared = 0;
    while (shared < FLINT_MIN(first->count, last.count) &&
           same_split(first->splits + shared, last.splits + shared))
        shared++;
    forget_regions(optima);
    while (last.count > shared)
        fmpz_clear(&last.splits[--last.count].target);
    optima->regions[optima->region_count++] = last;
}

static void keep_ties(lp_branching_t *branching, lp_node_t node) {
    lp_optima_t *optima = branching->context;
    if (node != LP_TIED)
        forget_regions(optima);
    if (node == LP_ROOT) {
        optima->point_count = 1; /* the one that gave the best */
        return;
    }
    if (node == LP_BETTER)
        optima->point_count = 0;
    fmpq_t objective;
    fmpq_init(objective);
    lp_objective(optima->lp, optima->costs, objective);
    bool on_best = fmpq_equal(objective, &branching->best);
    if (on_best)
        lp_optima_keep_vertex(optima);
    if (!on_best || lp_keep_optimal(optima->lp))
        keep_region(optima, branching->path, branching->depth);
    fmpq_clear(objective);
}

/* The first point, and the objective there: the program's own optimum, rounded. */
static void round_optimum(lp_optima_t *optima, fmpq_t objective) {
    lp_t *lp = optima->lp;
    fmpq_t value;
    fmpq_init(value);
    for (slong j = 0; j < optima->count; j++) {
        lp_value(lp, (size_t)j, value);
        fmpq_add(value, value, &(fmpq){1, 2});
        lp_split_t split = {.direction = j, .kind = LP_AT_LEAST};
        fmpz_fdiv_q(&split.target, fmpq_numref(value), fmpq_denref(value));
        lp_split_add(&split, lp, optima->directions);
        split.kind = LP_AT_MOST;
        lp_split_add(&split, lp, optima->directions);
        fmpz_clear(&split.target);
    }
    fmpq_clear(value);
    lp_minimize(lp, optima->costs);
    lp_objective(lp, optima->costs, objective);
    lp_optima_keep_vertex(optima);
    lp_return_to(lp, optima->root);
}

bool lp_optima_find(lp_optima_t *optima, lp_t *lp, const fmpq *costs, slong count,
                    double most_work) {
    lp_minimize(lp, costs);
    *optima = (lp_optima_t){.lp = lp,
                            .costs = costs,
                            .count = count,
                            .most_work = most_work,
                            .root = lp_mark(lp),
                            .held = memory_zeroed((size_t)count, sizeof(bool))};
    fmpz_mat_init(optima->directions, count, count);
    fmpz_mat_one(optima->directions);
    lp_branching_t branching = {.lp = lp,
                                .costs = costs,
                                .directions = optima->directions,
                                .most_work = most_work,
                                .rounds_up = !lp->near_count,
                                .has_best = true,
                                .best = {0, 1},
                                .reach = keep_ties,
                                .context = optima};
    round_optimum(optima, &branching.best);
    bool proved = lp_branch(&branching) == LP_OPTIMAL;
    if (branching.rounds_up && optima->region_count > (size_t)count &&
        NODES_PER_REGION * optima->region_count > branching.nodes)
        merge_regions(optima);
    *optima->best = branching.best;
    return proved;
}

void lp_optima_clear(lp_optima_t *optima) {
    forget_regions(optima);
    free(optima->regions);
    for (size_t i = 0; i < optima->point_capacity * (size_t)optima->count; i++)
        fmpz_clear(optima->points + i);
    free(optima->points);
    free(optima->held);
    fmpq_clear(optima->best);
    fmpz_mat_clear(optima->directions);
    lp_mark_free(optima->root);
}
