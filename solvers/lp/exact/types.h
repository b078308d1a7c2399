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

/* How the answers so far were reached, for tests and benchmarks. */
typedef struct {
    size_t proposals, multiprecision_proposals, realignments, float_pivots, exact_pivots;
} lp_effort_t;
