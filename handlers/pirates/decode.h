/* Reading a request to /pirates, and refusing a bad or oversized one before anything is solved. */
#pragma once

#include <flint/fmpq.h>
#include <jansson.h>

#include "handlers/problem.h"
#include "solvers/pirates/solve.h"

typedef struct {
    pirates_question_t question; /* its lists are owned here */
    bool wants_rounds;
    fmpq_t quorum; /* these two repeat the game's, in the form that answers are written from */
    fmpq_t bloodlust;
} pirates_request_t;

/* The API's word for each pirates_favour_t, then NULL. */
extern const char *const pirates_favour_names[];

/* Release `request` with pirates_request_free(), whatever this returns. */
bool pirates_decode(json_t *body, pirates_request_t *request, problem_t *problem);
void pirates_request_free(pirates_request_t *request);
