/* The searches that guide the exact solver. Nothing that they say is believed until it is proved.
 */
#pragma once

#include "solvers/lp/exact/program.h"

/* These propose a basis and sides, which may be wrong or singular, or return false. */
bool lp_propose_by_glpk(lp_t *lp, const fmpq *costs);

/* `attempt` counts the earlier proposals for these costs. `endless` gets an edge that seems so. */
bool lp_propose_by_sifting(lp_t *lp, const fmpq *costs, int attempt, lp_edge_t *endless);

/* Rounds to `bits`, a multiple of 64. */
bool lp_propose_by_multiprecision(lp_t *lp, const fmpq *costs, slong bits, lp_edge_t *endless);
