#include "handlers/handler.h"

#include <stdlib.h>

#include <jansson.h>

#include "base/memory.h"

/* A request's first JSON values come from this block, which its end frees all at once. That saves a
 * small solve an eighth of its time. The sanitizers would see no fault inside it, so go without. */
#ifdef __SANITIZE_ADDRESS__
#define ARENA_BYTES 1
#else
#define ARENA_BYTES 65536
#endif
static _Alignas(max_align_t) char arena[ARENA_BYTES];
static size_t arena_used = ARENA_BYTES; /* full between requests */

static void *json_alloc(size_t size) {
    size_t rounded = (size + _Alignof(max_align_t)) & -_Alignof(max_align_t);
    if (rounded > ARENA_BYTES - arena_used)
        return memory_alloc(size, 1);
    arena_used += rounded;
    return arena + arena_used - rounded;
}

static void json_free(void *block) {
    if ((uintptr_t)block - (uintptr_t)arena >= ARENA_BYTES)
        free(block);
}

void handler_setup(void) {
    memory_adopt_libraries();
    json_set_alloc_funcs(json_alloc, json_free);
}

handled_t handler_run(const handler_t *handler, const request_t *request, buffer_t *out) {
    response_t response = {out, request->format, handler->title, .parts = handler->parts};
    question_t question;
    out->size = arena_used = 0;
    if (!question_read(&question, request, &handler->form, &response) ||
        !handler->handle(&question, &response)) {
        if (response.problem.code == PROBLEM_NONE)
            problem_set(&response.problem, PROBLEM_INTERNAL, NULL, "It failed without a reason.");
        question_offer_example(&question, &handler->form, &response.problem);
        response.format = response_write_problem(out, response.format, &response.problem);
    }
    handled_t handled = {response.problem.code, response.format};
    question_free(&question);
    warnings_free(&response.warnings);
    problem_free(&response.problem);
    arena_used = ARENA_BYTES;
    return handled;
}
