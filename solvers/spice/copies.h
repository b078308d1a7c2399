/* Cards that repeat one another. Their rows would tie at every step of a search, so a deck that is
 * mostly copies is fitted on its originals, each weighted by how often it occurs. */
#pragma once

#include <stdint.h>

#include "solvers/spice/deck.h"

/* For each card, how often it occurs, or 0 if it repeats an earlier one; to be freed. NULL if the
 * deck has too many different cards for that to pay, which shows after a small part of it. */
uint32_t *spice_count_copies(const spice_deck_t *deck);
