/* Reading a request to /spice: its cards, and how to fit them. */
#pragma once

#include "handlers/spice/sheet/sheet.h"
#include "solvers/spice/bonuses.h"
#include "solvers/spice/rules.h"

/* The fields as they were given. */
typedef struct {
    json_t *cards;
    int deck;
    sheet_options_t sheet;
    spice_objective_t objective;
    bool negative, per_card;
    json_t *bonuses, *bounds, *order, *guess, *quotes, *trades;
} spice_options_t;

/* Arrays by term hold the resources, then the tags, then the other bonuses. */
typedef struct {
    spice_options_t options;
    spice_cards_t cards;
    sheet_t *sheet; /* NULL unless the cards came from a table */

    /* The rest stay empty in a preview. */
    spice_bonuses_t terms; /* its deck is the one that is fitted */
    char **names;
    spice_rules_t rules;
    bool *floored; /* whether a term's min is only the default floor */
    fmpq *guess;   /* NULL if none */

    size_t quote_count, trade_count;
    fmpq *offers;       /* a count of each term for each quote, then what each trade gains, ... */
    fmpq *gives, *gets; /* ... which is the one less the other */
} spice_request_t;

extern const field_t spice_fields[];
extern const char *const spice_objectives[];

/* Release with spice_request_free(), whatever this returns. */
bool spice_request_read(spice_request_t *request, const question_t *question, bool is_preview,
                        response_t *response);
void spice_request_free(spice_request_t *request);

static inline size_t spice_term_count(const spice_request_t *request) {
    return request->terms.deck.term_count;
}

/* ---- Its steps, once the cards are read: rules.c and offers.c ---- */

/* The items of `bonuses`, `bounds`, `guess` and `trades`. */
extern const field_t spice_bonus_field, spice_bounds_field, spice_guess_field, spice_trade_field;

/* Reads the bonuses, then the options that name terms, and refuses rules that conflict. */
bool spice_rules_read(spice_request_t *request, problem_t *problem);
void spice_rules_free(spice_request_t *request);

bool spice_offers_read(spice_request_t *request, problem_t *problem);
void spice_offers_free(spice_request_t *request);
