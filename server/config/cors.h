/* Which other sites' pages may call the API. Lists are separated by commas or spaces. */
#pragma once

#include <stdbool.h>

/* Whether every item is "*" or an origin as browsers send it: a scheme and a host, with no path. */
bool cors_is_origin_list(const char *list);

/* The value for Access-Control-Allow-Origin, or NULL if this origin (which may be NULL) has none.
 */
const char *cors_allowed_origin(const char *list, const char *origin);
