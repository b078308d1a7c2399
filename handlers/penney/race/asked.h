/* What a request to /penney asks. */
#pragma once

#include "handlers/penney/rules.h"

typedef struct {
    penney_rules_t rules;
    penney_pattern_t *patterns; /* those that were given */
    size_t pattern_count;
    bool reply;
    int64_t timeline;    /* 0 for none */
    int64_t games, seed; /* no simulation if `games` is 0 */

    /* The extras of an endless game. */
    bool wants_durations, wants_working, wants_formula;
    fmpq *quantiles;
    size_t quantile_count;
    int64_t turns; /* 0 for none */

    /* As they were given, where the game keeps them in another form; -1 or NULL if they were not.
     */
    json_t *pattern_list, *include, *quantile_list;
    int streams, ties;
    const char *start;
    buffer_t start_symbols;

    json_t *split; /* the patterns, with those that look joined taken apart; or NULL */
} race_request_t;

static inline penney_lineup_t race_given_lineup(const race_request_t *request) {
    return (penney_lineup_t){request->patterns, request->pattern_count};
}
