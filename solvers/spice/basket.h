/* The resources of one cost, with the tallies that bonuses go by. */
#pragma once

#include "solvers/spice/deck.h"

typedef struct {
    size_t resource_count;
    fmpz_t unit;    /* what a count of 1 is stored as, so that all counts are whole */
    fmpz *counts;   /* of each resource, times `unit` */
    fmpz_t total;   /* their sum */
    size_t variety; /* how many of them are not 0 */
    fmpz *scales;   /* from a cell of the deck to a count */
} spice_basket_t;

/* An empty basket that can take any card of the deck, whose first terms are the resources. */
void spice_basket_init(spice_basket_t *basket, const spice_deck_t *deck, size_t resource_count);
/* A basket with these counts, which takes no cards. */
void spice_basket_init_counts(spice_basket_t *basket, const fmpq *counts, size_t resource_count);
void spice_basket_clear(spice_basket_t *basket);

void spice_basket_take_card(spice_basket_t *basket, const spice_deck_t *deck, size_t card);
/* Adds whole units, or takes them away. */
void spice_basket_add(spice_basket_t *basket, size_t resource, slong units);
