/* POST /penney: what was asked and what was found, shared by its steps and its two views. */
#pragma once

#include "handlers/penney/rules.h"
#include "solvers/penney/outcome.h"
#include "solvers/penney/reply.h"
#include "solvers/penney/simulation.h"

/* {0} is nothing yet. */
typedef struct {
    penney_rules_t rules;
    penney_pattern_t *patterns; /* the reply's seat, if there is one, is last */
    size_t players;
    bool reply;
    int64_t timeline;    /* 0 for none */
    int64_t games, seed; /* no simulation if `games` is 0 */

    penney_replies_t replies;
    penney_outcome_t outcome;
    fmpq_t draw;
    fmpq *waits; /* NULL in a limited game */
    penney_simulation_t simulation;
} penney_race_t;

static inline penney_lineup_t penney_race_lineup(const penney_race_t *race) {
    return (penney_lineup_t){race->patterns, race->players};
}

static inline const char *penney_reply_text(penney_race_t *race, size_t index) {
    size_t length = race->replies.length;
    return penney_run_text(&race->rules, race->replies.symbols + index * length, length);
}

/* NULL for a draw. */
static inline const char *penney_sample_winner(penney_race_t *race) {
    size_t winner = race->simulation.sample.winner;
    return winner < race->players ? penney_pattern_text(&race->rules, &race->patterns[winner])
                                  : NULL;
}

/* Reads the patterns that were given, and leaves room for the reply. */
bool penney_race_read(penney_race_t *race, json_t *root, problem_t *problem);

/* Both count the timeline as they write it. */
void penney_race_json(penney_race_t *race, buffer_t *out);
void penney_race_text(penney_race_t *race, buffer_t *out);
