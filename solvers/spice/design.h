/* Costs for a card that is yet to be printed.
 *
 * Every cost of whole units, from 1 to `max_units` in all, is priced with its bonuses. Of those
 * that no card has, the nearest to the points come first, then those of fewest units, then those
 * with most of the earliest resources. */
#pragma once

#include "solvers/spice/bonuses.h"

typedef struct {
    const fmpq *points;
    const fmpq *tags; /* a count of each term, of which only the tags' are read */
    uint32_t max_units;
    size_t count; /* of designs wanted, at least 1 */
} spice_brief_t;

typedef struct {
    uint32_t *counts; /* of each resource */
    uint32_t units;
    fmpz_t worth, surplus; /* over the list's denominator */
} spice_design_t;

/* {0} is empty. */
typedef struct {
    spice_design_t *list;
    size_t count;
    fmpz_t denominator;
} spice_designs_t;

void spice_designs_find(spice_designs_t *designs, const spice_bonuses_t *terms, const fmpq *values,
                        const spice_brief_t *brief);
void spice_designs_clear(spice_designs_t *designs);

/* The units of the deck's dearest cost, rounded up: at least 1, and held below 2^63. */
int64_t spice_most_units(const spice_deck_t *deck, size_t resource_count);
/* The largest `max_units` that gives at most this many costs to price, of 1 resource or more. */
uint32_t spice_design_reach(size_t resource_count, int64_t costs);
