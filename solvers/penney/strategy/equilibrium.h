/* An unbeatable mix, for when both players choose unseen.
 *
 * The game is symmetric and zero-sum, so its value is 0, and a mix is unbeatable if no pattern
 * gains against it. Those are linear constraints on the shares, which the exact LP solver meets.
 *
 * Swapping equally likely letters turns one unbeatable mix into another, and the average of those
 * is unbeatable too. So patterns that differ only by such swaps form a family with one variable and
 * one constraint. That shrinks the program, and rids it of ties that would stall the simplex
 * method.
 *
 * Most mixes use few families, so the program is solved for a small pool, and those that gain
 * against its mix join the pool, until none does. Every cell has its own denominator, which makes
 * exact rows very long. So that is done first with the gains rounded to 60 bits, and then again
 * exactly, from the families that the first mix uses. If the second would take too long, the first
 * mix stands. No pattern gains 2^-60 against it, far less than printing its shares in 15 digits
 * gives away. */
#pragma once

#include <flint/fmpq_vec.h>

#include "solvers/penney/strategy/table.h"

/* Whether a table that is only planned is already known to get no mix. */
bool penney_mix_is_hopeless(const penney_table_t *table);

/* A share for each pattern of a solved table. Release with _fmpq_vec_clear(). The size of the mix
 * cannot be foreseen: NULL if it grows too costly, as it can when chances differ by very little.
 * `rounded` tells whether it is the first mix. */
fmpq *penney_equilibrium(const penney_table_t *table, bool *rounded);
