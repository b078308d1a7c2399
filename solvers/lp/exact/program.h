/* The state that the files of the linear programming solver share. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <flint/fmpq.h>
#include <flint/fmpz_vec.h>

#include "solvers/lp/exact/types.h"
#include "solvers/lp/exact/work.h"

/* A row's slack is row·x - target. */
typedef struct {
    double slack;  /* at the vertex, up to a common factor; its sign is exact. 0 if LP_IDLE */
    int32_t shift; /* the row was multiplied by about 2^shift to make it whole */
    uint8_t kind;  /* an lp_kind_t */
    int8_t side;   /* 0 in the basis; else the slack's sign, or either sign if the slack is 0 */
    int8_t perturbed_side; /* the way that pivots perturb the slack, to break ties */
    signed pulled : 2;     /* how many times it is in the program's `pull` */
    bool listed : 1;       /* on the shortlist of the floating-point search */
    bool misjudged : 1;    /* it was thought to be on the other side of this vertex */
    bool fractional : 1;   /* it came from lp_constrain() */
} lp_row_t;

/* The rows in floating point: how each changes along each axis, scaled to be near 1. */
typedef struct {
    size_t width; /* the variables, padded with zeros to a multiple of LP_LANES */
    size_t row_count, row_capacity;
    double *block, *cells; /* the cells start at the block's first cache line */
    double *norms;         /* each row's sum of absolute values */
    double *scales;        /* what each axis was multiplied by; NULL until chosen */
    fmpz *axes;            /* a direction for each, or NULL while they are the variables */
} lp_matrix_t;

/* An edge leaves the vertex by letting one row of the basis go slack. */
typedef struct {
    size_t position; /* in the basis */
    int way;         /* the sign that the slack takes; 0 for no edge */
} lp_edge_t;

/* The first rows are LP_IDLE, one `x = 0` for each variable. They are the first basis, and stay in
 * it for as long as nothing else pins their variable down. */
struct lp {
    size_t variable_count, row_count, row_capacity;
    size_t near_count; /* of LP_NEAR rows */
    fmpz *cells;       /* row by row: the coefficients, then the target */
    lp_row_t *rows;
    size_t *basis;   /* a row for each position */
    bool *locked;    /* positions whose row must stay in the basis */
    fmpz *vertex;    /* numerators, then minus their denominator, so cells·vertex is a slack */
    size_t measured; /* how many rows have their slack at this vertex */
    bool feasible;   /* whether every constraint is on its allowed side */
    fmpz *pull; /* the sum of the rows in the objective, each times its side, when last priced */
    /* How the objective changes with each position's slack, its own row aside: numerators, then
     * their denominator. */
    fmpz *rates;
    bool priced;     /* whether the rates are those of this basis and the costs in hand */
    size_t hopeless; /* a constraint that the last proposal saw no way to keep, or 0 */
    bool solved;     /* whether the basis comes from an earlier lp_minimize() */
    lp_matrix_t matrix;
    lp_effort_t effort;
    size_t most_vertices; /* see lp_limit_effort() */
    double most_work;     /* and lp_limit_work() */
};

static inline fmpz *lp_cells(const lp_t *lp, size_t row) {
    return lp->cells + row * (lp->variable_count + 1);
}

static inline void lp_charge(lp_t *lp, double work, size_t times) {
    lp->effort.work += work * (double)times;
}

static inline void lp_drop_rows(lp_t *lp, size_t kept) {
    for (size_t i = kept; i < lp->row_count; i++)
        if (lp->rows[i].pulled)
            _fmpz_vec_scalar_submul_si(lp->pull, lp_cells(lp, i), (slong)lp->variable_count + 1,
                                       lp->rows[i].pulled);
    for (fmpz *cell = lp_cells(lp, kept), *end = lp_cells(lp, lp->row_count); cell < end; cell++)
        fmpz_clear(cell);
    lp->row_count = kept;
    lp->measured = FLINT_MIN(lp->measured, kept);
    lp->matrix.row_count = FLINT_MIN(lp->matrix.row_count, kept);
}

/* The sign of slack that a constraint allows, or 0 for any other row. */
static inline int lp_allowed_side(int kind) {
    return (kind == LP_AT_LEAST) - (kind == LP_AT_MOST);
}

static inline bool lp_forbids(int kind, int side) {
    return lp_allowed_side(kind) * side < 0;
}

/* ---- basis.c ---- */

/* Solves basis × solution = right, or its transpose, in place if need be. A solution is numerators
 * and then their denominator. False, with nothing changed, if the basis is singular. */
bool lp_basis_solve(lp_t *lp, const fmpz *right, fmpz *solution);
void lp_basis_solve_transposed(lp_t *lp, const fmpz *right, fmpz *solution);

/* A new solution: the change in x that follows an edge for a slack of 1. */
fmpz *lp_basis_direction(lp_t *lp, lp_edge_t edge);

/* ---- vertex.c ---- */

/* Moves to the vertex of the basis, and sets every slack and side. False, with nothing changed, if
 * the basis is singular. */
bool lp_locate(lp_t *lp);
/* The same for a basis whose vertex is already in hand. */
void lp_take_sides(lp_t *lp);

/* A new vector of numerators and their denominator: the objective's gradient, with the rows outside
 * the basis on their sides. While the vertex is not feasible, the objective is the amount by which
 * it breaks the constraints. */
fmpz *lp_gradient(lp_t *lp, const fmpq *costs);
/* Sets the rates from it. */
void lp_price(lp_t *lp, const fmpq *costs);

/* Whether a row is broken and no edge leads towards it, which proves the program infeasible. It
 * overwrites the rates. */
bool lp_is_beyond_reach(lp_t *lp, size_t row);

/* The objective's slope along an edge, over the rates' denominator. False if a lock or a constraint
 * bars that edge. */
bool lp_slope(const lp_t *lp, lp_edge_t edge, fmpz_t slope);

/* ---- pivot.c ---- */

/* Fixes the perturbations by which the pivots that follow break ties. */
void lp_perturb(lp_t *lp);
slong lp_perturbation(const lp_t *lp, size_t row);

/* Follows a downhill edge to its lowest point. False if it has none. */
bool lp_pivot(lp_t *lp, lp_edge_t edge);
