/* Choosing a format by the Accept header, or by the query. */
#pragma once

#include "handlers/answer/response.h"

/* The one of the highest quality. JSON wins a tie, and then text. */
format_t accept_format(const char *accept);

/* What follows `name=` in the query, up to its end; "" if there is no such pair. */
const char *accept_query_value(const char *query, const char *name);

/* The format that the query names, or else `otherwise`. Handlers read and check that pair for
 * themselves; this is for what the front says without one. */
format_t accept_query_format(const char *query, format_t otherwise);
