/* What is asked of a deck, and what comes back. */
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
    const fmpq *step;      /* above 0, and every value is a multiple of it; or NULL */
    const fmpq *tolerance; /* at least 0: the share by which a range's fits may be worse; or NULL */
    size_t quote_count;    /* the first offers, which get a range as the terms do */
    double other_work;     /* in microseconds: what the rest of the answer takes of the deadline */
} spice_question_t;

typedef enum {
    SPICE_TOO_OPEN,     /* the fit, spans or ranges take too long; see `affordable_offers` */
    SPICE_NO_MULTIPLE,  /* no multiples of the step keep the rules; see `conflict` */
    SPICE_STEP_UNPROVED /* the search among the multiples used up its allowance */
} spice_refusal_t;

/* The arrays hold the terms, then the offers. */
typedef struct {
    size_t count;
    fmpq *values;
    spice_span_t *spans; /* over all best fits */
    bool unique;
    spice_span_t
        *ranges;      /* of terms and quotes, over unstepped fits within the tolerance; or NULL */
    fmpq_t unstepped; /* with a step, the least error without it */
    spice_errors_t errors;
    bool *held_up;    /* terms that the default floor keeps from a better fit, ... */
    fmpq_t unfloored; /* ... and the error with no floors */
    spice_refusal_t refusal;
    long affordable_offers;    /* how many to advise; negative if the terms are too much */
    spice_conflict_t conflict; /* between bounds that were rounded inwards to multiples */
} spice_solution_t;
