#include "handlers/answer/problem.h"

#include "handlers/answer/dump.h"

enum {
    MOST_GATHERED = 10
};

static const struct {
    unsigned status;
    const char *name;
    const char *title;
    const char *description;
} registry[] = {
    [PROBLEM_NONE] = {200, "", "", ""},
    [PROBLEM_MALFORMED] = {400, "malformed", "Malformed request",
                           "The request could not be read: it is empty, its JSON is broken or "
                           "nested too deep, or its headers disagree on where it ends."},
    [PROBLEM_NOT_FOUND] = {404, "not_found", "No such route",
                           "There is nothing at this path. /openapi.yaml lists the routes."},
    [PROBLEM_METHOD_NOT_ALLOWED] =
        {405, "method_not_allowed", "Method not allowed",
         "The route does not take this method. The Allow header lists those that it takes."},
    [PROBLEM_TOO_SLOW] = {408, "too_slow", "Request sent too slowly",
                          "The request did not arrive in time. The connection was slow, or "
                          "Content-Length promised more than was sent."},
    [PROBLEM_TOO_LARGE] =
        {413, "too_large", "Body too large",
         "The body has more bytes than the service accepts. The problem gives the limit."},
    [PROBLEM_QUERY_TOO_LONG] =
        {414, "query_too_long", "Query too long",
         "The question does not fit in a URL. Send it by POST, as the body."},
    [PROBLEM_UNSUPPORTED_MEDIA_TYPE] = {415, "unsupported_media_type", "Unsupported media type",
                                        "The body is compressed, wrapped in a multipart form, or a "
                                        "kind of file that the service does not read."},
    [PROBLEM_INVALID] = {422, "invalid", "Invalid request",
                         "A field or a cell is missing, unknown, repeated or wrong. The problem "
                         "says which, and offers fixes where it can."},
    [PROBLEM_OVER_LIMIT] = {422, "over_limit", "Over a limit",
                            "The question is too large to be attempted. The problem says what to "
                            "reduce, and /limits lists every limit."},
    [PROBLEM_INFEASIBLE] = {422, "infeasible", "Contradictory constraints",
                            "No values can meet all of the constraints at once."},
    [PROBLEM_DEADLINE] = {422, "deadline", "Past the deadline",
                          "The solve had nearly all of its time, and did not finish. Asking again "
                          "helps only if the problem says that other solves shared the machine."},
    [PROBLEM_OUT_OF_MEMORY] = {422, "out_of_memory", "Out of memory",
                               "The solve or its answer needs more memory than the service allows. "
                               "Asking again will not help."},
    [PROBLEM_RATE_LIMITED] = {429, "rate_limited", "Too many requests",
                              "One address asked too fast, or too much at once. Ask again after "
                              "the seconds in Retry-After."},
    [PROBLEM_BUSY] = {503, "busy", "Busy",
                      "The service is overloaded or shutting down, and the question is not at "
                      "fault. Ask again after the seconds in Retry-After."},
    [PROBLEM_INTERNAL] = {500, "internal", "Internal error",
                          "The service has a bug. Other requests were not affected."},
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

const char *problem_description(problem_code_t code) {
    return registry[code].description;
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

bool problem_gather(problem_t *problem, problem_t *fault) {
    if (fault->code == PROBLEM_NONE)
        return true;
    if (problem->code == PROBLEM_NONE) {
        *problem = *fault;
        *fault = (problem_t){0};
        problem->gathered = 1;
        return true;
    }
    bool has_room = problem->gathered++ < MOST_GATHERED;
    const char *reason = buffer_text(&fault->notice.reason);
    if (fault->code == problem->code && !strstr(buffer_text(&problem->notice.reason), reason))
        buffer_printf(&problem->notice.reason, " %s",
                      has_room ? reason : "There are more such faults.");
    problem_free(fault);
    return has_room;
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
