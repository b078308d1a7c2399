/* Linear programming by trying every vertex: slow, and sharing nothing with the real solver. */
#pragma once

#include <flint/fmpq_mat.h>

#include "solvers/lp/lp.h"

enum {
    PLAIN_LP_MAX_VARIABLES = 5,
    PLAIN_LP_MAX_ROWS = 40,
};

typedef struct {
    slong variable_count, row_count;
    fmpq_mat_t cells; /* each row's coefficients, then its target */
    lp_kind_t kinds[PLAIN_LP_MAX_ROWS];
} plain_lp_t;

void plain_lp_init(plain_lp_t *lp, slong variable_count);
void plain_lp_clear(plain_lp_t *lp);
/* Returns the new row's zeroed cells. */
fmpq *plain_lp_add_row(plain_lp_t *lp, lp_kind_t kind);

/* The objective at a point. False if the point breaks a constraint. */
bool plain_lp_objective(const plain_lp_t *lp, const fmpq *costs, const fmpq *point, fmpq_t value);

typedef struct {
    const fmpq *form; /* a coefficient for each variable */
    bool has_min, has_max;
    fmpq_t min, max;
} plain_span_t;

void plain_span_init(plain_span_t *span, const fmpq *form);
void plain_span_clear(plain_span_t *span);

/* The least objective, and the span of each form over all the points that reach it. */
lp_status_t plain_lp_minimize(const plain_lp_t *lp, const fmpq *costs, fmpq_t least,
                              plain_span_t *spans, size_t span_count);
