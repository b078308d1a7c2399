/* Reading a request to /penney/table. */
#pragma once

#include "handlers/penney/rules.h"

typedef struct {
    penney_survey_t survey;
    bool wants_equilibrium;
} table_request_t;

extern const field_t table_fields[];

/* Release its rules with penney_rules_free(), whatever this returns. */
bool table_request_read(table_request_t *request, json_t *fields, problem_t *problem);
