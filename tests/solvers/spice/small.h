/* Random questions that are small enough to answer by trying every vertex. */
#pragma once

#include "tests/solvers/lp/plain_lp.h"
#include "tests/solvers/spice/decks.h"

enum {
    SMALL_TERMS = 3,
    SMALL_WIDTH = SMALL_TERMS + 1, /* of a form in the plain program, which may end in the error */
};

spice_deck_t small_deck_draw(random_t *random);
/* They may conflict. */
void small_rules_draw(deck_question_t *asked, random_t *random);

/* Multiplies a number by a card's weight. */
void small_weigh(const spice_deck_t *deck, size_t card, fmpq_t number);

/* The question as a new plain program in the values, and under SPICE_MAX the error allowed. */
void small_pose(const spice_question_t *question, bool with_floors, plain_lp_t *lp);
/* Its least error, and the span of each form over its best fits. */
lp_status_t small_solve(const spice_question_t *question, bool with_floors, fmpq_t least,
                        plain_span_t *spans, size_t span_count);

bool small_spans_equal(const spice_span_t *span, const plain_span_t *plain);
