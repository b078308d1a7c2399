/* Really playing the game, from a seed. It uses no automaton and no overlaps, so that it is a check
 * on the exact engines: after each toss the patterns are compared with the latest symbols. An index
 * of the last few symbols says whose are worth comparing, so a toss costs about the same for any
 * number of players. */
#pragma once

#include "solvers/penney/limits.h"
#include "solvers/penney/pattern.h"

/* A player's pattern appeared. */
typedef struct {
    int64_t toss; /* from 1 */
    size_t player;
    int64_t points;
} penney_hit_t;

/* The first game. */
typedef struct {
    int64_t length;
    uint8_t symbols[LIMIT_PENNEY_SAMPLE]; /* the last `kept` */
    size_t kept;
    penney_hit_t *hits; /* among those, in order */
    size_t hit_count;
    int64_t scores[2]; /* unless the score is `first` */
    size_t winner;     /* the number of players, for a draw */
} penney_sample_t;

typedef struct {
    int64_t *games_won; /* by each player, and then the draws */
    penney_sample_t sample;
} penney_simulation_t;

/* In an endless game, some pattern must be able to appear. */
void penney_simulate(penney_simulation_t *simulation, const penney_game_t *game,
                     penney_lineup_t lineup, int64_t games, uint64_t seed);
void penney_simulation_free(penney_simulation_t *simulation);

/* Of so many games with so many tosses in all. */
double penney_simulation_cost(const penney_game_t *game, penney_lineup_t lineup, double games,
                              double tosses);
