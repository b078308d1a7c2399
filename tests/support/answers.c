#include "tests/support/answers.h"

#include <stdio.h>

#include "tests/support/testing.h"

json_t *answer_to(const handler_t *handler, const request_t *request) {
    buffer_t out = {0};
    handler_run(handler, request, &out);
    json_error_t error;
    json_t *answer = json_loadb(out.data, out.size, JSON_REJECT_DUPLICATES, &error);
    if (!answer)
        fail_msg("The answer is not JSON (%s): %.500s", error.text, buffer_text(&out));
    buffer_free(&out);
    return answer;
}

json_t *answer_to_body(const handler_t *handler, const char *format, ...) {
    buffer_t body = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&body, format, arguments);
    va_end(arguments);
    json_t *answer = answer_to(handler, &(request_t){body.data, body.size, "", "", FORMAT_JSON});
    buffer_free(&body);
    return answer;
}

static bool string_holds(const char *text, const char *wanted) {
    size_t dots = strlen("…"), length = strlen(wanted);
    if (length > 2 * dots && strncmp(wanted, "…", dots) == 0 &&
        strcmp(wanted + length - dots, "…") == 0)
        return memmem(text, strlen(text), wanted + dots, length - 2 * dots) != NULL;
    return strcmp(text, wanted) == 0;
}

static bool scalar_holds(json_t *answer, json_t *expected) {
    const char *wanted = json_string_value(expected);
    if (wanted && strcmp(wanted, "<absent>") == 0)
        return !answer;
    if (wanted && json_is_object(answer))
        answer = json_object_get(answer, "exact");
    if (wanted && json_is_string(answer))
        return string_holds(json_string_value(answer), wanted);
    if (json_is_number(expected) && json_is_number(answer))
        return json_number_value(expected) == json_number_value(answer);
    return json_equal(answer, expected);
}

static bool member_holds(json_t *answer, const char *key, json_t *expected, buffer_t *fault) {
    size_t before = fault->size;
    buffer_printf(fault, "/%s", key);
    json_t *member = json_is_array(answer) ? json_array_get(answer, strtoul(key, NULL, 10))
                                           : json_object_get(answer, key);
    if (!answer_holds(member, expected, fault))
        return false;
    fault->size = before;
    return true;
}

bool answer_holds(json_t *answer, json_t *expected, buffer_t *fault) {
    json_t *part;
    if (json_is_object(expected) && (json_is_object(answer) || json_is_array(answer))) {
        const char *key;
        json_object_foreach (expected, key, part)
            if (!member_holds(answer, key, part, fault))
                return false;
        return true;
    }
    if (json_is_array(expected) && json_is_array(answer) &&
        json_array_size(expected) == json_array_size(answer)) {
        size_t index;
        json_array_foreach (expected, index, part) {
            char key[24];
            snprintf(key, sizeof key, "%zu", index);
            if (!member_holds(answer, key, part, fault))
                return false;
        }
        return true;
    }
    if (scalar_holds(answer, expected))
        return true;
    char *wanted = json_dumps(expected, JSON_ENCODE_ANY),
         *got = json_dumps(answer, JSON_ENCODE_ANY);
    buffer_printf(fault, ": expected %.300s, got %.300s", wanted, got ? got : "nothing");
    free(wanted);
    free(got);
    return false;
}

void assert_answer_holds(json_t *answer, const char *expected) {
    buffer_t text = {0}, fault = {0};
    for (const char *letter = expected; *letter; letter++)
        buffer_add_char(&text, *letter == '\'' ? '"' : *letter);
    json_t *parsed = json_loads(buffer_text(&text), JSON_DECODE_ANY, NULL);
    assert_non_null(parsed);
    if (!answer_holds(answer, parsed, &fault))
        fail_msg("%s\nin %.600s", buffer_text(&fault), json_dumps(answer, JSON_ENCODE_ANY));
    json_decref(parsed);
    buffer_free(&text);
    buffer_free(&fault);
}
