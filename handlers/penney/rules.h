/* `game`, `score` and `tosses`, which all three routes take and repeat in their answers. */
#pragma once

#include "handlers/fields.h"
#include "handlers/penney/symbols.h"

/* Start from {0}, and release with penney_rules_free(). Borrows from the request. */
typedef struct {
    penney_game_t game;
    penney_symbols_t symbols;

    /* As they were given, where the game keeps them in another form. */
    const char *faces;
    fmpq *weights;
    size_t weight_count;
    int64_t greens;
    int green;

    buffer_t spelling;
} penney_rules_t;

/* Reads the request's object: the rules, and up to four fields of the route's own. */
bool penney_rules_read(penney_rules_t *rules, json_t *root, const field_t *own, size_t count,
                       problem_t *problem);
void penney_rules_free(penney_rules_t *rules);

/* For the routes that compare all the patterns of one length: their field, and the check that
 * there is more than one such pattern. */
field_t penney_length_field(int64_t *length);
bool penney_check_choice(const penney_rules_t *rules, problem_t *problem);

extern const char *const penney_kind_names[], *const penney_score_names[],
                                                  *const penney_green_names[];

/* A run of symbols as text, valid until the next call. */
static inline const char *penney_run_text(penney_rules_t *rules, const uint8_t *run,
                                          size_t length) {
    return penney_spell(&rules->spelling, &rules->symbols, run, length);
}

static inline const char *penney_pattern_text(penney_rules_t *rules,
                                              const penney_pattern_t *pattern) {
    return penney_run_text(rules, pattern->symbols, pattern->length);
}

/* Sets `over_limit`: "<what> would take too long. <advice>", with what else of the rules could be
 * eased. Returns false. */
bool penney_refuse_work(const penney_rules_t *rules, const path_t *at, const char *what,
                        const char *advice, problem_t *problem);
