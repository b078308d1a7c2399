/* The resources that columns give, and what rewards are taken from. */
#pragma once

#include "handlers/spice/cards/cost.h"
#include "handlers/spice/sheet/reading.h"

/* These take a reader that has observed the costs. */

/* A row without a number is a note, unless it holds a cost in the resources of the other cards.
 * Then it goes back among them. */
void column_terms_review_asides(reading_t *reading, const cost_reader_t *costs);

/* Before any card is read: sets the `term` of each resource column and each reward column. */
bool column_terms_add_resources(reading_t *reading, const cost_reader_t *costs, problem_t *problem);

/* A resource that only one card of many has is likely to be a typing slip. */
void column_terms_warn_of_rare(const reading_t *reading, const spice_cards_t *cards);
