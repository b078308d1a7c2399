#include "handlers/handler.h"

#include "base/memory.h"
#include "handlers/request/arena.h"

void handler_setup(void) {
    memory_adopt_libraries();
    arena_adopt_jansson();
}

handled_t handler_run(const handler_t *handler, const request_t *request, buffer_t *out) {
    response_t response = {out, request->format, handler->title, .parts = handler->parts};
    question_t question;
    out->size = 0;
    arena_open();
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
    arena_close();
    return handled;
}
