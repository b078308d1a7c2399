/* Exact linear programming, for dense programs of up to a few hundred variables and any number of
 * rows:
 *
 *     minimize  costs·x + the sum of |row·x - target| over the LP_NEAR rows
 *     where     row·x >= target for each LP_AT_LEAST row, and <= for each LP_AT_MOST row.
 *
 * Variables have either sign; a bound is a row like any other.
 *
 * A basis is as many independent rows as there are variables, and its vertex is the point that
 * meets all their targets. Floating point proposes a basis: GLPK does for a small or squarish
 * program (glpk.c), and a dense simplex method on a shortlist of rows does for a tall one (sift.c).
 * The vertex is then rebuilt in integers (vertex.c). It is optimal if it breaks no row and no edge
 * from it leads downhill. If that check fails, the search goes on, with hundreds of bits
 * (multiprecision.c) and in the end by exact pivots alone (pivot.c). So rounding can cost time, but
 * cannot change a result. For whole variables, see integer/optima.h. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <flint/fmpq.h>

#include "solvers/lp/exact/types.h"

typedef enum {
    LP_OPTIMAL,
    LP_INFEASIBLE,
    LP_UNBOUNDED,
    LP_GAVE_UP, /* only after lp_limit_effort() or lp_limit_work() */
} lp_status_t;

/* At least one variable. `expected_rows` only saves growing. */
lp_t *lp_new(size_t variable_count, size_t expected_rows);
void lp_free(lp_t *lp);

/* Adds an LP_AT_LEAST or LP_AT_MOST row, from a coefficient for each variable. An equation is one
 * of each. */
void lp_constrain(lp_t *lp, const fmpq *coefficients, lp_kind_t kind, const fmpq_t target);

/* Gives the last row, which was added with these coefficients, another kind and target. */
void lp_reconstrain(lp_t *lp, const fmpq *coefficients, lp_kind_t kind, const fmpq_t target);

/* Adds a row of integers, and returns its zeroed cells to be filled before the next call: a
 * coefficient for each variable, then the target. */
fmpz *lp_add_row(lp_t *lp, lp_kind_t kind);

/* `costs` has one for each variable, or is NULL for none. Call it again with other costs or more
 * rows, and it starts from where it stopped. */
lp_status_t lp_minimize(lp_t *lp, const fmpq *costs);

/* The rest apply after LP_OPTIMAL. */

void lp_value(const lp_t *lp, size_t variable, fmpq_t value);
/* costs·x, for any costs. */
void lp_evaluate(const lp_t *lp, const fmpq *costs, fmpq_t value);

/* What was minimized, given the same costs. */
void lp_objective(const lp_t *lp, const fmpq *costs, fmpq_t value);
/* A slope of that minimum against the target of the last row, which has these coefficients. */
void lp_shadow_price(const lp_t *lp, const fmpq *coefficients, fmpq_t price);

/* Narrows the program to its optimal points, and forgets what was minimized: LP_NEAR rows become
 * constraints. Returns a bound on the dimension of what is left, so 0 proves a single point. */
size_t lp_keep_optimal(lp_t *lp);

lp_effort_t lp_effort(const lp_t *lp);

/* The same in one figure: about how many vertices were rebuilt in integers. */
size_t lp_vertices_built(const lp_t *lp);
/* Makes lp_minimize() give up once that figure has reached `vertices`. */
void lp_limit_effort(lp_t *lp, size_t vertices);
/* Likewise after this much more of the effort's `work`. */
void lp_limit_work(lp_t *lp, double work);
