/* Games and patterns for tests: seeded random ones, and ones that are written out. */
#pragma once

#include "base/random.h"
#include "solvers/penney/pattern.h"

enum {
    SAMPLE_PLAYERS = 6,
    SAMPLE_LONGEST_START = 8,
};

typedef struct {
    penney_game_t game;
    penney_pattern_t patterns[SAMPLE_PLAYERS];
    size_t players;
    uint8_t start[SAMPLE_LONGEST_START]; /* the game points here, so set it after any copying */
} sample_race_t;

/* Any source, with weights of 0 and weights longer than a word among them. It is endless if
 * `most_tosses` is 0, and otherwise has any score. It has no players yet. */
sample_race_t sample_game(random_t *random, int64_t most_tosses);
/* The weights of a die. An endless game. */
sample_race_t sample_die(size_t faces, const int *weights);
sample_race_t sample_coin(slong heads, ulong total);

/* Seats up to so many more players, with distinct patterns. Two are seated in a scored game. */
void sample_seat_random(sample_race_t *race, random_t *random, size_t players, size_t longest);
/* H and R are symbol 0, T and B symbol 1, G symbol 2, and a die's faces count from 1. The pattern
 * may hold ?, [] and |. */
void sample_seat(sample_race_t *race, const char *pattern);
void sample_start(sample_race_t *race, const char *start);

/* Seats players whose patterns are often wide, and then picks streams, ties and a start that suit
 * the game. A scored game gets one or two players. */
void sample_vary(sample_race_t *race, random_t *random, size_t most_players, size_t longest);

static inline penney_lineup_t sample_lineup(const sample_race_t *race) {
    return (penney_lineup_t){race->patterns, race->players};
}

void sample_free(sample_race_t *race);

/* These fail the test and print the race. */
void sample_check(const sample_race_t *race, bool holds, const char *what);
void sample_check_equal(const sample_race_t *race, const fmpq_t got, const fmpq_t expected,
                        const char *what);
void sample_check_figure(const sample_race_t *race, const fmpq_t got, const char *expected);
