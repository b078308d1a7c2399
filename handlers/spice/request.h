/* Reading a request to /spice: its cards, and how to fit them. */
#pragma once

#include "handlers/spice/sheet/sheet.h"
#include "solvers/spice/design.h"
#include "solvers/spice/rules.h"

typedef enum {
    SPICE_AS_GIVEN,
    SPICE_BY_SURPLUS,
} spice_sort_t;

typedef struct {
    fmpq_t points;
    int64_t max_units, count; /* 0 units for the deck's most */
    json_t *tags;
} spice_design_options_t;

/* A question with `discover` is read twice (discovery.h). The guess, the quotes and a design's tags
 * wait for the second time, since they may name what is found. */
typedef enum {
    SPICE_PREVIEW,
    SPICE_FIRST_READING,
    SPICE_AFTER_DISCOVERY,
} spice_stage_t;

/* The fields as they were given. */
typedef struct {
    json_t *cards;
    int deck;
    sheet_options_t sheet;
    spice_objective_t objective;
    bool negative, per_card, discover, repairs;
    json_t *bonuses, *bounds, *order, *guess, *quotes, *trades, *tolerance;
    fmpq_t step;
    spice_design_options_t design;
    spice_sort_t sort;
    int64_t top; /* 0 for all */
} spice_options_t;

/* Arrays by term hold the resources, then the tags, then the other bonuses. */
typedef struct {
    spice_options_t options;
    spice_stage_t stage;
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

    const fmpq *step;    /* NULL if none, ... */
    fmpq *tolerance;     /* ... and likewise */
    spice_brief_t brief; /* its count is 0 if no design is wanted; its tags follow the offers */
    size_t listed_count; /* of the cards */
} spice_request_t;

extern const field_t spice_fields[];
extern const char *const spice_objectives[];

/* Release with spice_request_free(), whatever this returns. */
bool spice_request_read(spice_request_t *request, const question_t *question, spice_stage_t stage,
                        response_t *response);
void spice_request_free(spice_request_t *request);

static inline size_t spice_term_count(const spice_request_t *request) {
    return request->terms.deck.term_count;
}

/* Whether rules are to be found before the rest of it can be read. */
static inline bool spice_awaits_discovery(const spice_request_t *request) {
    return request->options.discover && request->stage == SPICE_FIRST_READING;
}

/* ---- Its steps, once the cards are read, each in the file of its name ---- */

/* The items of `bounds`, `guess` and `trades`. */
extern const field_t spice_bounds_field, spice_guess_field, spice_trade_field;

/* Finds and names all the terms. */
bool spice_bonuses_read(spice_request_t *request, problem_t *problem);
/* As `bonuses` would list it. */
void spice_bonus_spell(buffer_t *out, const spice_bonus_t *bonus, char *const *names);

/* Reads the options that name terms, and refuses rules that conflict. */
bool spice_rules_read(spice_request_t *request, problem_t *problem);
void spice_rules_free(spice_request_t *request);

bool spice_extras_read(spice_request_t *request, const json_t *fields, problem_t *problem);
/* Adds the fix that lists only so many cards, if that is any. Returns false. */
bool spice_offer_worst_cards(size_t count, problem_t *problem);

bool spice_offers_read(spice_request_t *request, problem_t *problem);
void spice_offers_free(spice_request_t *request);

/* Also fills the bonuses' columns, once that is known to be affordable. */
bool spice_size_check(spice_request_t *request, response_t *response);
