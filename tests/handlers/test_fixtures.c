/* Runs every case in tests/handlers/fixtures/ against its route's handler. A case is a line:
 * `name`, `path`, a body (`request` as JSON, `body` as text, a `file`, or none), perhaps
 * `content_type` and `status`, and either `expect` (see answer_holds) or `text`, the lines of the
 * text view or of the format that the path names. With `"fixed": true`, `expect` is of the answer
 * once the first fix is applied, from the refusal or else the first warning that has one.
 *
 * `"lenient": true` marks a request that is read although openapi.yaml asks for a stricter form.
 *
 * `deadline_ms` shrinks the limits on work, where a fix would else be a solve of seconds.
 *
 * Every reason that a case meets must be fit to show, and every fix must work. */
#include <ctype.h>
#include <glob.h>
#include <stdio.h>

#include "base/allowance.h"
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
    else if (json_object_get(fixture, "file"))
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

static unsigned ask(json_t *fixture, format_t format, buffer_t *answer) {
    const char *target = string_member(fixture, "path");
    size_t path_length = strcspn(target, "?");
    char *path = memory_copy_text(target, path_length);
    const route_t *route = route_find(routes, path);
    free(path);
    assert_true(route && route->solve);
    buffer_t body = body_of(fixture);
    request_t request = {buffer_text(&body), body.size, target + path_length,
                         string_member(fixture, "content_type"), format};
    request.query += *request.query == '?';
    json_int_t deadline = json_integer_value(json_object_get(fixture, "deadline_ms"));
    allowance_set((allowance_t){deadline ? deadline : ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX});
    unsigned status = problem_status(handler_run(route->solve, &request, answer).code);
    buffer_free(&body);
    return status;
}

/* NULL if the path names another format. */
static json_t *ask_json(json_t *fixture, unsigned *status) {
    buffer_t answer = {0};
    *status = ask(fixture, FORMAT_JSON, &answer);
    json_t *parsed = json_loadb(answer.data, answer.size, JSON_REJECT_DUPLICATES, NULL);
    buffer_free(&answer);
    return parsed;
}

/* RFC 7396 */
static json_t *merged(json_t *target, json_t *patch) {
    if (!json_is_object(patch))
        return json_incref(patch);
    json_t *result = json_is_object(target) ? json_copy(target) : json_object(), *value;
    const char *key;
    json_object_foreach (patch, key, value) {
        if (json_is_null(value))
            json_object_del(result, key);
        else
            json_object_set_new(result, key, merged(json_object_get(result, key), value));
    }
    return result;
}

/* Keeps the pairs that the patch does not replace. */
static void add_kept_pairs(buffer_t *query, const char *pairs, json_t *patch) {
    for (size_t size; *pairs; pairs += size + (pairs[size] == '&')) {
        size = strcspn(pairs, "&");
        char *name = memory_copy_text(pairs, strcspn(pairs, "=&"));
        json_t *value = json_object_get(patch, name);
        name[strcspn(name, ".")] = '\0';
        if ((!value || json_is_object(value)) && !json_is_null(json_object_get(patch, name)))
            buffer_printf(query, "%.*s&", (int)size, pairs);
        free(name);
    }
}

/* The same case with the patch applied: to its JSON request if it has one, or else to its query. */
static json_t *patched(json_t *fixture, json_t *patch) {
    json_t *copy = json_copy(fixture), *value;
    json_t *request = json_object_get(fixture, "request");
    const char *path = string_member(fixture, "path"), *key;
    if (json_is_object(request) && !strchr(path, '?')) {
        json_object_set_new(copy, "request", merged(request, patch));
        return copy;
    }
    buffer_t target = {0}, text = {0};
    buffer_printf(&target, "%.*s?", (int)strcspn(path, "?"), path);
    add_kept_pairs(&target, strchr(path, '?') ? strchr(path, '?') + 1 : "", patch);
    json_object_foreach (patch, key, value) {
        if (json_is_null(value))
            continue;
        add_json(value, &text);
        buffer_printf(&target, "%s=", key);
        for (size_t i = 0; i < text.size; i++)
            buffer_printf(&target, "%%%02X", (unsigned char)text.data[i]);
        buffer_add_char(&target, '&');
    }
    json_object_set_new(copy, "path", json_string(buffer_text(&target)));
    buffer_free(&target);
    buffer_free(&text);
    return copy;
}

