/* Fuzzes the query and form reader alone, with every route's fields. It solves nothing, so it runs
 * far more inputs a second than a route. The same pairs must read the same in a URL and as a form.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/request/arena.h"
#include "server/routes.h"

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    handler_setup();
    return 0;
}

/* The fields, or else the problem. */
static json_t *reading_of(const handler_t *handler, const request_t *request) {
    response_t response = {.parts = handler->parts};
    question_t question;
    bool valid = question_read(&question, request, &handler->form, &response);
    if (valid != (response.problem.code == PROBLEM_NONE))
        abort();
    json_t *reading = valid ? json_incref(question.fields) : problem_json(&response.problem);
    question_free(&question);
    problem_free(&response.problem);
    return reading;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = memory_copy_text((const char *)data, size);
    size_t name = strspn(text, "abcdefghijklmnopqrstuvwxyz._");
    bool is_form = *text >= 'a' && text[name] == '=' && !strpbrk(text, "\r\n");
    for (const route_t *route = routes; route->path; route++) {
        if (!route->solve)
            continue;
        arena_open();
        json_t *by_url = reading_of(route->solve, &(request_t){"", 0, text, "", FORMAT_JSON});
        json_t *by_form =
            is_form
                ? reading_of(route->solve, &(request_t){text, strlen(text), "", "", FORMAT_JSON})
                : json_incref(by_url);
        if (!json_equal(by_url, by_form))
            abort();
        json_decref(by_url);
        json_decref(by_form);
        arena_close();
    }
    free(text);
    return 0;
}
