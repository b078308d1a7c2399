/* The plain way to solve a limited game: list every sequence of symbols, and score it by the rules.
 */
#pragma once

#include "solvers/penney/outcome.h"
#include "solvers/penney/pattern.h"

enum {
    LISTING_MOST_TOSSES = 16 /* in all the streams together */
};

typedef struct {
    size_t winner; /* the number of players, for a draw */
    bool over;     /* somebody finished, under `first` */
    int64_t length;
    int64_t scores[2];
} listing_verdict_t;

/* Whether the pattern ends on the last of these symbols. */
bool listing_ends_with(const penney_game_t *game, const uint8_t *symbols, size_t count,
                       const penney_pattern_t *pattern);

/* Of one game, with `count` symbols for each stream, end to end, after the game's start. Under
 * `first` it may end before the symbols do. */
listing_verdict_t listing_judge(const penney_game_t *game, penney_lineup_t lineup,
                                const uint8_t *symbols, int64_t count);

/* Steps through every run of so many symbols, from all 0. False after the last. */
bool listing_next(uint8_t *symbols, size_t count, const penney_game_t *game);

/* `timeline` has a run of game->tosses chances for each player, and starts as zeros. */
penney_outcome_t listing_solve(const penney_game_t *game, penney_lineup_t lineup, fmpq *timeline);
