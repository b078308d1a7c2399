/* One round of a small game, solved by trying every split. The search knows no prices and shares no
 * arithmetic with the solvers: each pirate just compares two futures. */
#pragma once

#include "solvers/pirates/game.h"

enum {
    SEARCH_MOST_PIRATES = 7,
    SEARCH_MOST_COINS = 8,
};

/* Indexed by rank - 1. Only the entries from the proposer's on are in use. */
typedef struct {
    int64_t shares[SEARCH_MOST_PIRATES];
} split_t;

/* The splits that may come about, all equally likely. There is one, unless lots are drawn. */
typedef struct {
    int64_t count;
    split_t favoured, worst, best, total;
} future_t;

typedef struct {
    const pirates_game_t *game;
    int64_t proposer; /* his index */
    future_t fallback;
    future_t result;
    int64_t choices; /* the passing splits that leave him most; 0 if none passes */
} search_t;

search_t search_round(const pirates_game_t *game, int64_t proposer, future_t fallback);

/* What the voter makes of his fallback, times the number of its splits. */
int64_t search_fallback_value(const search_t *search, int64_t voter);
bool search_says_yes(const search_t *search, int64_t voter, int64_t offer);
bool search_passes(const search_t *search, const split_t *split);
/* The least that any passing split gives the voters, however few coins there are. */
int64_t search_least_cost(const search_t *search);
