/* A race between given patterns, solved by the engine that suits the game. */
#pragma once

#include <flint/fmpq_vec.h>

#include "solvers/penney/outcome.h"
#include "solvers/penney/pattern.h"

/* Release with penney_outcome_free(). */
penney_outcome_t penney_race(const penney_game_t *game, penney_lineup_t lineup,
                             penney_detail_t detail);
double penney_race_cost(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail);

/* The mean wait for each pattern on its own in an endless game, or 0 if it cannot appear. Release
 * with _fmpq_vec_clear(). */
fmpq *penney_waiting_times(const penney_game_t *game, penney_lineup_t lineup);
double penney_waiting_times_cost(const penney_game_t *game, penney_lineup_t lineup);
