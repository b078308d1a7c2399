/* A handler turns a request's bytes into an answer's bytes. It is pure and knows nothing of HTTP
 * connections, so tests, fuzzers and workers all call it the same way. */
#pragma once

#include "handlers/problem.h"

typedef struct {
    const char *body; /* not NUL-terminated */
    size_t body_size;
    const char *query;        /* after the "?", still percent-encoded; "" if none */
    const char *content_type; /* "" if none */
    bool wants_text;          /* aligned text rather than JSON */
} request_t;

/* Writes the answer to the empty `answer` and returns true, or sets `problem` and returns false. */
typedef bool handler_t(const request_t *request, buffer_t *answer, problem_t *problem);

/* Once per process, before any handler runs. */
void handler_setup(void);

/* Replaces `out` with the answer or the problem, and returns PROBLEM_NONE or the problem's code. */
problem_code_t handler_run(handler_t *handler, const request_t *request, buffer_t *out);
