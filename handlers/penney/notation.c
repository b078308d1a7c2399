#include "handlers/penney/notation.h"

#include <stdlib.h>

#include "base/memory.h"
#include "solvers/penney/limits.h"

/* A gap's width is its number of spaces and hyphens. A comma is wider than any number of them. */
enum {
    NO_GAP = 0,
    COMMA_GAP = UINT8_MAX,
};

typedef struct {
    penney_typed_t *typed;
    const penney_symbols_t *symbols;
    const path_t *at;
    problem_t *problem;
    bool in_class;
    uint8_t gap; /* since the last place */
} reader_t;

#define REFUSE(reader, format, ...)                                                                \
    problem_invalid((reader)->problem, (reader)->at, "Pattern %zu " format,                        \
                    (reader)->at->index + 1, __VA_ARGS__)

static bool is_face(const penney_symbols_t *symbols, uint32_t character) {
    return penney_symbol_for(symbols, character) < symbols->game->symbols;
}

static penney_place_t *last_place(const reader_t *reader) {
    return &reader->typed->places[reader->typed->count - 1];
}

static bool at_alternative_start(const reader_t *reader) {
    return !reader->typed->count || last_place(reader)->last;
}

static bool add_place(reader_t *reader) {
    penney_typed_t *typed = reader->typed;
    if (typed->count == LIMIT_PENNEY_LENGTH)
        return problem_over_limit(reader->problem, reader->at, LIMIT_PENNEY_LENGTH,
                                  "Pattern %zu may have at most %s symbols.", reader->at->index + 1,
                                  grouped(LIMIT_PENNEY_LENGTH).text);
    typed->places =
        memory_grow(typed->places, &typed->capacity, typed->count + 1, sizeof *typed->places);
    typed->gaps = memory_grow(typed->gaps, &typed->gap_capacity, typed->count + 1, 1);
    typed->gaps[typed->count] = at_alternative_start(reader) ? NO_GAP : reader->gap;
    typed->places[typed->count++] = (penney_place_t){0};
    reader->gap = NO_GAP;
    return true;
}

static bool add_letters(reader_t *reader, size_t first, size_t count) {
    if (!reader->in_class && !add_place(reader))
        return false;
    for (size_t letter = first; letter < first + count; letter++)
        penney_place_add(last_place(reader), letter);
    return true;
}

static bool end_alternative(reader_t *reader) {
    if (reader->in_class)
        return REFUSE(reader, "%s",
                      "has a [ that is not closed. Write a choice like [16] or [HT].");
    if (at_alternative_start(reader))
        return REFUSE(reader, "%s", "needs at least one symbol on each side of a |.");
    return last_place(reader)->last = true;
}

static bool read_bracket(reader_t *reader, bool opens) {
    if (is_face(reader->symbols, opens ? ']' : '['))
        return REFUSE(reader, "%s",
                      "cannot hold a choice in brackets, since one bracket is a face of the die.");
    if (opens == reader->in_class)
        return REFUSE(reader, "has a %s.", opens ? "[ inside another" : "] with no [ before it");
    reader->in_class = opens;
    if (opens)
        return add_place(reader);
    return penney_place_size(last_place(reader)) ||
           REFUSE(reader, "%s", "needs at least one symbol between [ and ].");
}

static bool refuse_green(const reader_t *reader, phrase_t character) {
    REFUSE(reader,
           "holds %s, but green may stand in a pattern only where it is a symbol of its own. Use R "
           "and B.",
           character.text);
    return problem_fix(reader->problem,
                       json_pack("{s{ssss}}", "game", "kind", "roulette", "green", "itself"),
                       "Make green a symbol");
}

