/* The replies worth trying against given opponents, in symbol order.
 *
 * Where the shortcut holds they are one letter, then all but the last of the opponent's. Elsewhere
 * they are all the patterns, but for one saving. Faces that are as likely as each other, and in no
 * opponent's pattern, can be swapped without changing any chance. Of the patterns that such swaps
 * turn into each other, only the first is a candidate: the one that brings those faces in, in
 * order. That leaves about 10,000 of the 256^5 patterns of length 5 on a fair die. */
#pragma once

#include "solvers/penney/limits.h"
#include "solvers/penney/pattern.h"

/* Guibas and Odlyzko's theorem: against one opponent, on an endless fair coin or die, every best
 * reply has the form above. It needs a length of 3 or more. */
bool penney_shortcut_holds(const penney_game_t *game, size_t opponents, size_t length);

/* Makes `reply` that letter, then all but the last of `opponent`. */
void penney_shortcut_reply(penney_pattern_t *reply, size_t letter,
                           const penney_pattern_t *opponent);

typedef struct {
    penney_pattern_t pattern; /* the current candidate, as long as the first opponent */

    const penney_game_t *game;
    penney_lineup_t opponents;
    bool shortcut, started;
    const uint8_t **taken; /* the opponents that a candidate could equal, in symbol order */
    size_t taken_count, taken_passed;
    fmpz *weights;  /* of each start of the candidate, from the empty one */
    size_t weighed; /* the longest start for which that holds */
    /* For each letter: the first, the one before and the one after it among those that it can be
     * swapped with. It is its own where there is none. */
    uint8_t first[LIMIT_PENNEY_FACES], before[LIMIT_PENNEY_FACES], after[LIMIT_PENNEY_FACES];
    uint32_t uses[LIMIT_PENNEY_FACES]; /* in the candidate */
} penney_candidates_t;

/* With `shortcut` false, every pattern is tried even where the theorem holds. */
void penney_candidates_init(penney_candidates_t *candidates, const penney_game_t *game,
                            penney_lineup_t opponents, bool shortcut);
void penney_candidates_free(penney_candidates_t *candidates);

/* How many there are at most, or some number above LIMIT_PENNEY_CANDIDATES; then the candidates are
 * of no further use. */
size_t penney_candidates_count(penney_candidates_t *candidates);

/* Moves to the next candidate that may play: it is no opponent's pattern on a shared stream, and
 * has not appeared in the start. After the last it returns false, and begins again. */
bool penney_candidates_next(penney_candidates_t *candidates);
void penney_candidates_rewind(penney_candidates_t *candidates);

/* The product of the current candidate's weights. */
const fmpz *penney_candidates_weight(penney_candidates_t *candidates);

/* Writes the first patterns that the current candidate stands for, itself included, end to end and
 * in symbol order. Returns how many, which is at most `most`. */
size_t penney_candidates_expand(const penney_candidates_t *candidates, uint8_t *out, size_t most);
