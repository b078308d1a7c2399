/* Seeing patterns in one stream of really drawn symbols. It uses no automaton and no overlaps: the
 * alternatives of the patterns are compared with the latest symbols. An index of the last few
 * symbols says which are worth comparing, so a toss costs about the same for any number of players.
 */
#pragma once

#include "solvers/penney/limits.h"
#include "solvers/penney/pattern.h"

enum {
    PENNEY_HISTORY = 32768 /* symbols remembered; a power of two */
};

/* One alternative of a player's pattern. */
typedef struct {
    const penney_pattern_t *pattern;
    uint32_t player;
    uint32_t first, length; /* of its places */
} penney_target_t;

/* A key packs the latest symbols, the newest lowest. Its targets are those that they fit, as far as
 * they go, in the order of the players. */
typedef struct {
    const penney_game_t *game;
    penney_target_t *targets;
    size_t target_count;

    unsigned symbol_bits;
    size_t depth; /* symbols in a key */
    size_t keys;
    uint32_t *starts; /* of each key's targets in `fits`, and one past the last */
    uint32_t *fits;

    size_t key;
    uint8_t *history; /* a ring, twice over, so that any run lies in one piece */
} penney_spotter_t;

/* Watches for the patterns of the lineup, whose first is that of `first_player`. */
void penney_spotter_init(penney_spotter_t *spotter, const penney_game_t *game,
                         penney_lineup_t lineup, size_t first_player);
void penney_spotter_free(penney_spotter_t *spotter);

/* Of setting one up, and of watching so many tosses. */
double penney_spotter_cost(const penney_game_t *game, penney_lineup_t lineup, double tosses);

/* Takes the symbol of a toss, which may be 0 or less in a start. True if any target fits the key.
 */
static inline bool penney_spotter_add(penney_spotter_t *spotter, int64_t toss, uint8_t symbol) {
    size_t key = (spotter->key << spotter->symbol_bits | symbol) & (spotter->keys - 1);
    bool fits = spotter->starts[key] != spotter->starts[key + 1];
    uint8_t *slot = spotter->history + (size_t)toss % PENNEY_HISTORY;
    spotter->key = key;
    slot[0] = slot[PENNEY_HISTORY] = symbol;
    return fits;
}

/* The `count` symbols up to this toss. */
static inline const uint8_t *penney_spotter_latest(const penney_spotter_t *spotter, int64_t toss,
                                                   size_t count) {
    return spotter->history + ((size_t)toss + 1 - count) % PENNEY_HISTORY;
}

/* Whether a target that is longer than a key, and fits the key, ends on this toss. */
bool penney_spotter_confirms(const penney_spotter_t *spotter, const penney_target_t *target,
                             int64_t toss);