static bool read_character(reader_t *reader, const char **text) {
    const penney_game_t *game = reader->symbols->game;
    const char *start = *text;
    uint32_t character = penney_next_character(text);
    size_t symbol = penney_symbol_for(reader->symbols, character);
    if (symbol < game->letters)
        return add_letters(reader, symbol, 1);
    if (symbol >= game->symbols && (character == '[' || character == ']'))
        return read_bracket(reader, character == '[');
    if (character == '?')
        return add_letters(reader, 0, game->letters);
    if (character == '|')
        return end_alternative(reader);

    /* In [1-3] on a die, a hyphen looks like a range. */
    bool separates = penney_is_separator(character) &&
                     !(game->kind == PENNEY_DIE && reader->in_class && character == '-');
    if (!separates || !*reader->typed->separator.text) {
        phrase_t shown = quoted_bytes(start, (size_t)(*text - start));
        if (symbol < game->symbols)
            return refuse_green(reader, shown);
        if (!separates)
            return penney_refuse_character(reader->symbols, shown, reader->at, reader->problem);
        reader->typed->separator = shown;
    }
    if (reader->in_class)
        return true;
    if (penney_is_comma(character))
        reader->gap = COMMA_GAP;
    else if (reader->gap < COMMA_GAP - 1)
        reader->gap++;
    return true;
}

bool penney_typed_read(penney_typed_t *typed, const penney_symbols_t *symbols, const char *text,
                       const path_t *at, problem_t *problem) {
    reader_t reader = {.typed = typed, .symbols = symbols, .at = at, .problem = problem};
    typed->count = 0;
    *typed->separator.text = '\0';
    while (*text)
        if (!read_character(&reader, &text))
            return false;
    return typed->count ? end_alternative(&reader)
                        : REFUSE(&reader, "%s", "needs at least one symbol.");
}

void penney_typed_free(penney_typed_t *typed) {
    free(typed->places);
    free(typed->gaps);
}

static const char *spell_places(buffer_t *text, const penney_symbols_t *symbols,
                                const penney_place_t *places, size_t count) {
    size_t letters = symbols->game->letters;
    text->size = 0;
    for (const penney_place_t *place = places; place < places + count; place++) {
        size_t size = penney_place_size(place);
        if (place > places && place[-1].last)
            buffer_add_char(text, '|');
        if (size > 1 && size == letters && !is_face(symbols, '?')) {
            buffer_add_char(text, '?');
            continue;
        }
        buffer_add_text(text, size > 1 ? "[" : "");
        for (size_t letter = 0; letter < letters; letter++)
            if (penney_place_takes(place, letter))
                penney_add_symbol(text, symbols, letter);
        buffer_add_text(text, size > 1 ? "]" : "");
    }
    return buffer_text(text);
}

const char *penney_spell_pattern(buffer_t *text, const penney_symbols_t *symbols,
                                 const penney_pattern_t *pattern) {
    return pattern->places ? spell_places(text, symbols, pattern->places, pattern->place_count)
                           : penney_spell(text, symbols, pattern->symbols, pattern->length);
}

/* The widest gap that is taken to lie within a pattern: the narrowest of all, or any but a comma
 * where commas part some symbols only. */
static uint8_t inner_gap(const penney_typed_t *typed) {
    uint8_t widest = NO_GAP, narrowest = COMMA_GAP;
    for (size_t k = 1; k < typed->count; k++) {
        if (typed->places[k - 1].last)
            continue;
        widest = FLINT_MAX(widest, typed->gaps[k]);
        narrowest = FLINT_MIN(narrowest, typed->gaps[k]);
    }
    return widest == COMMA_GAP && narrowest < widest ? COMMA_GAP - 1 : narrowest;
}

size_t penney_typed_split(const penney_typed_t *typed, const penney_symbols_t *symbols,
                          json_t *list) {
    uint8_t inner = inner_gap(typed);
    size_t pieces = 0;
    buffer_t text = {0};
    for (size_t first = 0, end = 1; end <= typed->count; end++) {
        if (end < typed->count && typed->gaps[end] <= inner)
            continue;
        json_array_append_new(list, json_string_nocheck(spell_places(
                                        &text, symbols, typed->places + first, end - first)));
        first = end;
        pieces++;
    }
    buffer_free(&text);
    return pieces;
}
