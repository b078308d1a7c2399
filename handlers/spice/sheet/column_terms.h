/* The terms of the fit that columns give: resources, what rewards are taken from, and tags. */
#pragma once

#include "handlers/spice/cards/builder.h"
#include "handlers/spice/cards/notation.h"
#include "handlers/spice/sheet/reading.h"

/* Before any card is read: sets the `term` of each resource column and each reward column. */
bool column_terms_add_resources(reading_t *reading, terms_t *terms, notation_t notation,
                                problem_t *problem);

/* After all are read, so that tags follow the resources, and a skipped row adds none. */
bool column_terms_add_tags(const reading_t *reading, const spice_cards_t *cards, builder_t *builder,
                           problem_t *problem);

/* Warns of a resource that one cost alone names in a long list, which is how a slip shows. */
void column_terms_warn_of_rare(const reading_t *reading, const spice_cards_t *cards);
