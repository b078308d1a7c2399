/* Reading a request to /penney. */
#pragma once

#include "handlers/penney/rules.h"

typedef struct {
    penney_rules_t rules;
    json_t *pattern_list;
    penney_pattern_t *patterns; /* those that were given */
    size_t pattern_count;
    bool reply;
    int64_t timeline;    /* 0 for none */
    int64_t games, seed; /* no simulation if `games` is 0 */
} race_request_t;

extern const field_t race_fields[];

/* Release with race_request_free(), whatever this returns. */
bool race_request_read(race_request_t *request, json_t *fields, problem_t *problem);
void race_request_free(race_request_t *request);
