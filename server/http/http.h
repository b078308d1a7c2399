/* Carries requests through their phases, with libmicrohttpd driven from the front's own loop. (With
 * a thread of its own, version 0.9.75 stalls when exactly 128 sockets are ready.) */
#pragma once

#include "server/http/route.h"

/* Takes over the listening socket. */
void http_open(const settings_t *settings, const route_t *routes, int listener);
/* Call once the pool has closed, so that no connection is suspended. */
void http_close(void);

/* How long the loop may sleep before http_run(), up to `longest_ms`. */
int http_sleep_ms(int longest_ms);
void http_run(void);
/* Checks every client's deadline. */
void http_tick(void);

/* From now on new solves and /readyz get `busy`, and connections close after their answer. */
void http_drain(void);
/* Those that began before any drain. */
size_t http_requests_under_way(void);
size_t http_connections(void);
