/* How long a client may take over each phase. libmicrohttpd's own timeout is for idleness only,
 * and a byte every half second outlives it. */
#pragma once

#include "server/http/exchange.h"

/* Refuses or disconnects a client that has run out of time. */
void timeouts_enforce(client_t *client, int64_t now, const settings_t *settings);

/* Whether the client of a slow answer has hung up. One that only half-closes after sending looks
 * the same, which is why quicker answers are not asked about. */
bool timeouts_client_left(const client_t *client, int64_t now);

/* Shuts the socket down, which libmicrohttpd sees as the client closing it. */
void timeouts_disconnect(client_t *client);
