/* An unbeatable mix, for when both players choose unseen.
 *
 * The game is symmetric and zero-sum, so its value is 0, and a mix is unbeatable if no pattern
 * gains against it. Those are linear constraints on the shares, which the exact LP solver meets. */
#pragma once

#include "solvers/penney/table.h"

/* A share for each pattern of a solved table. Release with _fmpq_vec_clear(). */
fmpq *penney_equilibrium(const penney_table_t *table);
