/* What was found for a request to /penney, and its two views. */
#pragma once

#include "handlers/penney/race/request.h"
#include "handlers/penney/views.h"
#include "solvers/penney/outcome.h"
#include "solvers/penney/reply.h"
#include "solvers/penney/simulation.h"

typedef struct {
    const race_request_t *request;
    penney_pattern_t *patterns; /* the request's, borrowed, and then any reply */
    size_t players;

    penney_replies_t replies;
    penney_outcome_t outcome;
    fmpq_t draw;
    fmpq *waits;        /* NULL in a limited game */
    digits_t *timeline; /* each player's chances in turn, toss by toss */
    penney_simulation_t simulation;
} race_answer_t;

json_view_t race_json;
report_view_t race_report;
