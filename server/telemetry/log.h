/* A JSON line per request, on standard output. A thread of its own does the writing, because a
 * file or a terminal can block however its flags are set. */
#pragma once

#include "server/telemetry/record.h"

/* Until this is called, nothing is logged. */
void log_open(void);
/* Gives the reader a moment to take what is left. */
void log_close(void);

void log_request(const record_t *record);
size_t log_dropped(void);
