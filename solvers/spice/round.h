/* One round of discovery: the best rule to add to those adopted so far.
 *
 * No bonus can do better alone than it does in company. So bulks and pairs, which are many, are
 * first fitted a few at a time, and one by one only where that fit could beat the best so far.
 * Between two listed bulks, only a K of least error gets the second look. */
#pragma once

#include "solvers/spice/candidates.h"
#include "solvers/spice/evidence.h"

typedef struct {
    const spice_bonuses_t *terms; /* filled; its bonuses are not tried again */
    const spice_rules_t *rules;
    const spice_term_set_t *tag_sets; /* each is a candidate */
    size_t tag_set_count;
    size_t most_terms; /* in the fit, with all that is found */
    double other_work; /* in microseconds, of repairs, which share the search's allowance */
} spice_discovery_t;

typedef struct {
    const spice_term_set_t *tags; /* one of the question's sets, or NULL ... */
    spice_bonus_t bonus;          /* ... for this bonus */
} spice_rule_t;

/* What the rounds share. */
typedef struct {
    const spice_discovery_t *question;
    spice_candidates_t candidates;
    spice_trial_t trial; /* with the rules adopted */
    spice_evidence_t evidence;
    double work_left; /* in microseconds */
} spice_search_t;

enum {
    /* By chance alone a term gains about 1/2 in score, and a rule is charged 6 to 11. So this many
     * seldom pass together where none would alone. */
    SPICE_COMPANY = 6
};

/* The rule's columns, which last until spice_bonuses_free(made). */
spice_term_set_t spice_rule_terms(const spice_discovery_t *question, const spice_rule_t *rule,
                                  spice_bonuses_t *made);

/* Given the error so far, finds the best rule and its error. False if the cards support none. If
 * `work_left` ends below 0, the round was not finished and its result means nothing. */
bool spice_round_run(spice_search_t *search, const fmpq_t before, spice_rule_t *rule, fmpq_t after);
