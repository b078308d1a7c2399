/* Symbols as users write them. */
#pragma once

#include "handlers/answer/problem.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/pattern.h"

/* A game, and each symbol's canonical character. */
typedef struct {
    const penney_game_t *game;
    uint32_t characters[LIMIT_PENNEY_FACES];
} penney_symbols_t;

/* `characters` is valid UTF-8, and its characters are checked to be distinct. */
bool penney_symbols_read(penney_symbols_t *symbols, const char *characters, const path_t *at,
                         size_t *count, problem_t *problem);

/* Moves past one character of valid UTF-8, and returns it. */
uint32_t penney_next_character(const char **text);

/* In any of its spellings. At least the number of symbols, if the character is none of them. */
size_t penney_symbol_for(const penney_symbols_t *symbols, uint32_t character);

/* What people put between symbols: commas, hyphens and spaces. */
bool penney_is_separator(uint32_t character);
bool penney_is_comma(uint32_t character);

/* Sets `invalid`, for a character in one of the patterns or in the start. Returns false. */
bool penney_refuse_character(const penney_symbols_t *symbols, phrase_t character, const path_t *at,
                             problem_t *problem);

void penney_add_symbol(buffer_t *text, const penney_symbols_t *symbols, size_t symbol);

/* Spells a run of symbols into `text`, which is emptied first, and returns it as a C string. */
const char *penney_spell(buffer_t *text, const penney_symbols_t *symbols, const uint8_t *run,
                         size_t length);
