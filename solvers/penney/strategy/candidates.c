#include "solvers/penney/strategy/candidates.h"

#include <stdlib.h>
#include <string.h>

#include <flint/fmpz_vec.h>
#include <flint/longlong.h>

#include "base/memory.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/states/tracker.h"

bool penney_shortcut_holds(const penney_game_t *game, size_t opponents, size_t length) {
    return penney_game_is_fair(game) && !game->tosses && !game->separate && !game->start_length &&
           opponents == 1 && length >= 3;
}

void penney_shortcut_reply(penney_pattern_t *reply, size_t letter,
                           const penney_pattern_t *opponent) {
    reply->symbols[0] = (uint8_t)letter;
    memcpy(reply->symbols + 1, opponent->symbols, reply->length - 1);
    penney_pattern_changed(reply, 0);
}

static void link_swappable_letters(penney_candidates_t *candidates) {
    bool taken[LIMIT_PENNEY_FACES] = {0};
    penney_mark_named_letters(taken, candidates->game, candidates->opponents);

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

static int compare_runs(const void *a, const void *b, void *length) {
    return memcmp(*(const uint8_t *const *)a, *(const uint8_t *const *)b, *(const size_t *)length);
}

static void list_taken(penney_candidates_t *candidates) {
    penney_lineup_t opponents = candidates->opponents;
    candidates->taken =
        (const uint8_t **)memory_alloc(opponents.players, sizeof *candidates->taken);
    for (size_t i = 0; !candidates->game->separate && i < opponents.players; i++)
        if (!opponents.patterns[i].places &&
            opponents.patterns[i].length == candidates->pattern.length)
            candidates->taken[candidates->taken_count++] = opponents.patterns[i].symbols;
    qsort_r((void *)candidates->taken, candidates->taken_count, sizeof *candidates->taken,
            compare_runs, &candidates->pattern.length);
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
    list_taken(candidates);
    candidates->weights = _fmpz_vec_init((slong)candidates->pattern.length + 1);
    fmpz_one(&candidates->weights[0]);
}

void penney_candidates_free(penney_candidates_t *candidates) {
    free((void *)candidates->taken);
    _fmpz_vec_clear(candidates->weights, (slong)candidates->pattern.length + 1);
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
    candidates->weighed = 0;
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
    candidates->weighed = FLINT_MIN(candidates->weighed, at);
    return true;
}

static bool step(penney_candidates_t *candidates) {
    if (!candidates->started)
        candidates->taken_passed = 0;
    candidates->started =
        candidates->shortcut ? step_shortcut(candidates) : step_search(candidates);
    return candidates->started;
}

size_t penney_candidates_count(penney_candidates_t *candidates) {
    /* Two letters alone give 2^(length - 1) candidates. */
    if (!candidates->shortcut && candidates->game->letters > 1 &&
        candidates->pattern.length > FLINT_BIT_COUNT(LIMIT_PENNEY_CANDIDATES))
        return LIMIT_PENNEY_CANDIDATES + 1;
    size_t count = 0, taken = candidates->shortcut ? 0 : candidates->taken_count;
    while (count <= LIMIT_PENNEY_CANDIDATES + taken && step(candidates))
        count++;
    return count - taken;
}

/* Candidates come in symbol order too, so each opponent is passed once. */
static bool is_taken(penney_candidates_t *candidates) {
    for (; candidates->taken_passed < candidates->taken_count; candidates->taken_passed++) {
        int order = memcmp(candidates->taken[candidates->taken_passed], candidates->pattern.symbols,
                           candidates->pattern.length);
        if (order >= 0)
            return order == 0;
    }
    return false;
}

static bool has_appeared(const penney_candidates_t *candidates) {
    const penney_game_t *game = candidates->game;
    const penney_pattern_t *pattern = &candidates->pattern;
    if (game->start_length < pattern->length ||
        (!game->wild &&
         !memmem(game->start, game->start_length, pattern->symbols, pattern->length)))
        return false;
    size_t seat = candidates->opponents.players;
    penney_pattern_t *seats = memory_alloc(seat + 1, sizeof *seats);
    memcpy(seats, candidates->opponents.patterns, seat * sizeof *seats);
    seats[seat] = *pattern;
    bool ended = penney_start_ends_after(game, (penney_lineup_t){seats, seat + 1});
    free(seats);
    return ended;
}

bool penney_candidates_next(penney_candidates_t *candidates) {
    while (step(candidates))
        if (!is_taken(candidates) && !has_appeared(candidates))
            return true;
    return false;
}

void penney_candidates_rewind(penney_candidates_t *candidates) {
    candidates->started = false;
    memset(candidates->uses, 0, sizeof candidates->uses);
}

const fmpz *penney_candidates_weight(penney_candidates_t *candidates) {
    const penney_pattern_t *pattern = &candidates->pattern;
    for (size_t k = candidates->weighed; k < pattern->length; k++)
        fmpz_mul(&candidates->weights[k + 1], &candidates->weights[k],
                 &candidates->game->weights[pattern->symbols[k]]);
    candidates->weighed = pattern->length;
    return &candidates->weights[pattern->length];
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
