/* Runs every case in tests/handlers/fixtures/ against its route's handler. A case is a line:
 * `name`, `path`, a body (`request` as JSON, `body` as text, or a `file`), perhaps `content_type`
 * and `status`, and either `expect` (see answer_holds) or `text`, the lines of the text view. */
#include <glob.h>
#include <stdio.h>

#include "base/memory.h"
#include "server/routes.h"
#include "tests/support/answers.h"
#include "tests/support/files.h"
#include "tests/support/testing.h"

static const char *string_member(json_t *fixture, const char *key) {
    const char *text = json_string_value(json_object_get(fixture, key));
    return text ? text : "";
}

static int append(const char *bytes, size_t size, void *out) {
    buffer_add(out, bytes, size);
    return 0;
}

/* The fewest digits that keep every number, so that 0.6 is sent as it was written. */
static void add_json(json_t *value, buffer_t *out) {
    for (size_t digits = 15;; digits++) {
        out->size = 0;
        json_dump_callback(value, append, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        json_t *again = json_loadb(out->data, out->size, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
        bool same = json_equal(value, again);
        json_decref(again);
        if (same || digits == 17)
            return;
    }
}

static buffer_t body_of(json_t *fixture) {
    buffer_t body = {0};
    json_t *text = json_object_get(fixture, "body");
    if (json_object_get(fixture, "request"))
        add_json(json_object_get(fixture, "request"), &body);
    else if (text)
        buffer_add(&body, json_string_value(text), json_string_length(text));
    else
        body = file_read(string_member(fixture, "file"));
    return body;
}

static void check_text(json_t *lines, buffer_t *answer, buffer_t *fault) {
    buffer_t expected = {0};
    for (size_t i = 0; i < json_array_size(lines); i++)
        buffer_printf(&expected, "%s\n", json_string_value(json_array_get(lines, i)));
    if (strcmp(buffer_text(&expected), buffer_text(answer)) != 0)
        buffer_printf(fault, "expected\n%sbut got\n%s", expected.data, answer->data);
    buffer_free(&expected);
}

static void check_json(json_t *expected, const buffer_t *answer, buffer_t *fault) {
    json_t *parsed =
        json_loadb(answer->data, answer->size, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, NULL);
    if (json_object_size(expected) == 0)
        buffer_add_text(fault, "the case expects nothing");
    else
        answer_holds(parsed, expected, fault);
    json_decref(parsed);
}

static void check(json_t *fixture, buffer_t *fault) {
    const char *target = string_member(fixture, "path");
    size_t path_length = strcspn(target, "?");
    char *path = memory_copy_text(target, path_length);
    const route_t *route = route_find(path);
    free(path);
    assert_true(route && route->solve);

    json_t *lines = json_object_get(fixture, "text"), *status = json_object_get(fixture, "status");
    buffer_t body = body_of(fixture), answer = {0};
    request_t request = {buffer_text(&body), body.size, target + path_length,
                         string_member(fixture, "content_type"), lines != NULL};
    request.query += *request.query == '?';
    unsigned got = problem_status(handler_run(route->solve, &request, &answer));
    if (got != (status ? json_integer_value(status) : 200))
        buffer_printf(fault, "status %u: %.400s", got, buffer_text(&answer));
    else if (lines)
        check_text(lines, &answer, fault);
    else
        check_json(json_object_get(fixture, "expect"), &answer, fault);
    buffer_free(&body);
    buffer_free(&answer);
}

static void every_case_holds(void **path) {
    buffer_t file = file_read(*path);
    int cases = 0, faults = 0;
    for (char *rest = buffer_text(&file), *line; (line = strtok_r(rest, "\n", &rest)); cases++) {
        json_error_t error;
        json_t *fixture = json_loads(line, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);
        if (!fixture)
            fail_msg("%s in %.200s", error.text, line);
        buffer_t fault = {0};
        check(fixture, &fault);
        if (fault.size) {
            fprintf(stderr, "%s: %s\n", string_member(fixture, "name"), buffer_text(&fault));
            faults++;
        }
        buffer_free(&fault);
        json_decref(fixture);
    }
    buffer_free(&file);
    assert_true(cases > 0);
    assert_int_equal(faults, 0);
}

int main(void) {
    handler_setup();
    glob_t files;
    if (glob("tests/handlers/fixtures/*.jsonl", 0, NULL, &files) != 0) {
        fputs("There are no fixtures; run this from the project's root.\n", stderr);
        return EXIT_FAILURE;
    }
    struct CMUnitTest *tests = memory_zeroed(files.gl_pathc, sizeof *tests);
    for (size_t i = 0; i < files.gl_pathc; i++)
        tests[i] = (struct CMUnitTest){files.gl_pathv[i], every_case_holds,
                                       .initial_state = files.gl_pathv[i]};
    int failed = _cmocka_run_group_tests("fixtures", tests, files.gl_pathc, NULL, NULL);
    free(tests);
    globfree(&files);
    return failed;
}
