/* Terms that follow from a card's cost. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "solvers/spice/basket.h"

typedef enum {
    SPICE_BASE,    /* 1 for every card */
    SPICE_VARIETY, /* 1 for a card with exactly `number` different resources */
    SPICE_LARGEST, /* the card's largest count, if that is above 0 */
    SPICE_BULK,    /* how far its counts together pass `number` */
    SPICE_PAIR,    /* 1 for a card with both `first` and `second` */
} spice_bonus_kind_t;

typedef struct {
    spice_bonus_kind_t kind;
    int64_t number;
    size_t first, second;
} spice_bonus_t;

/* Whether they ask for the same terms. */
bool spice_bonus_same(const spice_bonus_t *a, const spice_bonus_t *b);

/* Whether it goes by units of resources, and so may be any number; the rest are 0 or 1. */
static inline bool spice_bonus_counts_units(const spice_bonus_t *bonus) {
    return bonus->kind == SPICE_LARGEST || bonus->kind == SPICE_BULK;
}

/* How much of it the basket earns; times the basket's `unit`, if it counts units. */
void spice_bonus_earned(const spice_bonus_t *bonus, const spice_basket_t *basket, fmpz_t earned);

typedef struct {
    spice_deck_t deck; /* the given deck's columns, borrowed, then one for each bonus */
    size_t resource_count, given_count;
    spice_bonus_t *list; /* by kind, and within a kind as asked */
    size_t count;
} spice_bonuses_t;

/* Finds the terms, so that `deck.term_count` can be checked before spice_bonuses_fill() spends
 * memory on them. The first `resource_count` terms of `given` are the resources. Asking for
 * SPICE_VARIETY, with any number, gives a term for each variety in the deck but the smallest, which
 * the rest are set against. */
void spice_bonuses_init(spice_bonuses_t *bonuses, const spice_deck_t *given, size_t resource_count,
                        const spice_bonus_t *asked, size_t asked_count);
void spice_bonuses_fill(spice_bonuses_t *bonuses);
void spice_bonuses_free(spice_bonuses_t *bonuses);

/* Given a new card's counts of the resources, sets those of the bonuses. */
void spice_bonuses_award(const spice_bonuses_t *bonuses, fmpq *counts);
