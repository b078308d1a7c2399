/* Estimates of what a fit will cost, from the size of its deck. */
#pragma once

#include "solvers/spice/deck.h"

/* Whether more than LIMIT_SPICE_LONG_CELLS are too long for a machine word. */
bool spice_has_many_long_cells(const spice_deck_t *deck);

/* Pricing and reporting an offer, in microseconds. Fitted to dense decks, which are the slowest. */
double spice_offer_work(const spice_deck_t *deck);
