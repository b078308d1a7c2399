/* The options of a table that is sent as the whole body. */
#pragma once

#include <jansson.h>

#include "handlers/problem.h"

/* Returns the JSON request that says the same, so that one field table checks both forms, or NULL
 * with `problem` set. Release with json_decref(). */
json_t *query_parse(const char *query, problem_t *problem);
