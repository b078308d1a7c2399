/* Quantiles of an endless game's duration: the first toss by which it is over with a given chance.
 *
 * The chance of being in each state is followed toss by toss in 127-bit fixed point, always rounded
 * down. Rounding loses a known amount at most, so the chance that the game is still on lies between
 * two integers. Only where the chance asked for lies between them too, as when it is met exactly,
 * are the tosses counted again in full. */
#pragma once

#include "solvers/penney/cost.h"
#include "solvers/penney/pattern.h"

typedef enum {
    PENNEY_QUANTILES_FOUND,
    PENNEY_QUANTILES_NEVER, /* a chance is 1, and the game can last any number of tosses */
    PENNEY_QUANTILES_TOO_COSTLY,
} penney_quantiles_status_t;

/* The game is sure to end, and has this mean duration. The chances are above 0 and at most 1, in
 * any order. */
penney_quantiles_status_t penney_quantiles(int64_t *tosses, const fmpq *chances, size_t count,
                                           const penney_game_t *game, penney_lineup_t lineup,
                                           const fmpq_t mean, penney_budget_t *budget);
