/* Which terms the cards cannot tell apart, whatever their points. */
#pragma once

#include <stdint.h>

#include "solvers/spice/deck.h"

#define SPICE_DISTINCT SIZE_MAX

/* Sets each term's group, numbered by its first term, or SPICE_DISTINCT. Within a group the values
 * can be traded off without changing any card's worth. A group of one is on no card. */
void spice_find_collinear(const spice_deck_t *deck, size_t *groups);
