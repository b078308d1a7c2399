/* Really playing the game, from a seed. It shares nothing with the exact engines but the patterns,
 * so that it is a check on them. */
#pragma once

#include "solvers/penney/limits.h"
#include "solvers/penney/pattern.h"

/* A player's pattern appeared. */
typedef struct {
    int64_t toss; /* from 1 */
    size_t player;
    int64_t points; /* 0 in a tie after which the game goes on */
} penney_hit_t;

/* The first game, after its start. */
typedef struct {
    int64_t length;
    uint8_t *symbols; /* the last `kept` of each stream, end to end */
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

/* An endless game must be sure to end, and no start may have ended it. */
void penney_simulate(penney_simulation_t *simulation, const penney_game_t *game,
                     penney_lineup_t lineup, int64_t games, uint64_t seed);
void penney_simulation_free(penney_simulation_t *simulation);

/* Of so many games with so many tosses in all. */
double penney_simulation_cost(const penney_game_t *game, penney_lineup_t lineup, double games,
                              double tosses);
