/* What was found for a request to /penney, and its two views. */
#pragma once

#include "handlers/penney/race/request.h"
#include "handlers/penney/views.h"
#include "solvers/penney/formula/formula.h"
#include "solvers/penney/formula/roots.h"
#include "solvers/penney/outcome.h"
#include "solvers/penney/play/simulation.h"
#include "solvers/penney/race/working.h"
#include "solvers/penney/strategy/reply.h"

enum {
    RACE_CURVE_STEPS = 100 /* the curve has the chances of heads in between */
};

/* Whatever was not asked for is 0 or NULL. */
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

    int64_t *quantiles;
    fmpq *last_toss;

    penney_working_t working;
    fmpz *leading_numbers; /* players × players; NULL where there are none */
    bool leading_numbers_decide;

    penney_formula_t *formulas; /* each player's, and then the duration's */
    fmpq *curve;                /* all the players' chances, for each chance of heads in turn */
    penney_roots_t fair_biases; /* of two players */
    bool always_fair;
} race_answer_t;

static inline penney_lineup_t race_lineup(const race_answer_t *race) {
    return (penney_lineup_t){race->patterns, race->players};
}

json_view_t race_json;
report_view_t race_report;
