/* Reading a request to /pirates, and refusing a bad or oversized one before anything is solved. */
#pragma once

#include "handlers/request/fields.h"
#include "solvers/pirates/solve.h"

typedef struct {
    pirates_question_t question; /* its lists are owned here */
    bool wants_rounds;
    fmpq_t quorum; /* these two repeat the game's, in the form that answers are written from */
    fmpq_t bloodlust;

    json_t *greed, *minimum, *include, *proposal; /* as they were given */
} pirates_request_t;

extern const field_t pirates_fields[];

/* The API's word for each pirates_favour_t, then NULL. */
extern const char *const pirates_favour_names[];

/* Release `request` with pirates_request_free(), whatever this returns. */
bool pirates_request_read(pirates_request_t *request, json_t *fields, problem_t *problem);
void pirates_request_free(pirates_request_t *request);
