/* Reading the `rules` of a request to /pirates. */
#pragma once

#include "handlers/request/fields.h"
#include "solvers/pirates/game.h"

typedef struct {
    pirates_game_t game; /* its lists are owned here */
    fmpq_t quorum; /* these two repeat the game's, in the form that answers are written from */
    fmpq_t bloodlust;
    json_t *greed, *minimum, *votes; /* as they were given */
} pirates_rules_t;

extern const field_t pirates_rules_fields[];

/* The API's word for each member of these enums, then NULL. */
extern const char *const pirates_favour_names[];
extern const char *const pirates_risk_names[];
extern const char *const pirates_rejected_names[];

/* The default rules. Release with pirates_rules_free(). */
void pirates_rules_start(pirates_rules_t *rules);
/* Checks what the table has read from `given`, which may be NULL, and puts it in the game; all but
 * the lists' items. */
bool pirates_rules_check(pirates_rules_t *rules, const json_t *given, problem_t *problem);
/* Lowers each number that is beyond its crew, for the fix. */
bool pirates_check_votes_within_crews(int64_t *votes, int64_t pirates, problem_t *problem);
void pirates_rules_free(pirates_rules_t *rules);
