/* Fuzzes the handler of the route that FUZZ_ROUTE names. An input is the query, a line end, and the
 * body. Besides not crashing, a handler must give well-formed JSON or text without control codes,
 * and a refusal must be the problem that its status names. */
#include <stdio.h>
#include <stdlib.h>

#include <jansson.h>
#include <unistr.h>

#include "base/allowance.h"
#include "base/memory.h"
#include "server/routes.h"

static const route_t *route;

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    const char *path = getenv("FUZZ_ROUTE");
    route = path ? route_find(routes, path) : NULL;
    if (!route || !route->solve) {
        fputs("Set FUZZ_ROUTE to a route such as /pirates.\n", stderr);
        exit(EXIT_FAILURE);
    }
    handler_setup();
    /* Long solves run the same code as short ones, and would take all of the fuzzer's time. */
    allowance_set((allowance_t){.deadline_ms = 100, .answer_bytes = INT64_MAX});
    return 0;
}

static bool is_clean_text(const buffer_t *text, const char *spared) {
    ucs4_t character;
    for (size_t at = 0; at < text->size;) {
        int length = u8_mbtoucr(&character, (const uint8_t *)text->data + at, text->size - at);
        if (length < 0 ||
            (!u8_strchr((const uint8_t *)spared, character) && phrase_is_control(character)))
            return false;
        at += (size_t)length;
    }
    return text->size > 0;
}

static bool is_json(const buffer_t *text) {
    json_t *parsed =
        json_loadb(text->data, text->size, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, NULL);
    json_decref(parsed);
    return parsed != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* Checking a longer answer would take far more time than making it. */
    const size_t longest_checked = 100000;
    const char *bytes = (const char *)data, *line_end = memchr(bytes, '\n', size);
    size_t body_at = line_end ? (size_t)(line_end - bytes) + 1 : 0;
    char *query = memory_copy_text(bytes, body_at ? body_at - 1 : 0);
    request_t request = {bytes + body_at, size - body_at, query, "", (format_t)(size % 4)};
    buffer_t answer = {0};
    handled_t handled = handler_run(route->solve, &request, &answer);
    const char *spared = handled.format == FORMAT_CSV ? "\r\n\t" : "\n";
    if (handled.code == PROBLEM_INTERNAL ||
        !strstr(buffer_text(&answer), problem_title(handled.code)) ||
        (answer.size <= longest_checked &&
         !(is_clean_text(&answer, spared) &&
           (handled.format != FORMAT_JSON || is_json(&answer))))) {
        fprintf(stderr, "A bad answer: %.2000s\n", buffer_text(&answer));
        abort();
    }
    buffer_free(&answer);
    free(query);
    return 0;
}
