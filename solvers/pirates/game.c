#include "solvers/pirates/game.h"

pirates_game_t pirates_game(int64_t pirates, int64_t coins) {
    return (pirates_game_t){
        .pirates = pirates,
        .coins = coins,
        .quorum = {1, 2},
        .proposer_votes = true,
        .greed = {.all = 1},
        .bloodlust = {0, 1},
        .favour = PIRATES_FAVOUR_JUNIOR,
    };
}

bool pirates_rules_are_uniform(const pirates_game_t *game) {
    return !game->greed.each && !game->minimum.each && game->minimum.all == 0 &&
           game->favour != PIRATES_FAVOUR_RANDOM;
}

bool pirates_rules_are_default(const pirates_game_t *game) {
    return pirates_rules_are_uniform(game) &&
           2 * game->quorum.numerator == game->quorum.denominator && !game->strict &&
           game->proposer_votes && game->greed.all == 1 && game->bloodlust.numerator == 0 &&
           game->favour == PIRATES_FAVOUR_JUNIOR && game->rejected == PIRATES_REJECTED_DIES &&
           !game->votes;
}

int64_t pirates_votes_needed(const pirates_game_t *game, int64_t crew) {
    if (game->votes)
        return game->votes[crew - 1];
    uint64_t voters = (uint64_t)crew - !game->proposer_votes;
    if (voters == 0)
        return 0;
    /* The least whole number above a/b is a/b + 1, rounded down; at or above it, (a - 1)/b + 1. */
    __uint128_t share = game->quorum.numerator * voters - !game->strict;
    return (int64_t)(share / game->quorum.denominator) + 1;
}
