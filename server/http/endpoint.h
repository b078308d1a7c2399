/* The service's address: listening on it, and asking whoever does whether they are alive. Both
 * exit with one line if they cannot. */
#pragma once

#include "server/config/settings.h"

/* Returns the socket, and adds its URL (with the real port, where 0 was asked for) to `url`. */
int endpoint_listen(const settings_t *settings, buffer_t *url);

/* For a container's health check, which then needs no curl. Returns only if /healthz gives 200. */
void endpoint_check_health(const settings_t *settings);
