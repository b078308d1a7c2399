/* Reading a request to /penney/opening, whose fields are a survey's. */
#pragma once

#include "handlers/penney/rules.h"

/* Release its rules with penney_rules_free(), whatever this returns. */
bool opening_request_read(penney_survey_t *request, json_t *fields, problem_t *problem);
