/* The one description of a game: where the symbols come from, how it is scored, and how long it
 * lasts. Symbols are numbered from 0 in the game's own order. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <flint/fmpq.h>
#include <flint/fmpz.h>

#include "solvers/penney/limits.h"

typedef enum {
    PENNEY_COIN,
    PENNEY_DIE,
    PENNEY_DECK,
    PENNEY_ROULETTE,
} penney_kind_t;

typedef enum {
    PENNEY_FIRST,
    PENNEY_TRICKS,
    PENNEY_CARDS,
    PENNEY_OCCURRENCES,
} penney_score_t;

typedef enum {
    PENNEY_GREEN_ITSELF,
    PENNEY_GREEN_RESTART,
    PENNEY_GREEN_WILD,
} penney_green_t;

/* What follows a shared finish, under the score `first`. */
typedef enum {
    PENNEY_TIES_DRAW,
    PENNEY_TIES_REPLAY,  /* all progress is lost, and the tosses go on */
    PENNEY_TIES_PLAY_ON, /* progress is kept */
} penney_ties_t;

enum {
    PENNEY_RED,
    PENNEY_BLACK,
    PENNEY_GREEN,
};

/* Start from {0}, call one of the four makers, then set the fields from `score` on. */
typedef struct {
    penney_kind_t kind;
    size_t symbols; /* that can be drawn */
    size_t letters; /* the first so many symbols may stand in patterns */
    bool wild;      /* green can come up, and matches every letter */

    /* A symbol's chance is its weight over `total`, which is positive. A deck's weights are its
     * cards, and fall as they are dealt. */
    fmpz weights[LIMIT_PENNEY_FACES];
    fmpz_t total;

    penney_score_t score; /* all but PENNEY_FIRST need one or two players and a limited game */
    int64_t tosses;       /* 0 for an endless game; a deck has from 1 to the cards it has left */
    bool separate;        /* on each toss every player draws a symbol of his own; not in a deck */
    penney_ties_t ties;

    /* Drawn before toss 1, from a shared stream under PENNEY_FIRST. Borrowed. A deck's weights
     * include these cards. */
    const uint8_t *start;
    size_t start_length;
} penney_game_t;

void penney_game_coin(penney_game_t *game, const fmpq_t heads);
void penney_game_die(penney_game_t *game, const fmpq *weights, size_t faces);
void penney_game_deck(penney_game_t *game, int64_t red, int64_t black);
void penney_game_roulette(penney_game_t *game, int64_t greens, penney_green_t green);
void penney_game_free(penney_game_t *game);

/* The game as the counting of paths must see it: a deck lacks the cards of the start, and on
 * separate streams `total` is the weight of one toss of all the players. Release it with
 * penney_game_free(). */
void penney_game_ahead(penney_game_t *ahead, const penney_game_t *game, size_t players);

/* How many symbols are drawn on each toss. */
static inline size_t penney_streams(const penney_game_t *game, size_t players) {
    return game->separate ? players : 1;
}

static inline bool penney_matches(const penney_game_t *game, size_t drawn, size_t letter) {
    return drawn == letter || (game->wild && drawn == PENNEY_GREEN);
}

/* Whether only letters come up, each as often as any other at every toss. */
bool penney_game_is_fair(const penney_game_t *game);

/* The first letter with the same weight as this one, which may be itself. Twins can be swapped
 * throughout a race without changing its chances. */
size_t penney_first_twin(const penney_game_t *game, size_t letter);

void penney_multiply_by_weights(fmpz_t product, const penney_game_t *game, const uint8_t *symbols,
                                size_t count);

/* How much longer the exact numbers get with each toss. */
double penney_bits_per_toss(const penney_game_t *game);

/* How many patterns have this length, or some number above `most` if there are more than that. */
size_t penney_pattern_count(const penney_game_t *game, size_t length, size_t most);

/* The greatest length that has at most so many patterns. There are at least two letters. */
size_t penney_longest_length(const penney_game_t *game, size_t most);
