/* Counters for Prometheus. Every label comes from a fixed set. */
#pragma once

#include "server/record.h"

typedef enum {
    RESTART_DEADLINE,
    RESTART_MEMORY,
    RESTART_CRASH,
    RESTART_HANG_UP,
    RESTART_NO_SLOT,
    RESTART_REASON_COUNT,
} restart_t;

void metrics_count_request(const record_t *record);
void metrics_count_restart(restart_t reason);
void metrics_set_connections(size_t count);

void metrics_write(buffer_t *out);
