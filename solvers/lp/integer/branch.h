/* Branch and bound, depth first. Every node is an exact linear program, so what is cut off is
 * proved to hold nothing better. */
#pragma once

#include "solvers/lp/integer/split.h"

typedef enum {
    LP_BETTER, /* its optimum is a whole point, and has become the best */
    LP_TIED,   /* its bound equals the best */
    LP_PARENT, /* likewise, and it holds all the nodes that were reached since the last better one
                */
    LP_ROOT,   /* the search starts over, and will reach all ties again */
} lp_node_t;

typedef struct lp_branching lp_branching_t;
struct lp_branching {
    lp_t *lp;
    const fmpq *costs;
    fmpz_mat_struct *directions; /* see directions.h; replaced if they do not serve */
    double most_work;            /* as lp_effort() counts it */
    /* Rounds bounds up, which is right if the objective is whole at whole points. */
    bool rounds_up;
    bool has_best;
    fmpq best; /* the objective at the best whole point that is known */
    /* Called with the program solved for such a node. But for the root, it may narrow it. */
    void (*reach)(lp_branching_t *branching, lp_node_t node);
    void *context;
    lp_split_t *path; /* to the node in hand */
    size_t depth;
    size_t nodes; /* since the search last started over */
};

/* Searches for whole points that beat the best, and leaves the program at its own optimum.
 * LP_OPTIMAL means that there are no more, and LP_UNBOUNDED that the program has no optimum. */
lp_status_t lp_branch(lp_branching_t *branching);
