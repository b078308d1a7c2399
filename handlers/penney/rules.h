/* `game`, `score` and `tosses`, which all three routes take and repeat in their answers. */
#pragma once

#include "handlers/penney/symbols.h"
#include "handlers/request/fields.h"

/* Start with penney_rules_start(), and release with penney_rules_free(). Borrows from the request.
 */
typedef struct {
    penney_game_t game;
    penney_symbols_t symbols;

    /* As they were given, where the game keeps them in another form. */
    int kind, score, green;
    int64_t tosses, red, black, greens;
    fmpq heads;
    const char *faces;
    json_t *weight_list;
    fmpq *weights;
    size_t weight_count;
} penney_rules_t;

/* For a route's own table, as a group with no name. */
extern const field_t penney_rules_fields[];

extern const char *const penney_kind_names[], *const penney_score_names[],
                                                  *const penney_green_names[];

void penney_rules_start(penney_rules_t *rules);
/* Once `fields` have been read into the rules: checks them, and makes the game. */
bool penney_rules_check(penney_rules_t *rules, json_t *fields, problem_t *problem);
void penney_rules_free(penney_rules_t *rules);

/* For the routes that compare all the patterns of one length. */
typedef struct {
    penney_rules_t rules;
    int64_t length;
} penney_survey_t;

extern const field_t penney_survey_fields[];

/* Reads a route's table, which holds those fields, into `holder`, which holds `survey`. */
bool penney_survey_read(penney_survey_t *survey, json_t *fields, const field_t *table, void *holder,
                        problem_t *problem);

/* Offers the score `first`. Returns false. */
bool penney_offer_first(problem_t *problem);

/* Sets `over_limit`: "<what> would take too long. <advice>", with what else of the rules could be
 * eased. Returns false. */
bool penney_refuse_work(const penney_rules_t *rules, const path_t *at, const char *what,
                        const char *advice, problem_t *problem);
