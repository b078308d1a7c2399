/* The front process: it starts the parts, turns the loop, and drains on SIGTERM or SIGINT. */
#pragma once

#include "server/config/settings.h"

/* Returns once drained. Exits with one line if it cannot start. */
void service_run(const settings_t *settings);
