/* Patterns, and how the end of one overlaps the start of another (by Knuth, Morris and Pratt, in
 * time proportional to their length). */
#pragma once

#include "solvers/penney/game.h"

typedef struct {
    size_t length; /* at least 1 */
    uint8_t *symbols;
    /* borders[k] is the longest start of the pattern, shorter than k, with which its first k
     * symbols also end. Following it lists every shorter overlap, down to 0. */
    uint32_t *borders;
} penney_pattern_t;

/* The players' patterns, all different. Borrowed. */
typedef struct {
    const penney_pattern_t *patterns;
    size_t players;
} penney_lineup_t;

/* NULL gives symbol 0 throughout. */
penney_pattern_t penney_pattern_new(const uint8_t *symbols, size_t length);
void penney_pattern_free(penney_pattern_t *pattern);

/* Call after changing any symbols, with the place of the first that changed. */
void penney_pattern_changed(penney_pattern_t *pattern, size_t from);

/* Makes this the pattern of its length that has this rank, from 0, in symbol order. */
void penney_pattern_unrank(penney_pattern_t *pattern, const penney_game_t *game, size_t rank);

bool penney_pattern_equal(const penney_pattern_t *a, const penney_pattern_t *b);

/* False if it is longer than the game, or needs a symbol that never comes up. */
bool penney_pattern_possible(const penney_pattern_t *pattern, const penney_game_t *game);

typedef struct {
    size_t length; /* of the longest end of `earlier` that is a start of `later` */
    bool inside;   /* all of `later` appears before the last symbol of `earlier` */
} penney_overlap_t;

penney_overlap_t penney_overlap(const penney_pattern_t *earlier, const penney_pattern_t *later);

size_t penney_lineup_symbols(penney_lineup_t lineup);
