#include "server/telemetry/metrics.h"

#include "base/count.h"
#include "base/memory.h"
#include "server/telemetry/log.h"

enum {
    FIRST_STATUS = 200,
    STATUS_COUNT = 400,
};

/* In microseconds. The last bucket has no bound. */
static const int64_t bucket_bounds[] = {250,    1000,    5000,    25000,   100000,
                                        250000, 1000000, 2500000, 5000000, 10000000};
enum {
    BUCKET_COUNT = COUNT_OF(bucket_bounds) + 1
};

static const char *const restart_names[] = {
    [RESTART_DEADLINE] = "deadline", [RESTART_MEMORY] = "out_of_memory", [RESTART_CRASH] = "crash",
    [RESTART_HANG_UP] = "hang_up",   [RESTART_NO_SLOT] = "no_long_slot",
};

typedef struct {
    const char *route;
    size_t by_status[STATUS_COUNT];
    size_t by_bucket[BUCKET_COUNT];
    size_t count;
    int64_t duration;
} row_t;

/* One for each route that has been asked. */
static row_t *by_route;
static size_t row_count;

static size_t by_code[PROBLEM_CODE_COUNT], restarts[RESTART_REASON_COUNT], connections;

void metrics_count_request(const record_t *record) {
    size_t row = 0, bucket = 0;
    while (row < row_count && by_route[row].route != record->route)
        row++;
    if (row == row_count) {
        by_route = memory_resize(by_route, ++row_count, sizeof *by_route);
        by_route[row] = (row_t){.route = record->route};
    }
    while (bucket < BUCKET_COUNT - 1 && record->duration > bucket_bounds[bucket])
        bucket++;
    by_route[row].by_status[record->status - FIRST_STATUS]++;
    by_route[row].by_bucket[bucket]++;
    by_route[row].count++;
    by_route[row].duration += record->duration;
    by_code[record->code]++;
}

void metrics_count_restart(restart_t reason) {
    restarts[reason]++;
}

void metrics_set_connections(size_t count) {
    connections = count;
}

/* Introduces a metric, and returns its name for the samples that follow. */
static const char *describe(buffer_t *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
    return name;
}

static void write_single(buffer_t *out, const char *name, const char *type, const char *help,
                         size_t value) {
    buffer_printf(out, "%s %zu\n", describe(out, name, type, help), value);
}

static void write_by_lane(buffer_t *out, const char *name, const char *help, size_t quick,
                          size_t slow) {
    describe(out, name, "gauge", help);
    buffer_printf(out, "%s{lane=\"quick\"} %zu\n%s{lane=\"long\"} %zu\n", name, quick, name, slow);
}

static void write_requests(buffer_t *out) {
    const char *name = describe(out, "puzzled_requests_total", "counter", "Finished requests.");
    for (size_t row = 0; row < row_count; row++)
        for (size_t status = 0; status < STATUS_COUNT; status++)
            if (by_route[row].by_status[status])
                buffer_printf(out, "%s{route=\"%s\",status=\"%zu\"} %zu\n", name,
                              by_route[row].route, FIRST_STATUS + status,
                              by_route[row].by_status[status]);

    name = describe(out, "puzzled_problems_total", "counter", "Errors sent, by their code.");
    for (problem_code_t code = PROBLEM_NONE + 1; code < PROBLEM_CODE_COUNT; code++)
        buffer_printf(out, "%s{code=\"%s\"} %zu\n", name, problem_name(code), by_code[code]);
    write_single(out, "puzzled_deadlines_total", "counter", "Solves that passed their deadline.",
                 by_code[PROBLEM_DEADLINE]);
}

static void write_durations(buffer_t *out) {
    const char *name = describe(out, "puzzled_request_duration_seconds", "histogram",
                                "From the request line to the answer's last byte.");
    for (size_t row = 0; row < row_count; row++) {
        const char *route = by_route[row].route;
        size_t count = by_route[row].count, so_far = 0;

        for (size_t bucket = 0; bucket < BUCKET_COUNT - 1; bucket++) {
            so_far += by_route[row].by_bucket[bucket];
            buffer_printf(out, "%s_bucket{route=\"%s\",le=\"%g\"} %zu\n", name, route,
                          (double)bucket_bounds[bucket] / 1e6, so_far);
        }
        buffer_printf(out, "%s_bucket{route=\"%s\",le=\"+Inf\"} %zu\n", name, route, count);
        buffer_printf(out, "%s_sum{route=\"%s\"} %.6f\n", name, route,
                      (double)by_route[row].duration / 1e6);
        buffer_printf(out, "%s_count{route=\"%s\"} %zu\n", name, route, count);
    }
}

static void write_workers(buffer_t *out, pool_stats_t stats) {
    write_single(out, "puzzled_workers", "gauge", "Worker processes.", stats.workers);
    write_by_lane(out, "puzzled_busy_workers", "Workers that are solving.", stats.busy_quick,
                  stats.busy_long);
    write_by_lane(out, "puzzled_queue_depth", "Solves waiting for a worker.", stats.queued_quick,
                  stats.queued_long);
    const char *name =
        describe(out, "puzzled_worker_restarts_total", "counter", "Workers replaced.");
    for (size_t reason = 0; reason < RESTART_REASON_COUNT; reason++)
        buffer_printf(out, "%s{reason=\"%s\"} %zu\n", name, restart_names[reason],
                      restarts[reason]);
}

void metrics_write(buffer_t *out, pool_stats_t pool, size_t buffered_bytes) {
    buffer_printf(out, "%s{version=\"%s\"} 1\n",
                  describe(out, "puzzled_build_info", "gauge", "The version."), PUZZLED_VERSION);
    write_requests(out);
    write_durations(out);
    write_workers(out, pool);
    write_single(out, "puzzled_connections", "gauge", "Open connections.", connections);
    write_single(out, "puzzled_buffered_bytes", "gauge", "Bodies and answers held.",
                 buffered_bytes);
    write_single(out, "puzzled_log_lines_dropped_total", "counter",
                 "Log lines lost to a slow reader.", log_dropped());
}
