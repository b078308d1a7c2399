#include "handlers/penney/symbols.h"

#include <stdlib.h>

#include <unictype.h>
#include <unistr.h>

#include "base/count.h"
#include "solvers/penney/limits.h"

/* The other spellings of a coin's symbols and of the colours. */
static const char *const sides[] = {"h表1", "t裏0"};
static const char *const colours[] = {"r赤", "b黒", "g緑"};

uint32_t penney_next_character(const char **text) {
    ucs4_t character;
    *text += u8_strmbtouc(&character, (const uint8_t *)*text);
    return character;
}

static bool holds(const char *characters, uint32_t character) {
    return u8_strchr((const uint8_t *)characters, character) != NULL;
}

bool penney_symbols_read(penney_symbols_t *symbols, const char *characters, const path_t *at,
                         size_t *count, problem_t *problem) {
    for (*count = 0; *characters; ++*count) {
        const char *start = characters;
        uint32_t character = penney_next_character(&characters);
        for (size_t i = 0; i < *count; i++)
            if (symbols->characters[i] == character)
                return problem_invalid(
                    problem, at,
                    "The die has %s (U+%04X) twice. Each character is one face; to make a face "
                    "likelier, give it more weight.",
                    quoted_bytes(start, (size_t)(characters - start)).text, character);
        if (*count == LIMIT_PENNEY_FACES)
            return problem_over_limit(problem, at, LIMIT_PENNEY_FACES,
                                      "A die may have at most %d faces.", LIMIT_PENNEY_FACES);
        symbols->characters[*count] = character;
    }
    return *count || problem_invalid(problem, at, "The die needs at least one face.");
}

bool penney_is_comma(uint32_t character) {
    return holds(",、，", character);
}

bool penney_is_separator(uint32_t character) {
    return character == '-' || penney_is_comma(character) || uc_is_property_white_space(character);
}

static size_t find_spelling(const char *const *spellings, size_t count, uint32_t character) {
    for (size_t symbol = 0; symbol < count; symbol++)
        if (holds(spellings[symbol], character))
            return symbol;
    return SIZE_MAX;
}

size_t penney_symbol_for(const penney_symbols_t *symbols, uint32_t character) {
    const penney_game_t *game = symbols->game;
    for (size_t symbol = 0; symbol < game->symbols; symbol++)
        if (symbols->characters[symbol] == character)
            return symbol;
    if (game->kind == PENNEY_DIE)
        return SIZE_MAX;
    return game->kind == PENNEY_COIN ? find_spelling(sides, COUNT_OF(sides), character)
                                     : find_spelling(colours, COUNT_OF(colours), character);
}

bool penney_refuse_character(const penney_symbols_t *symbols, phrase_t character, const path_t *at,
                             problem_t *problem) {
    const penney_game_t *game = symbols->game;
    buffer_t holder = {0}, known = {0};
    buffer_printf(&holder, at->key ? "The start" : "Pattern %zu", at->index + 1);
    for (size_t symbol = 0; symbol < (at->key ? game->symbols : game->letters); symbol++)
        penney_add_symbol(&known, symbols, symbol);
    problem_invalid(problem, at, "%s holds %s, which is none of this game's symbols, %s.%s",
                    buffer_text(&holder), character.text, quoted(buffer_text(&known)).text,
                    game->kind == PENNEY_DIE ? " Write a die's faces exactly, with nothing between."
                                             : "");
    buffer_free(&holder);
    buffer_free(&known);
    return false;
}

void penney_add_symbol(buffer_t *text, const penney_symbols_t *symbols, size_t symbol) {
    enum {
        LONGEST_CHARACTER = 4
    };
    text->size += (size_t)u8_uctomb((uint8_t *)buffer_room(text, LONGEST_CHARACTER),
                                    symbols->characters[symbol], LONGEST_CHARACTER);
}

const char *penney_spell(buffer_t *text, const penney_symbols_t *symbols, const uint8_t *run,
                         size_t length) {
    text->size = 0;
    for (size_t k = 0; k < length; k++)
        penney_add_symbol(text, symbols, run[k]);
    return buffer_text(text);
}
