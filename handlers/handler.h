/* A handler turns a request's bytes into an answer's bytes. It is pure and knows nothing of HTTP
 * connections, so tests, fuzzers and workers all call it the same way. */
#pragma once

#include "handlers/answer/response.h"
#include "handlers/request/question.h"

/* A row of GET /limits. */
typedef struct limit {
    const char *name; /* a table ends with NULL here, ... */
    int64_t value;
    bool is_work;             /* stated for the default deadline (base/allowance.h) */
    const struct limit *more; /* ... and may go on in another */
} limit_t;

typedef struct {
    const char *title;
    form_t form;
    const part_t *parts;
    const limit_t *limits; /* of the whole puzzle, on its first route; or NULL */
    /* Reads, solves, and calls response_write(); or sets the response's problem and returns false.
     */
    bool (*handle)(const question_t *question, response_t *response);
} handler_t;

typedef struct {
    problem_code_t code; /* PROBLEM_NONE for an answer */
    format_t format;
} handled_t;

/* Once per process, before any handler runs. */
void handler_setup(void);

/* Replaces `out` with the answer or the problem. */
handled_t handler_run(const handler_t *handler, const request_t *request, buffer_t *out);
