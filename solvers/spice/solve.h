/* A deck's values, with everything that can be said about them. */
#pragma once

#include "solvers/spice/appraisal.h"

typedef struct {
    const spice_deck_t *deck;
    const spice_rules_t *rules; /* they must not conflict */
    size_t resource_count;      /* the terms after these are bonuses */
    const char *const *names;   /* of the terms; their order settles a fit that is not unique */
    const bool *floored;        /* for each term, whether its min is only the default floor */
    const fmpq *offers;         /* for each quote or trade in turn, a count of each term */
    size_t offer_count;
} spice_question_t;

/* The arrays hold the terms, then the offers. */
typedef struct {
    size_t count;
    fmpq *values;
    spice_span_t *spans; /* over all best fits */
    bool unique;
    spice_errors_t errors;
    bool *held_up;          /* terms that the default floor keeps from a better fit, ... */
    fmpq_t unfloored;       /* ... and the error with no floors */
    long affordable_offers; /* how many are sure to be allowed; negative if the terms are not */
} spice_solution_t;

/* Returns false if the spans would take more than LIMIT_SPICE_SPAN_WORK. That depends on how open
 * the fit is, so it shows only once one best fit is found. Clear the solution either way. */
bool spice_solve(const spice_question_t *question, spice_solution_t *solution);
void spice_solution_clear(spice_solution_t *solution);
