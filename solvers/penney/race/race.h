/* A race between given patterns, solved by the engine that suits the game. */
#pragma once

#include <flint/fmpq_vec.h>

#include "solvers/penney/limited/limited.h"
#include "solvers/penney/outcome.h"
#include "solvers/penney/pattern.h"

/* Whether the race is endless, and correlation numbers settle it. */
bool penney_correlation_serves(const penney_game_t *game, penney_lineup_t lineup);

/* The mean duration is 0 if the game might never end. Release with penney_outcome_free(). */
penney_outcome_t penney_race(const penney_game_t *game, penney_lineup_t lineup,
                             penney_detail_t detail);
double penney_race_cost(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail);

/* penney_timeline(), for any game. */
void penney_race_timeline(const penney_game_t *game, penney_lineup_t lineup, int64_t tosses,
                          penney_timeline_t *tell, void *context);
double penney_race_timeline_cost(const penney_game_t *game, penney_lineup_t lineup, int64_t tosses);

/* The mean wait for each pattern on its own in an endless game, counted from the start, or 0 if it
 * might never appear. Release with _fmpq_vec_clear(). */
fmpq *penney_waiting_times(const penney_game_t *game, penney_lineup_t lineup);
double penney_waiting_times_cost(const penney_game_t *game, penney_lineup_t lineup);
