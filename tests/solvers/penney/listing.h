/* The plain way to solve a limited game: list every sequence of symbols, and score it by the rules.
 */
#pragma once

#include "solvers/penney/outcome.h"
#include "solvers/penney/pattern.h"

enum {
    LISTING_MOST_TOSSES = 16
};

typedef struct {
    size_t winner; /* the number of players, for a draw */
    int64_t length;
    int64_t scores[2];
} listing_verdict_t;

/* Of one game. Under `first` it may end before the symbols do. */
listing_verdict_t listing_judge(const penney_game_t *game, penney_lineup_t lineup,
                                const uint8_t *symbols, int64_t count);

/* `timeline` has a run of game->tosses chances for each player, and starts as zeros. */
penney_outcome_t listing_solve(const penney_game_t *game, penney_lineup_t lineup, fmpq *timeline);
