#include "handlers/handler.h"

#include <stdlib.h>

#include <jansson.h>

#include "base/memory.h"

static void *json_alloc(size_t size) {
    return memory_alloc(size, 1);
}

void handler_setup(void) {
    memory_adopt_libraries();
    json_set_alloc_funcs(json_alloc, free);
}

problem_code_t handler_run(handler_t *handler, const request_t *request, buffer_t *out) {
    problem_t problem = {0};
    out->size = 0;
    if (!handler(request, out, &problem)) {
        problem_set(&problem, PROBLEM_INTERNAL, NULL, "The request failed without a reason.");
        out->size = 0;
        problem_write(&problem, request->wants_text, out);
    } else if (!request->wants_text) {
        buffer_add_char(out, '\n');
    }
    problem_code_t code = problem.code;
    problem_free(&problem);
    return code;
}
