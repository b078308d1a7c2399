/* The text of one pair in a query, as a value of its field's type. */
#pragma once

#include "handlers/request/field.h"

/* What the text is as JSON, or NULL if that is no value for this field: [16] is a pattern. `field`
 * may be NULL. */
json_t *query_as_json(const field_t *field, const char *text);
/* Of text that did not parse. */
bool query_is_meant_as_json(const field_t *field, const char *text);

/* These cut the text in place. */

/* NULL only for a map, or where `from_text` gives that. */
json_t *query_as_typed(const field_t *field, char *text);
char *query_trim(char *text);
/* Ends the text at its last colon, and returns what came after, trimmed; or NULL. */
char *query_cut_last(char *text);
