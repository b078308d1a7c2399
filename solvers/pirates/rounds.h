/* The plain solver, which plays any rules round by round, as one would on paper.
 *
 * The outcome for one crew gives the fallbacks of the next. A plan passes just when enough voters
 * are offered their price, so the new proposer does best to pay the cheapest of them exactly that,
 * and dies if he cannot. Another split leaves him as much only if it swaps a voter whom he pays for
 * one whom he passed over at the same price.
 *
 * A round takes O(n) time, and a game O(n^2) time and O(n) memory. */
#pragma once

#include "solvers/pirates/outcome.h"

/* The arrays run senior first over the whole game, so a crew fills their ends. */
typedef struct {
    const pirates_game_t *game;
    int64_t crew;              /* in the round last played */
    int64_t survivors;         /* the largest crew so far whose proposer lives */
    bool unique;               /* his plan */
    int64_t first_tie;         /* so far; 0 if none */
    pirates_balance_t balance; /* of the round last played */
    pirates_split_t split;     /* what the crew end up with */
    pirates_split_t fallback;  /* what that plan's voters would have ended up with, had it failed */

    int64_t *prices;
    int64_t *scratch;
    int64_t last_margin;
} pirates_rounds_t;

/* Before the first round. Release with pirates_rounds_free(). */
pirates_rounds_t pirates_rounds_start(const pirates_game_t *game);
/* Plays the round with one more pirate, or returns false if the whole crew has played. */
bool pirates_rounds_next(pirates_rounds_t *rounds);
/* A view of the `crew` shares of the round last played. */
pirates_split_t pirates_rounds_split(const pirates_rounds_t *rounds);
/* Plays all the rounds that remain. `balances` is NULL, or has room for one for each crew from 1.
 */
pirates_outcome_t pirates_rounds_finish(pirates_rounds_t *rounds, pirates_ranks_t ranks,
                                        pirates_balance_t *balances);
void pirates_rounds_free(pirates_rounds_t *rounds);

pirates_outcome_t pirates_solve_by_rounds(const pirates_game_t *game, pirates_ranks_t ranks,
                                          pirates_balance_t *balances);
