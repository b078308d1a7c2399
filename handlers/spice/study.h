/* One /spice request on its way from options to answer. */
#pragma once

#include "handlers/spice/input/input.h"
#include "solvers/spice/bonuses.h"
#include "solvers/spice/solve.h"

/* The request's fields that say how to fit the cards. NULL where not given. */
typedef struct {
    int objective; /* a spice_objective_t */
    bool negative, per_card;
    json_t *bonuses, *bounds, *order, *guess, *quotes, *trades;
} spice_options_t;

/* {0} is empty. Arrays by term hold the resources, then the tags, then the other bonuses. */
typedef struct {
    spice_options_t options;
    spice_input_t input;

    spice_bonuses_t terms; /* its deck is the one that is fitted */
    char **names;
    spice_rules_t rules;
    bool *floored; /* whether a term's min is only the default floor */
    fmpq *guess;   /* NULL if none */

    size_t quote_count, trade_count;
    fmpq *offers; /* a count of each term for each quote, then what each trade gains, ... */
    fmpq *gives;  /* ... and what it gives */

    spice_solution_t solution;
    spice_errors_t guess_errors;
    bool guess_is_optimal;
} spice_study_t;

extern const char *const spice_objectives[];

static inline size_t spice_term_count(const spice_study_t *study) {
    return study->terms.deck.term_count;
}

/* What the objective minimizes, in words. */
static inline const char *spice_error_name(const spice_study_t *study) {
    return study->rules.objective == SPICE_SUM ? "total error" : "worst error";
}

/* ---- options.c ---- */

/* Reads the bonuses, then the options that name terms, and refuses rules that conflict. */
bool spice_options_read(spice_study_t *study, problem_t *problem);
void spice_options_free(spice_study_t *study);

/* ---- offers.c ---- */

bool spice_offers_read(spice_study_t *study, problem_t *problem);
void spice_offers_free(spice_study_t *study);

/* Sets a count of each resource: what a trade gets. */
void spice_trade_gets(const spice_study_t *study, size_t trade, fmpq *counts);

/* ---- doubts.c ---- */

/* Adds the warnings about the fit. */
void spice_raise_doubts(spice_study_t *study);

/* ---- json.c and view.c ---- */

void spice_write_json(const spice_study_t *study, buffer_t *out);
void spice_write_text(const spice_study_t *study, buffer_t *out);
