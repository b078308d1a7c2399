/* Estimates of what a fit will cost, from the size of its deck. */
#pragma once

#include "solvers/spice/deck.h"
#include "solvers/spice/rules.h"

/* How many cells are too long for a machine word. */
size_t spice_long_cells(const spice_deck_t *deck);

/* How many quotes and trades can have spans within LIMIT_SPICE_SPAN_WORK, when the best fits have
 * this many dimensions. Negative if the terms' own spans are too much. */
long spice_affordable_offers(const spice_deck_t *deck, const spice_rules_t *rules, size_t freedom);
