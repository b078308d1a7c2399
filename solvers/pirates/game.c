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
    return !game->greed.each && !game->minimum.each && game->minimum.all == 0;
}

bool pirates_rules_are_default(const pirates_game_t *game) {
    return pirates_rules_are_uniform(game) &&
           2 * game->quorum.numerator == game->quorum.denominator && !game->strict &&
           game->proposer_votes && game->greed.all == 1 && game->bloodlust.numerator == 0 &&
           game->favour == PIRATES_FAVOUR_JUNIOR;
}

int64_t pirates_votes_needed(const pirates_game_t *game, int64_t crew) {
    uint64_t voters = (uint64_t)crew - !game->proposer_votes;
    if (voters == 0)
        return 0;
    /* The least whole number above a/b is a/b + 1, rounded down; at or above it, (a - 1)/b + 1. */
    __uint128_t share = game->quorum.numerator * voters - !game->strict;
    return (int64_t)(share / game->quorum.denominator) + 1;
}

pirates_thrill_t pirates_thrill(const pirates_game_t *game, int64_t deaths) {
    __uint128_t worth = game->bloodlust.numerator * (uint64_t)deaths;
    __uint128_t whole = worth / game->bloodlust.denominator;
    if (whole >= PIRATES_HIGHEST_PRICE)
        return (pirates_thrill_t){PIRATES_HIGHEST_PRICE, PIRATES_HIGHEST_PRICE};
    bool has_remainder = whole * game->bloodlust.denominator != worth;
    return (pirates_thrill_t){(int64_t)whole, (int64_t)whole + has_remainder};
}
