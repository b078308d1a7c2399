/* Terms that follow from a card's cost: a base for every card, and one for each variety, which is
 * how many different resources it takes. */
#pragma once

#include <stdbool.h>

#include "solvers/spice/deck.h"

typedef struct {
    spice_deck_t deck; /* the given deck's columns, borrowed, then the base, then the varieties */
    size_t resource_count, given_count;
    bool has_base;
    size_t
        *varieties; /* rising: each in the deck but the smallest, which the rest are set against */
    size_t variety_count;
} spice_bonuses_t;

/* Finds the terms, so that `deck.term_count` can be checked before spice_bonuses_fill() spends
 * memory on them. The first `resource_count` terms of `given` are the resources. */
void spice_bonuses_init(spice_bonuses_t *bonuses, const spice_deck_t *given, size_t resource_count,
                        bool base, bool variety);
void spice_bonuses_fill(spice_bonuses_t *bonuses);
void spice_bonuses_free(spice_bonuses_t *bonuses);

/* Given a new card's counts of the resources, sets those of the bonuses that it earns to 1. */
void spice_bonuses_award(const spice_bonuses_t *bonuses, fmpq *counts);
