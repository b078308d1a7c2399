/* Which cards are furthest from fair. */
#pragma once

#include "solvers/spice/deck.h"

/* The places in the deck of the `count` cards of largest absolute surplus, the largest first and
 * equals in their order; to be freed. `count` runs from 1 to the number of cards. */
size_t *spice_rank_cards(const spice_deck_t *deck, const fmpq *values, size_t count);
