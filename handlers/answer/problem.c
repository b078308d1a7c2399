#include "handlers/answer/problem.h"

#include "handlers/answer/dump.h"

static const struct {
    unsigned status;
    const char *name;
    const char *title;
} registry[] = {
    [PROBLEM_NONE] = {200, "", ""},
    [PROBLEM_MALFORMED] = {400, "malformed", "Malformed request"},
    [PROBLEM_NOT_FOUND] = {404, "not_found", "No such route"},
    [PROBLEM_METHOD_NOT_ALLOWED] = {405, "method_not_allowed", "Method not allowed"},
    [PROBLEM_TOO_SLOW] = {408, "too_slow", "Request sent too slowly"},
    [PROBLEM_TOO_LARGE] = {413, "too_large", "Body too large"},
    [PROBLEM_QUERY_TOO_LONG] = {414, "query_too_long", "Query too long"},
    [PROBLEM_UNSUPPORTED_MEDIA_TYPE] = {415, "unsupported_media_type", "Unsupported media type"},
    [PROBLEM_INVALID] = {422, "invalid", "Invalid request"},
    [PROBLEM_OVER_LIMIT] = {422, "over_limit", "Over a limit"},
    [PROBLEM_INFEASIBLE] = {422, "infeasible", "Contradictory constraints"},
    [PROBLEM_DEADLINE] = {422, "deadline", "Past the deadline"},
    [PROBLEM_OUT_OF_MEMORY] = {422, "out_of_memory", "Out of memory"},
    [PROBLEM_RATE_LIMITED] = {429, "rate_limited", "Too many requests"},
    [PROBLEM_BUSY] = {503, "busy", "Busy"},
    [PROBLEM_INTERNAL] = {500, "internal", "Internal error"},
};

unsigned problem_status(problem_code_t code) {
    return registry[code].status;
}

const char *problem_name(problem_code_t code) {
    return registry[code].name;
}

const char *problem_title(problem_code_t code) {
    return registry[code].title;
}

/* Whether this is the first error, and so is kept. */
static bool start(problem_t *problem, problem_code_t code, const path_t *at) {
    problem->is_outdone = problem->code != PROBLEM_NONE;
    if (problem->is_outdone)
        return false;
    problem->code = code;
    path_add_pointer(&problem->pointer, at);
    buffer_printf(&problem->field, "%s%s", at ? path_name(at).text : "", at ? ": " : "");
    return true;
}

bool problem_set(problem_t *problem, problem_code_t code, const path_t *at, const char *reason,
                 ...) {
    if (start(problem, code, at))
        BUFFER_FORMAT(&problem->notice.reason, reason);
    return false;
}

bool problem_over_limit(problem_t *problem, const path_t *at, int64_t limit, const char *reason,
                        ...) {
    if (start(problem, PROBLEM_OVER_LIMIT, at)) {
        BUFFER_FORMAT(&problem->notice.reason, reason);
        problem->limit = limit;
    }
    return false;
}

bool problem_in_table(problem_t *problem, const path_t *at, int64_t line, const char *column,
                      const char *reason, ...) {
    if (start(problem, PROBLEM_INVALID, at)) {
        BUFFER_FORMAT(&problem->notice.reason, reason);
        problem->line = line;
        buffer_add_text(&problem->column_name, column ? column : "");
    }
    return false;
}

void problem_free(problem_t *problem) {
    notice_free(&problem->notice);
    buffer_free(&problem->pointer);
    buffer_free(&problem->field);
    buffer_free(&problem->column_name);
    json_decref(problem->accepted);
    *problem = (problem_t){0};
}

static json_t *string_if_any(const buffer_t *text) {
    return text->size ? dump_string(text->data, text->size) : NULL;
}

static json_t *integer_if_any(int64_t number) {
    return number ? json_integer(number) : NULL;
}

json_t *problem_json(const problem_t *problem) {
    const char *name = problem_name(problem->code);
    json_t *object =
        json_pack("{ss+sssiss}", "type", "/problems/", name, "title", problem_title(problem->code),
                  "status", (int)problem_status(problem->code), "code", name);
    notice_json(object, problem->field.data, &problem->notice);
    json_t *column = string_if_any(&problem->column_name);
    json_object_update_new(
        object, json_pack("{so*so*so*so*sO*}", "pointer", string_if_any(&problem->pointer), "line",
                          integer_if_any(problem->line), "column",
                          column ? column : integer_if_any(problem->column), "limit",
                          integer_if_any(problem->limit), "accepted", problem->accepted));
    return object;
}

void problem_report(report_t *report, const problem_t *problem) {
    static const char *const shown[] = {"detail", "pointer", "line", "column", "limit", NULL};
    json_t *object = problem_json(problem);
    report_facts(report);
    report_fact(report, "error");
    report_format(report, "%s (%u %s)", problem_title(problem->code), problem_status(problem->code),
                  problem_name(problem->code));
    for (const char *const *key = shown; *key; key++) {
        json_t *value = json_object_get(object, *key);
        if (value)
            report_fact(report, *key);
        if (json_is_string(value))
            report_text(report, json_string_value(value));
        else if (value)
            report_integer(report, json_integer_value(value));
    }
    json_decref(object);
}
