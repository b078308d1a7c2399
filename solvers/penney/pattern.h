/* Patterns, and how the end of one overlaps the start of another (by Knuth, Morris and Pratt, in
 * time proportional to their length).
 *
 * A plain pattern is one run of letters. A wide one has alternatives, or places that take any of
 * several letters. It is kept as it was written, and never as the list of runs that it matches. */
#pragma once

#include "solvers/penney/game.h"

typedef struct {
    uint64_t letters[LIMIT_PENNEY_FACES / 64]; /* a bit for each that it takes; at least one */
    bool last;                                 /* of its alternative */
} penney_place_t;

static inline void penney_place_add(penney_place_t *place, size_t letter) {
    place->letters[letter / 64] |= UINT64_C(1) << letter % 64;
}

static inline bool penney_place_takes(const penney_place_t *place, size_t letter) {
    return place->letters[letter / 64] >> letter % 64 & 1;
}

/* How many letters it takes. */
size_t penney_place_size(const penney_place_t *place);

typedef struct {
    /* At least 1. In a wide pattern these three describe just one run of its first alternative. */
    size_t length;
    uint8_t *symbols;
    /* borders[k] is the longest start of the pattern, shorter than k, with which its first k
     * symbols also end. Following it lists every shorter overlap, down to 0. */
    uint32_t *borders;

    penney_place_t *places; /* the alternatives, end to end; NULL in a plain pattern */
    size_t place_count;
} penney_pattern_t;

/* The players' patterns, all different if they share a stream. Borrowed. */
typedef struct {
    const penney_pattern_t *patterns;
    size_t players;
} penney_lineup_t;

/* NULL gives symbol 0 throughout. */
penney_pattern_t penney_pattern_new(const uint8_t *symbols, size_t length);
/* The result is plain if the places spell a single run. */
penney_pattern_t penney_pattern_from_places(const penney_place_t *places, size_t count);
void penney_pattern_free(penney_pattern_t *pattern);

/* These three read plain and wide patterns alike, as places. */
static inline size_t penney_pattern_size(const penney_pattern_t *pattern) {
    return pattern->places ? pattern->place_count : pattern->length;
}

static inline bool penney_pattern_ends_at(const penney_pattern_t *pattern, size_t place) {
    return pattern->places ? pattern->places[place].last : place + 1 == pattern->length;
}

static inline bool penney_pattern_takes(const penney_pattern_t *pattern, const penney_game_t *game,
                                        size_t place, size_t drawn) {
    if (!pattern->places)
        return penney_matches(game, drawn, pattern->symbols[place]);
    return penney_place_takes(&pattern->places[place], drawn) ||
           (game->wild && drawn == PENNEY_GREEN);
}

/* Of the alternative that begins at this place. */
size_t penney_alternative_length(const penney_pattern_t *pattern, size_t first);

/* Call after changing any symbols, with the place of the first that changed. */
void penney_pattern_changed(penney_pattern_t *pattern, size_t from);

/* Makes this the pattern of its length that has this rank, from 0, in symbol order. */
void penney_pattern_unrank(penney_pattern_t *pattern, const penney_game_t *game, size_t rank);

/* Whether they are written alike. */
bool penney_pattern_equal(const penney_pattern_t *a, const penney_pattern_t *b);

/* False if each alternative is longer than the game, or needs a symbol that never comes up. */
bool penney_pattern_possible(const penney_pattern_t *pattern, const penney_game_t *game);

typedef struct {
    size_t length; /* of the longest end of `earlier` that is a start of `later` */
    bool inside;   /* all of `later` appears before the last symbol of `earlier` */
} penney_overlap_t;

/* Of plain patterns. */
penney_overlap_t penney_overlap(const penney_pattern_t *earlier, const penney_pattern_t *later);

/* Places, in all its patterns. */
size_t penney_lineup_symbols(penney_lineup_t lineup);
bool penney_lineup_is_plain(penney_lineup_t lineup);

/* Whether the chances follow from the patterns' overlaps and weights alone: they are plain, no
 * green is wild, and nothing has been drawn yet. */
bool penney_overlaps_decide(const penney_game_t *game, penney_lineup_t lineup);

/* Marks the letters that the start or a pattern tells apart from some other letter. */
void penney_mark_named_letters(bool *named, const penney_game_t *game, penney_lineup_t lineup);
