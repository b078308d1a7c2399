/* Patterns as users write them: symbols, ? for any letter, [16] for one of several, and | between
 * alternatives. A die that has one of those marks as a face keeps it as a face. */
#pragma once

#include "handlers/penney/symbols.h"

/* A pattern's places, and the separators that stood between them. {0} is empty. */
typedef struct {
    penney_place_t *places;
    uint8_t *gaps; /* before each place */
    size_t count, capacity, gap_capacity;
    phrase_t separator; /* the first, in quotes; empty if there is none */
} penney_typed_t;

/* `at` is an item of a list. Replaces what `typed` held. */
bool penney_typed_read(penney_typed_t *typed, const penney_symbols_t *symbols, const char *text,
                       const path_t *at, problem_t *problem);
void penney_typed_free(penney_typed_t *typed);

/* Appends to a JSON list the patterns that the separators seem to part, and returns how many. That
 * is 1 for "HHT" or "H-H-T", and 2 for "HHT, THH", "H H T, T H H" or "H-H-T - T-H-H". */
size_t penney_typed_split(const penney_typed_t *typed, const penney_symbols_t *symbols,
                          json_t *list);

/* Spells a pattern into `text`, which is emptied first, and returns it as a C string. */
const char *penney_spell_pattern(buffer_t *text, const penney_symbols_t *symbols,
                                 const penney_pattern_t *pattern);
