/* The bonuses that a deck might be hiding. */
#pragma once

#include "solvers/spice/bonuses.h"

/* Bulk is listed only at 2 and at the whole numbers next to each card's total. For a K between two
 * of those, what the cards earn is a blend of what they earn at the two, so two terms stand for the
 * whole gap however large the costs are. */
typedef struct {
    spice_bonus_t *bulks; /* rising, and then one more, which no card earns */
    size_t bulk_count;
    spice_bonus_t *pairs; /* those that some card has */
    size_t pair_count;
    double count; /* of all kinds, with every K */
} spice_candidates_t;

void spice_candidates_init(spice_candidates_t *candidates, const spice_deck_t *deck,
                           size_t resource_count);
void spice_candidates_clear(spice_candidates_t *candidates);
