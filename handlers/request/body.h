/* Parsing a body as JSON, within the limits on its depth and its count of values. */
#pragma once

#include <jansson.h>

#include "handlers/answer/problem.h"

/* Any JSON value, in UTF-8 or as a byte-order mark says. Every number becomes a real, or a string
 * if a real would round its whole part. Returns NULL with `problem` set, or a value to release with
 * json_decref(). */
json_t *body_parse(const char *bytes, size_t size, problem_t *problem);

/* The same, but integers stay integers, which spares a long list a strtod() for each, and JSON
 * Lines become a list. The value must not be changed. */
json_t *body_parse_file(const char *bytes, size_t size, problem_t *problem);

/* Whether it starts as JSON Lines do, with an object on each line. */
bool body_is_json_lines(const char *bytes, size_t size);
