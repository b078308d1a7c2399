/* Random pirate games, and checks that print the game when they fail. */
#pragma once

#include "base/random.h"
#include "solvers/pirates/outcome.h"

/* Any rules that the fast solver takes. Release with games_free(). */
pirates_game_t games_random_uniform(random_t *random, int64_t most_pirates, int64_t most_coins);
/* Gives it a greed list, a minimum, or both. */
void games_add_traits(random_t *random, pirates_game_t *game, int64_t most);
/* Has its ties drawn by lot, with any attitude to risk. */
void games_add_lots(random_t *random, pirates_game_t *game);
void games_free(pirates_game_t *game);

pirates_ranks_t games_random_ranks(random_t *random, const pirates_game_t *game);

#define assert_in_game(game, holds) ((holds) ? (void)0 : games_fail(game, #holds))
/* Prints the game as a request. */
_Noreturn void games_fail(const pirates_game_t *game, const char *claim);

/* Releases both outcomes. */
void games_assert_same(const pirates_game_t *game, pirates_outcome_t got,
                       pirates_outcome_t expected);
