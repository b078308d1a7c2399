/* Games of limited length, and the timeline of any race: the patterns make an automaton, the score
 * makes that a machine, and its paths are counted. */
#pragma once

#include "solvers/penney/outcome.h"
#include "solvers/penney/pattern.h"

void penney_limited_solve(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail,
                          penney_outcome_t *outcome);
double penney_limited_cost(const penney_game_t *game, penney_lineup_t lineup,
                           penney_detail_t detail);

/* Whether PENNEY_CEILINGS may be asked for in this game: they cost far less there than chances.
 * The first of the two counts draws as the first player's, so it gives the second a floor. */
bool penney_ceilings_help(const penney_game_t *game);

/* Told, for each toss from 1, the chance that player i wins on it: weights[i] / denominator. The
 * numbers grow too long to keep. */
typedef void penney_timeline_t(void *context, int64_t toss, const fmpz *weights,
                               const fmpz_t denominator);

/* Under the score `first`. `tosses` may pass the end of the game. */
void penney_timeline(const penney_game_t *game, penney_lineup_t lineup, int64_t tosses,
                     penney_timeline_t *tell, void *context);
double penney_timeline_cost(const penney_game_t *game, penney_lineup_t lineup, int64_t tosses);
