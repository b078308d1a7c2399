/* Reading a request to /pirates, and refusing a bad or oversized one before anything is solved. */
#pragma once

#include "handlers/pirates/rules.h"
#include "solvers/pirates/solve.h"

typedef struct {
    pirates_rules_t rules;
    pirates_question_t question; /* its game is a copy of the rules'; its proposal is owned here */
    bool wants_rounds;
    json_t *include, *proposal; /* as they were given */
} pirates_request_t;

extern const field_t pirates_fields[];

/* `part` is the extra that the chosen table of a CSV answer needs, or NULL. Release `request` with
 * pirates_request_free(), whatever this returns. */
bool pirates_request_read(pirates_request_t *request, json_t *fields, const char *part,
                          problem_t *problem);
void pirates_request_free(pirates_request_t *request);
