/* The smallest change of a card's cost that brings it nearest to fair.
 *
 * Every cost within two units of the card's is priced, bonuses included: about 2r² of them for r
 * resources. No count may fall below 0, and some unit must be left. The least absolute surplus
 * wins, then the fewest units changed, then the change that names the earliest resources, with
 * giving up a unit before adding one. */
#pragma once

#include "solvers/spice/bonuses.h"

typedef struct {
    size_t resource;
    int units; /* added, or if negative taken away */
} spice_change_t;

typedef struct {
    spice_change_t changes[2]; /* to different resources, in their order */
    size_t change_count;       /* 0 if no cost is nearer to fair */
    fmpz_t surplus;            /* what is left of it, over the list's denominator */
} spice_repair_t;

/* {0} is empty. */
typedef struct {
    spice_repair_t *list;
    size_t count;
    fmpz_t denominator;
} spice_repairs_t;

/* Repairs the cards at these places in the deck, or if `cards` is NULL the first `count`. */
void spice_repairs_find(spice_repairs_t *repairs, const spice_bonuses_t *terms, const fmpq *values,
                        const size_t *cards, size_t count);
void spice_repairs_clear(spice_repairs_t *repairs);

/* Sets a count of each resource: the card's cost, once it is repaired. */
void spice_repaired_cost(const spice_bonuses_t *terms, size_t card, const spice_repair_t *repair,
                         fmpq *counts);

/* About how many microseconds so many cards take. */
double spice_repairs_work(const spice_bonuses_t *terms, size_t count);
/* How many cards may be repaired within LIMIT_SPICE_REPAIR_WORK. There must be a resource. */
size_t spice_repairs_affordable(const spice_bonuses_t *terms);
