#include "handlers/penney/symbols.h"

#include <stdlib.h>

#include <unictype.h>
#include <unistr.h>

#include "base/count.h"
#include "solvers/penney/limits.h"

/* The other spellings of a coin's symbols and of the colours. */
static const char *const sides[] = {"h表1", "t裏0"};
static const char *const colours[] = {"r赤", "b黒", "g緑"};

static uint32_t next_character(const char **text) {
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
        uint32_t character = next_character(&characters);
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

static bool is_separator(const penney_game_t *game, uint32_t character) {
    return game->kind != PENNEY_DIE &&
           (holds(",-、，", character) || uc_is_property_white_space(character));
}

static size_t find_spelling(const char *const *spellings, size_t count, uint32_t character) {
    for (size_t symbol = 0; symbol < count; symbol++)
        if (holds(spellings[symbol], character))
            return symbol;
    return SIZE_MAX;
}

/* At least the number of symbols, if the character is none of them. */
static size_t symbol_for(const penney_symbols_t *symbols, uint32_t character) {
    const penney_game_t *game = symbols->game;
    for (size_t symbol = 0; symbol < game->symbols; symbol++)
        if (symbols->characters[symbol] == character)
            return symbol;
    if (game->kind == PENNEY_DIE)
        return SIZE_MAX;
    return game->kind == PENNEY_COIN ? find_spelling(sides, COUNT_OF(sides), character)
                                     : find_spelling(colours, COUNT_OF(colours), character);
}

static bool refuse_character(const penney_symbols_t *symbols, phrase_t character, size_t symbol,
                             const path_t *at, problem_t *problem) {
    const penney_game_t *game = symbols->game;
    if (symbol < game->symbols) {
        problem_invalid(problem, at,
                        "Pattern %zu holds %s, but green may stand in a pattern only where it is a "
                        "symbol of its own. Use R and B.",
                        at->index + 1, character.text);
        return problem_fix(problem, json_pack("{s{ss}}", "game", "green", "itself"),
                           "Make green a symbol");
    }
    uint8_t letters[LIMIT_PENNEY_FACES];
    for (size_t letter = 0; letter < game->letters; letter++)
        letters[letter] = (uint8_t)letter;
    buffer_t text = {0};
    problem_invalid(
        problem, at, "Pattern %zu holds %s, which is none of this game's symbols, %s.%s",
        at->index + 1, character.text,
        quoted(penney_spell(&text, symbols, letters, game->letters)).text,
        game->kind == PENNEY_DIE ? " Write a die's faces exactly, with nothing between." : "");
    buffer_free(&text);
    return false;
}

static bool read_run(const penney_symbols_t *symbols, const char *text, const path_t *at,
                     buffer_t *run, problem_t *problem) {
    while (*text) {
        const char *start = text;
        uint32_t character = next_character(&text);
        size_t symbol = symbol_for(symbols, character);
        if (symbol >= symbols->game->letters) {
            if (is_separator(symbols->game, character))
                continue;
            return refuse_character(symbols, quoted_bytes(start, (size_t)(text - start)), symbol,
                                    at, problem);
        }
        if (run->size == LIMIT_PENNEY_LENGTH)
            return problem_over_limit(problem, at, LIMIT_PENNEY_LENGTH,
                                      "Pattern %zu may have at most %s symbols.", at->index + 1,
                                      grouped(LIMIT_PENNEY_LENGTH).text);
        buffer_add_char(run, (char)symbol);
    }
    return run->size ||
           problem_invalid(problem, at, "Pattern %zu needs at least one symbol.", at->index + 1);
}

bool penney_pattern_read(const penney_symbols_t *symbols, const char *text, const path_t *at,
                         penney_pattern_t *pattern, problem_t *problem) {
    buffer_t run = {0};
    bool read = read_run(symbols, text, at, &run, problem);
    if (read)
        *pattern = penney_pattern_new((const uint8_t *)run.data, run.size);
    buffer_free(&run);
    return read;
}

const char *penney_spell(buffer_t *text, const penney_symbols_t *symbols, const uint8_t *run,
                         size_t length) {
    enum {
        LONGEST_CHARACTER = 4
    };
    text->size = 0;
    for (size_t k = 0; k < length; k++)
        text->size += (size_t)u8_uctomb((uint8_t *)buffer_room(text, LONGEST_CHARACTER),
                                        symbols->characters[run[k]], LONGEST_CHARACTER);
    return buffer_text(text);
}
