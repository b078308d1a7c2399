/* A worker process: it runs handlers on the jobs that the front sends (server/wire.h). */
#pragma once

#include <stdint.h>

/* Returns the exit status, once the front has closed the socket. */
int worker_main(uint64_t memory_bytes);
