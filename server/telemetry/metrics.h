/* Counters for Prometheus. Every label comes from a fixed set. */
#pragma once

#include "server/telemetry/record.h"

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

typedef struct {
    bool can_solve;
    size_t workers, busy_quick, busy_long;
    size_t queued_quick, queued_long;
} pool_stats_t;

void metrics_write(buffer_t *out, pool_stats_t pool, size_t buffered_bytes);
