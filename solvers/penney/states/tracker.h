/* Following all the patterns at once. Their places lie end to end in a row of bits, and the
 * players' progress is such a row: the places up to which the latest symbols match. A toss moves
 * every match on a place or ends it, and starts new ones.
 *
 * One match outruns another if it is sure to finish first whenever the other would finish at all.
 * Where a finish wipes all progress, the other can be forgotten. That leaves H followed by thirty
 * wildcards with 31 kinds of progress, not 2^30. */
#pragma once

#include "solvers/penney/pattern.h"

#define PENNEY_NOBODY UINT32_MAX

typedef struct {
    const penney_game_t *game;
    size_t players;
    size_t words;     /* in a row */
    size_t *offsets;  /* of each player's places, and one past the last */
    uint32_t *owners; /* of each place */
    uint64_t *firsts, *lasts;
    uint64_t *matches;  /* a row for each symbol: the places that take it */
    uint64_t *outruns;  /* a row for each place; NULL if nothing is to be forgotten */
    uint64_t *leaders;  /* the places that outrun any */
    uint64_t *finished; /* the last places that the latest toss reached */
    double cost;        /* of setting it up, and of all the forgetting so far */
} penney_tracker_t;

void penney_tracker_init(penney_tracker_t *tracker, const penney_game_t *game,
                         penney_lineup_t lineup);
void penney_tracker_free(penney_tracker_t *tracker);

/* The places that read one stream are [from, to). */
typedef struct {
    size_t from, to;
} penney_reach_t;

penney_reach_t penney_tracker_reach(const penney_tracker_t *tracker, size_t stream);

/* Adds to `matches` the places that take this symbol from this stream. */
void penney_tracker_match(const penney_tracker_t *tracker, size_t stream, size_t symbol,
                          uint64_t *matches);

/* Makes a toss that those places match, by the game's rules. Returns who finishes: a player,
 * `players` for several, or nobody, as after a tie that is no draw. `to` may be `from`. */
uint32_t penney_tracker_toss(penney_tracker_t *tracker, const uint64_t *from,
                             const uint64_t *matches, uint64_t *to);

/* Finds the progress that the game's start leaves. Returns 0, or how many of its symbols end the
 * game. */
size_t penney_tracker_start(penney_tracker_t *tracker, uint64_t *progress);

/* The same number, for those who need no tracker. */
size_t penney_start_ends_after(const penney_game_t *game, penney_lineup_t lineup);
