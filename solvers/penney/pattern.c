#include "solvers/penney/pattern.h"

#include <stdlib.h>
#include <string.h>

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

void penney_pattern_free(penney_pattern_t *pattern) {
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
    return a->length == b->length && memcmp(a->symbols, b->symbols, a->length) == 0;
}

bool penney_pattern_possible(const penney_pattern_t *pattern, const penney_game_t *game) {
    if (game->tosses && pattern->length > (size_t)game->tosses)
        return false;
    for (size_t k = 0; k < pattern->length; k++)
        if (fmpz_is_zero(&game->weights[pattern->symbols[k]]))
            return false;
    return true;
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
        symbols += lineup.patterns[player].length;
    return symbols;
}
