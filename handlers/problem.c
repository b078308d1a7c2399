#include "handlers/problem.h"

#include <inttypes.h>
#include <stdio.h>

#include "handlers/text.h"
#include "handlers/writer.h"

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
    [PROBLEM_UNSUPPORTED_MEDIA_TYPE] = {415, "unsupported_media_type", "Unsupported media type"},
    [PROBLEM_INVALID] = {422, "invalid", "Invalid request"},
    [PROBLEM_OVER_LIMIT] = {422, "over_limit", "Over a limit"},
    [PROBLEM_INFEASIBLE] = {422, "infeasible", "Contradictory constraints"},
    [PROBLEM_DEADLINE] = {422, "deadline", "Past the deadline"},
    [PROBLEM_OUT_OF_MEMORY] = {422, "out_of_memory", "Out of memory"},
    [PROBLEM_BUSY] = {503, "busy", "Busy"},
    [PROBLEM_INTERNAL] = {500, "internal", "Internal error"},
};

unsigned problem_status(problem_code_t code) {
    return registry[code].status;
}

const char *problem_name(problem_code_t code) {
    return registry[code].name;
}

static void add_pointer(buffer_t *out, const path_t *at) {
    if (!at)
        return;
    add_pointer(out, at->parent);
    buffer_add_char(out, '/');
    if (!at->key) {
        buffer_add_integer(out, (int64_t)at->index);
        return;
    }
    for (const char *letter = at->key; *letter; letter++) {
        if (*letter == '~' || *letter == '/')
            buffer_add_text(out, *letter == '~' ? "~0" : "~1");
        else
            buffer_add_char(out, *letter);
    }
}

/* Whether this is the first error, and so was kept. */
static bool record(problem_t *problem, problem_code_t code, const path_t *at, const char *format,
                   va_list arguments) {
    if (problem->code != PROBLEM_NONE)
        return false;
    problem->code = code;
    add_pointer(&problem->pointer, at);
    buffer_vprintf(&problem->detail, format, arguments);
    return true;
}

bool problem_set(problem_t *problem, problem_code_t code, const path_t *at, const char *format,
                 ...) {
    va_list arguments;
    va_start(arguments, format);
    record(problem, code, at, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_over_limit(problem_t *problem, const path_t *at, int64_t limit, const char *format,
                        ...) {
    va_list arguments;
    va_start(arguments, format);
    if (record(problem, PROBLEM_OVER_LIMIT, at, format, arguments))
        problem->limit = limit;
    va_end(arguments);
    return false;
}

bool problem_in_table(problem_t *problem, const path_t *at, int64_t line, const char *column,
                      const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (record(problem, PROBLEM_INVALID, at, format, arguments)) {
        problem->line = line;
        buffer_add_text(&problem->column_name, column ? column : "");
    }
    va_end(arguments);
    return false;
}

void problem_free(problem_t *problem) {
    buffer_free(&problem->detail);
    buffer_free(&problem->pointer);
    buffer_free(&problem->column_name);
    *problem = (problem_t){0};
}

static void write_json(const problem_t *problem, buffer_t *out) {
    write_object(out, NULL);
    write_string(out, "title", registry[problem->code].title);
    write_integer(out, "status", problem_status(problem->code));
    write_string(out, "code", problem_name(problem->code));
    write_bytes(out, "detail", problem->detail.data, problem->detail.size);
    if (problem->pointer.size)
        write_bytes(out, "pointer", problem->pointer.data, problem->pointer.size);
    if (problem->line)
        write_integer(out, "line", problem->line);
    if (problem->column_name.size)
        write_bytes(out, "column", problem->column_name.data, problem->column_name.size);
    else if (problem->column)
        write_integer(out, "column", problem->column);
    if (problem->limit)
        write_integer(out, "limit", problem->limit);
    write_object_end(out);
    buffer_add_char(out, '\n');
}

static void add_text_row(buffer_t *out, const char *label, const buffer_t *value) {
    if (value->size)
        text_line(out, "%-8s %.*s", label, (int)value->size, value->data);
}

static void add_number_row(buffer_t *out, const char *label, int64_t value) {
    if (value)
        text_line(out, "%-8s %" PRId64, label, value);
}

static void write_text(const problem_t *problem, buffer_t *out) {
    text_line(out, "%-8s %s (%u %s)", "error", registry[problem->code].title,
              problem_status(problem->code), problem_name(problem->code));
    add_text_row(out, "detail", &problem->detail);
    add_text_row(out, "pointer", &problem->pointer);
    add_number_row(out, "line", problem->line);
    add_text_row(out, "column", &problem->column_name);
    add_number_row(out, "column", problem->column);
    add_number_row(out, "limit", problem->limit);
}

void problem_write(const problem_t *problem, bool as_text, buffer_t *out) {
    (as_text ? write_text : write_json)(problem, out);
}

phrase_t quoted_bytes(const char *text, size_t size) {
    enum {
        LONGEST = 80
    };
    size_t kept = size < LONGEST ? size : LONGEST;
    while (kept && kept < size && (text[kept] & 0xC0) == 0x80)
        kept--;
    phrase_t phrase;
    snprintf(phrase.text, sizeof phrase.text, "\"%.*s%s\"", (int)kept, kept ? text : "",
             kept < size ? "…" : "");
    return phrase;
}

phrase_t quoted(const char *text) {
    return quoted_bytes(text, strlen(text));
}

phrase_t grouped(int64_t number) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, number);
    phrase_t phrase = {{0}};
    char *out = phrase.text;
    for (int i = 0; i < length; i++) {
        if (i > (number < 0) && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return phrase;
}

phrase_t path_name(const path_t *at) {
    if (!at)
        return (phrase_t){"The request"};
    phrase_t phrase = at->parent ? path_name(at->parent) : (phrase_t){{0}};
    size_t used = strlen(phrase.text);
    if (at->key)
        snprintf(phrase.text + used, sizeof phrase.text - used, "%s%s", used ? "." : "", at->key);
    else
        snprintf(phrase.text + used, sizeof phrase.text - used, "[%zu]", at->index);
    return phrase;
}
