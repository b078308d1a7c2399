#include "solvers/penney/candidates.h"

#include <string.h>

#include "solvers/penney/limits.h"

bool penney_shortcut_holds(const penney_game_t *game, size_t opponents, size_t length) {
    return penney_game_is_fair(game) && !game->tosses && opponents == 1 && length >= 3;
}

void penney_shortcut_reply(penney_pattern_t *reply, size_t letter,
                           const penney_pattern_t *opponent) {
    reply->symbols[0] = (uint8_t)letter;
    memcpy(reply->symbols + 1, opponent->symbols, reply->length - 1);
    penney_pattern_changed(reply, 0);
}

static void link_swappable_letters(penney_candidates_t *candidates) {
    bool taken[LIMIT_PENNEY_FACES] = {0};
    for (size_t i = 0; i < candidates->opponents.players; i++)
        for (size_t k = 0; k < candidates->opponents.patterns[i].length; k++)
            taken[candidates->opponents.patterns[i].symbols[k]] = true;

    bool seen[LIMIT_PENNEY_FACES] = {0}; /* by first twin, as is `latest` */
    uint8_t latest[LIMIT_PENNEY_FACES];
    for (size_t i = 0; i < candidates->game->letters; i++) {
        uint8_t letter = (uint8_t)i;
        candidates->first[i] = candidates->before[i] = candidates->after[i] = letter;
        if (taken[i])
            continue;
        size_t twin = penney_first_twin(candidates->game, i);
        if (seen[twin]) {
            candidates->first[i] = candidates->first[latest[twin]];
            candidates->before[i] = latest[twin];
            candidates->after[latest[twin]] = letter;
        }
        seen[twin] = true;
        latest[twin] = letter;
    }
}

void penney_candidates_init(penney_candidates_t *candidates, const penney_game_t *game,
                            penney_lineup_t opponents, bool shortcut) {
    *candidates = (penney_candidates_t){
        .pattern = penney_pattern_new(NULL, opponents.patterns[0].length),
        .game = game,
        .opponents = opponents,
        .shortcut = shortcut,
    };
    link_swappable_letters(candidates);
}

void penney_candidates_free(penney_candidates_t *candidates) {
    penney_pattern_free(&candidates->pattern);
}

/* The first letter from `letter` on that may follow those in use, or one past the last. */
static size_t next_letter(const penney_candidates_t *candidates, size_t letter) {
    while (letter < candidates->game->letters && candidates->before[letter] != letter &&
           !candidates->uses[candidates->before[letter]])
        letter++;
    return letter;
}

static bool step_shortcut(penney_candidates_t *candidates) {
    size_t letter =
        candidates->started ? next_letter(candidates, candidates->pattern.symbols[0] + 1U) : 0;
    if (letter == candidates->game->letters)
        return false;
    penney_shortcut_reply(&candidates->pattern, letter, &candidates->opponents.patterns[0]);
    return true;
}

/* As an odometer: raises the last letter that can be raised, and returns those after it to 0. */
static bool step_search(penney_candidates_t *candidates) {
    penney_pattern_t *pattern = &candidates->pattern;
    size_t at = 0, letter = 0;
    if (candidates->started) {
        at = pattern->length;
        do {
            if (at-- == 0)
                return false;
            candidates->uses[pattern->symbols[at]]--;
            letter = next_letter(candidates, pattern->symbols[at] + 1U);
        } while (letter == candidates->game->letters);
    }
    for (size_t k = at; k < pattern->length; k++, letter = 0) {
        pattern->symbols[k] = (uint8_t)letter;
        candidates->uses[letter]++;
    }
    penney_pattern_changed(pattern, at);
    return true;
}

static bool is_taken(const penney_candidates_t *candidates) {
    for (size_t i = 0; i < candidates->opponents.players; i++)
        if (penney_pattern_equal(&candidates->pattern, &candidates->opponents.patterns[i]))
            return true;
    return false;
}

bool penney_candidates_next(penney_candidates_t *candidates) {
    do
        candidates->started =
            candidates->shortcut ? step_shortcut(candidates) : step_search(candidates);
    while (candidates->started && is_taken(candidates));
    return candidates->started;
}

typedef struct {
    const penney_candidates_t *candidates;
    uint8_t *out;
    size_t count, most;
    uint8_t renamed[LIMIT_PENNEY_FACES];
    bool named[LIMIT_PENNEY_FACES], name_taken[LIMIT_PENNEY_FACES];
} expansion_t;

/* Tries each free name for the next letter, from place `at` on, that has none yet. */
static void rename_from(expansion_t *expansion, size_t at) {
    const penney_candidates_t *candidates = expansion->candidates;
    const penney_pattern_t *pattern = &candidates->pattern;
    while (at < pattern->length && expansion->named[pattern->symbols[at]])
        at++;
    if (at == pattern->length) {
        uint8_t *out = expansion->out + expansion->count++ * pattern->length;
        for (size_t k = 0; k < pattern->length; k++)
            out[k] = expansion->renamed[pattern->symbols[k]];
        return;
    }
    uint8_t letter = pattern->symbols[at];
    expansion->named[letter] = true;
    for (uint8_t name = candidates->first[letter]; expansion->count < expansion->most;
         name = candidates->after[name]) {
        if (!expansion->name_taken[name]) {
            expansion->renamed[letter] = name;
            expansion->name_taken[name] = true;
            rename_from(expansion, at + 1);
            expansion->name_taken[name] = false;
        }
        if (candidates->after[name] == name)
            break;
    }
    expansion->named[letter] = false;
}

size_t penney_candidates_expand(const penney_candidates_t *candidates, uint8_t *out, size_t most) {
    expansion_t expansion = {.candidates = candidates, .out = out, .most = most};
    rename_from(&expansion, 0);
    return expansion.count;
}
