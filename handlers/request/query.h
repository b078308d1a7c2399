/* A query or a form, as the JSON request that says the same, so that one reader checks every way
 * in.
 *
 * A dot or a bracket nests, a list has commas or a repeated key, and any value may be JSON text. An
 * object in JSON text is merged into what the pairs before it gave, so a fix can be added to the
 * end of a query. */
#pragma once

#include "handlers/request/fields.h"

/* Appends each pair, decoded, to a JSON list, as [name, value]. */
bool query_split(const char *text, size_t size, json_t *pairs, problem_t *problem);

/* Adds the pairs to `fields`. A value that is not of its field's type stays text, for fields_read()
 * to refuse. */
bool query_read(const json_t *pairs, const field_t *table, json_t *fields, problem_t *problem);
