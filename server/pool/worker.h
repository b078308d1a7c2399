/* A worker process: it runs handlers on the jobs that the front sends (server/pool/wire.h). */
#pragma once

#include "handlers/handler.h"

/* Returns the exit status, once the front has closed the socket. */
int worker_main(const char *limits, const handler_t *(*handler_of)(size_t route));

/* From now on an allocation beyond this ends the process (base/memory.h). */
void worker_cap_memory(uint64_t bytes);
