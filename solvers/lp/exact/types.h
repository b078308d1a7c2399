/* What callers of lp.h share with its insides. */
#pragma once

#include <stddef.h>

typedef struct lp lp_t;

typedef enum {
    LP_AT_LEAST,
    LP_AT_MOST,
    LP_NEAR,
    LP_IDLE, /* asks for nothing */
} lp_kind_t;

/* How the answers so far were reached. */
typedef struct {
    size_t proposals, glpk_proposals, multiprecision_proposals, realignments;
    size_t float_pivots, exact_pivots;
    double work; /* about how many microseconds it all takes a busy core; counted, not timed */
    double lasting_work; /* the part that went into new axes, which serve all later costs */
} lp_effort_t;