/* A problem, or else an answer's warnings, as a new list. */
static json_t *notices_of(json_t *answer) {
    json_t *warnings = json_object_get(answer, "warnings");
    return warnings ? json_incref(warnings) : json_pack("[O*]", answer);
}

/* The user's own words stand in quotes, and may hold anything. */
static void check_reason(const char *reason, buffer_t *fault) {
    static const char *const jargon[] = {"JSON", "curl", "HTTP", "null", "Content-",
                                         "=",    "{",    "[0]",  NULL};
    buffer_t ours = {0};
    bool is_quoted = false;
    for (const char *at = reason; *at; at++) {
        is_quoted ^= *at == '"';
        if (!is_quoted)
            buffer_add_char(&ours, *at == '_' && islower((unsigned char)at[1]) ? '=' : *at);
    }
    bool is_fit =
        *reason && !islower((unsigned char)*reason) && strchr(".?", reason[strlen(reason) - 1]);
    for (const char *const *word = jargon; *word; word++)
        is_fit &= !strstr(buffer_text(&ours), *word);
    if (!is_fit)
        buffer_printf(fault, " the reason is not fit to show: %s", reason);
    buffer_free(&ours);
}

static void check_fix(json_t *fixture, json_t *notice, json_t *fix, buffer_t *fault) {
    unsigned status;
    json_t *again = patched(fixture, json_object_get(fix, "set"));
    bool is_refusal = json_object_get(notice, "status");
    buffer_t text = {0};
    status = ask(again, FORMAT_JSON, &text);
    /* An answer settles a refusal, and may be too large to be worth parsing. */
    json_t *answer = is_refusal && status == 200 ? NULL : json_loadb(text.data, text.size, 0, NULL);
    buffer_free(&text);
    json_t *notices = notices_of(answer), *other;
    /* A warning's fix may not cost the answer, and a refusal's may at most uncover another fault.
     */
    bool works = status == 200 || (status < 500 && is_refusal);
    size_t index;
    json_array_foreach (notices, index, other)
        works &= !json_equal(json_object_get(other, "detail"), json_object_get(notice, "detail"));
    if (!works)
        buffer_printf(fault, " the fix \"%s\" leads to: %s", string_member(fix, "title"),
                      string_member(json_array_get(notices, 0), "detail"));
    json_decref(notices);
    json_decref(answer);
    json_decref(again);
}

/* Returns the first fix's patch, or NULL. */
static json_t *check_notices(json_t *fixture, json_t *answer, buffer_t *fault) {
    json_t *notices = notices_of(answer), *notice, *fix, *first = NULL;
    size_t i, j;
    json_array_foreach (notices, i, notice) {
        check_reason(string_member(notice, "reason"), fault);
        json_array_foreach (json_object_get(notice, "fixes"), j, fix) {
            check_fix(fixture, notice, fix, fault);
            first = first ? first : json_object_get(fix, "set");
        }
    }
    json_decref(notices);
    return first;
}

static void check(json_t *fixture, buffer_t *fault) {
    json_t *lines = json_object_get(fixture, "text"), *status = json_object_get(fixture, "status");
    json_t *expected = json_object_get(fixture, "expect");
    unsigned got;
    json_t *answer = ask_json(fixture, &got), *patch = check_notices(fixture, answer, fault);
    if (json_object_get(fixture, "fixed")) {
        json_t *again = patch ? patched(fixture, patch) : NULL;
        json_decref(answer);
        answer = again ? ask_json(again, &got) : NULL;
        json_decref(again);
    }
    buffer_t text = {0};
    if (got != (status ? json_integer_value(status) : 200)) {
        buffer_printf(fault, "status %u: %.400s", got, string_member(answer, "detail"));
    } else if (lines) {
        ask(fixture, FORMAT_TEXT, &text);
        check_text(lines, &text, fault);
    } else if (json_object_size(expected) == 0) {
        buffer_add_text(fault, "the case expects nothing");
    } else {
        answer_holds(answer, expected, fault);
    }
    buffer_free(&text);
    json_decref(answer);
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
