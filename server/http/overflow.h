/* libmicrohttpd refuses a request line that outgrows the connection's memory by itself, in HTML.
 * It gives notice only in its log, and does not say whose line it is. These find that out, so that
 * our own reply can go first. */
#pragma once

#include <stdarg.h>

#include "server/http/exchange.h"

/* Whether a message for the library's log announces such a refusal. */
bool overflow_is_announced(const char *format, va_list arguments);

/* Call once a request's headers are in. */
void overflow_count_request(client_t *client);

/* Whether the library has read a memory's worth from the client beyond its counted requests. */
bool overflow_is_from(const client_t *client);
