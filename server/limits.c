/* GET /limits: the version, the operator's settings, and every fixed limit. */
#include "base/limits.h"
#include "base/allowance.h"
#include "server/pages.h"

static const limit_t service_limits[] = {
    {"quick_solve_ms", .value = LIMIT_QUICK_SOLVE_MS},
    {"small_bytes", .value = LIMIT_SMALL_BYTES},
    {"head_bytes", .value = LIMIT_HEAD_BYTES},
    {"stall_ms", .value = LIMIT_STALL_MS},
    {"slowest_upload_bytes_per_second", .value = LIMIT_SLOWEST_UPLOAD_BYTES_PER_SECOND},
    {"idle_ms", .value = LIMIT_IDLE_MS},
    {"surplus_connections", .value = LIMIT_SURPLUS_CONNECTIONS},
    {"request_id_bytes", .value = LIMIT_REQUEST_ID_BYTES},
    {"log_backlog_bytes", .value = LIMIT_LOG_BACKLOG_BYTES},
    {0},
};

static const limit_t request_limits[] = {
    {"json_values", .value = LIMIT_JSON_VALUES},
    {"json_depth", .value = LIMIT_JSON_DEPTH},
    {"query_bytes", .value = LIMIT_QUERY_BYTES},
    {"query_pairs", .value = LIMIT_QUERY_PAIRS},
    {"rational_digits", .value = LIMIT_RATIONAL_DIGITS},
    {0},
};

static json_t *group_json(const limit_t *limits) {
    json_t *group = json_object();
    for (const limit_t *limit = limits; limit; limit = limit->name ? limit + 1 : limit->more)
        if (limit->name)
            json_object_set_new(
                group, limit->name,
                json_integer(limit->is_work ? allowance_work(limit->value) : limit->value));
    return group;
}

static json_t *limits_json(const void *asked) {
    const page_request_t *request = asked;
    const settings_t *settings = request->settings;
    const limit_t in_force[] = {
        {"workers", .value = settings->workers},
        {"deadline_ms", .value = settings->deadline_ms},
        {"memory_bytes", .value = settings->memory_bytes},
        {"queue", .value = settings->queue},
        {"body_bytes", .value = settings->body_bytes},
        {"buffer_bytes", .value = settings->buffer_bytes},
        {"connections", .value = settings->connections},
        {"transfer_ms", .value = settings->transfer_ms},
        {.more = service_limits},
    };
    json_t *all = json_pack("{sssoso}", "version", PUZZLED_VERSION, "service", group_json(in_force),
                            "request", group_json(request_limits));
    for (const route_t *route = request->routes; route->path; route++)
        if (route->solve && route->solve->limits)
            json_object_set_new(all, route->path + 1, group_json(route->solve->limits));
    return all;
}

static void limits_report(report_t *report, const void *request) {
    json_t *all = limits_json(request), *group, *value;
    const char *group_name, *name;
    report_line(report, "puzzled %s", PUZZLED_VERSION);
    report_table(report, "limits");
    report_columns(report, "llr", "group", "limit", "value", NULL);
    json_object_foreach (all, group_name, group) {
        json_object_foreach (group, name, value) {
            report_row(report);
            report_text(report, group_name);
            report_text(report, name);
            report_integer(report, json_integer_value(value));
        }
    }
    json_decref(all);
}

void page_limits(const page_request_t *request, content_t *content, problem_t *problem) {
    (void)problem;
    static const part_t parts[] = {{.name = "limits"}, {0}};
    response_t response = {&content->bytes, request->format, "Limits", .parts = parts};
    response_write(&response, limits_json, limits_report, request);
    content->media_type = response_media_type(request->format, false);
}
