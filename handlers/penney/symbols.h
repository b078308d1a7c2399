/* Symbols and patterns as users write them. */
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

/* `at` is an item of a list. On success, release with penney_pattern_free(). */
bool penney_pattern_read(const penney_symbols_t *symbols, const char *text, const path_t *at,
                         penney_pattern_t *pattern, problem_t *problem);

/* Spells a run of symbols into `text`, which is emptied first, and returns it as a C string. */
const char *penney_spell(buffer_t *text, const penney_symbols_t *symbols, const uint8_t *run,
                         size_t length);
