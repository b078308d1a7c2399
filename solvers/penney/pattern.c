#include "solvers/penney/pattern.h"

#include <stdlib.h>
#include <string.h>

#include "base/count.h"
#include "base/memory.h"

penney_pattern_t penney_pattern_new(const uint8_t *symbols, size_t length) {
    penney_pattern_t pattern = {
        .length = length,
        .symbols = memory_zeroed(length, 1),
        .borders = memory_zeroed(length + 1, sizeof *pattern.borders),
    };
    if (symbols)
        memcpy(pattern.symbols, symbols, length);
    penney_pattern_changed(&pattern, 0);
    return pattern;
}

size_t penney_place_size(const penney_place_t *place) {
    size_t size = 0;
    for (size_t word = 0; word < COUNT_OF(place->letters); word++)
        size += (size_t)__builtin_popcountll(place->letters[word]);
    return size;
}

size_t penney_alternative_length(const penney_pattern_t *pattern, size_t first) {
    if (!pattern->places)
        return pattern->length;
    size_t last = first;
    while (!pattern->places[last].last)
        last++;
    return last + 1 - first;
}

penney_pattern_t penney_pattern_from_places(const penney_place_t *places, size_t count) {
    size_t length = 1;
    while (!places[length - 1].last)
        length++;
    penney_pattern_t pattern = penney_pattern_new(NULL, length);
    bool plain = length == count;
    for (size_t k = 0; k < length; k++) {
        while (!penney_place_takes(&places[k], pattern.symbols[k]))
            pattern.symbols[k]++;
        plain = plain && penney_place_size(&places[k]) == 1;
    }
    penney_pattern_changed(&pattern, 0);
    if (!plain) {
        pattern.places = memory_alloc(count, sizeof *places);
        pattern.place_count = count;
        memcpy(pattern.places, places, count * sizeof *places);
    }
    return pattern;
}

void penney_pattern_free(penney_pattern_t *pattern) {
    free(pattern->places);
    free(pattern->symbols);
    free(pattern->borders);
    *pattern = (penney_pattern_t){0};
}

/* How much of the pattern is matched after one more symbol. `matched` is less than its length. */
static size_t advance(const penney_pattern_t *pattern, size_t matched, uint8_t symbol) {
    while (matched && pattern->symbols[matched] != symbol)
        matched = pattern->borders[matched];
    return matched + (pattern->symbols[matched] == symbol);
}

void penney_pattern_changed(penney_pattern_t *pattern, size_t from) {
    for (size_t k = from ? from : 1; k < pattern->length; k++)
        pattern->borders[k + 1] =
            (uint32_t)advance(pattern, pattern->borders[k], pattern->symbols[k]);
}

void penney_pattern_unrank(penney_pattern_t *pattern, const penney_game_t *game, size_t rank) {
    for (size_t k = pattern->length; k--; rank /= game->letters)
        pattern->symbols[k] = (uint8_t)(rank % game->letters);
    penney_pattern_changed(pattern, 0);
}

bool penney_pattern_equal(const penney_pattern_t *a, const penney_pattern_t *b) {
    bool equal = a->length == b->length && a->place_count == b->place_count &&
                 memcmp(a->symbols, b->symbols, a->length) == 0;
    for (size_t k = 0; equal && k < a->place_count; k++)
        equal = a->places[k].last == b->places[k].last &&
                !memcmp(a->places[k].letters, b->places[k].letters, sizeof a->places[k].letters);
    return equal;
}

static bool can_fill(const penney_pattern_t *pattern, const penney_game_t *game, size_t place) {
    if (!pattern->places)
        return !fmpz_is_zero(&game->weights[pattern->symbols[place]]);
    for (size_t letter = 0; letter < game->letters; letter++)
        if (penney_place_takes(&pattern->places[place], letter) &&
            !fmpz_is_zero(&game->weights[letter]))
            return true;
    return false;
}

bool penney_pattern_possible(const penney_pattern_t *pattern, const penney_game_t *game) {
    for (size_t first = 0, length; first < penney_pattern_size(pattern); first += length) {
        length = penney_alternative_length(pattern, first);
        bool possible = !game->tosses || length <= (size_t)game->tosses + game->start_length;
        for (size_t k = 0; possible && k < length; k++)
            possible = can_fill(pattern, game, first + k);
        if (possible)
            return true;
    }
    return false;
}

penney_overlap_t penney_overlap(const penney_pattern_t *earlier, const penney_pattern_t *later) {
    if (earlier == later)
        return (penney_overlap_t){.length = later->length};
    penney_overlap_t overlap = {0};
    for (size_t k = 0; k < earlier->length; k++) {
        if (overlap.length == later->length) {
            overlap.inside = true;
            overlap.length = later->borders[overlap.length];
        }
        overlap.length = advance(later, overlap.length, earlier->symbols[k]);
    }
    return overlap;
}

size_t penney_lineup_symbols(penney_lineup_t lineup) {
    size_t symbols = 0;
    for (size_t player = 0; player < lineup.players; player++)
        symbols += penney_pattern_size(&lineup.patterns[player]);
    return symbols;
}

bool penney_lineup_is_plain(penney_lineup_t lineup) {
    for (size_t player = 0; player < lineup.players; player++)
        if (lineup.patterns[player].places)
            return false;
    return true;
}

bool penney_overlaps_decide(const penney_game_t *game, penney_lineup_t lineup) {
    return !game->wild && !game->start_length && penney_lineup_is_plain(lineup);
}

void penney_mark_named_letters(bool *named, const penney_game_t *game, penney_lineup_t lineup) {
    for (size_t k = 0; k < game->start_length; k++)
        named[game->start[k]] = true;
    for (size_t player = 0; player < lineup.players; player++) {
        const penney_pattern_t *pattern = &lineup.patterns[player];
        for (size_t k = 0; !pattern->places && k < pattern->length; k++)
            named[pattern->symbols[k]] = true;
        for (size_t k = 0; pattern->places && k < pattern->place_count; k++)
            if (penney_place_size(&pattern->places[k]) < game->letters)
                for (size_t letter = 0; letter < game->letters; letter++)
                    named[letter] |= penney_place_takes(&pattern->places[k], letter);
    }
}
