/* A card whose cost is being changed, for searches that price millions of costs. All its figures
 * are integers over one denominator, and a change costs one step for each bonus. */
#pragma once

#include "solvers/spice/bonuses.h"

typedef struct {
    const spice_bonuses_t *terms;
    spice_basket_t basket;
    fmpz_t denominator;
    fmpz *rates;        /* the worth of a stored 1 of each term, then that of the points */
    fmpz *per_unit;     /* the worth of a unit of each resource */
    const fmpz *points; /* those that it started with */
    fmpz_t unspent;     /* the points, less the worth of all but the bonuses */
    fmpz_t surplus;     /* as of the last spice_draft_price() */
    fmpz_t earned;
} spice_draft_t;

/* A card that costs nothing yet, with these points and a count of each term, of which only the
 * tags' are read. Both are NULL if it is only to copy cards. The bonuses must be filled. */
void spice_draft_init(spice_draft_t *draft, const spice_bonuses_t *terms, const fmpq *values,
                      const fmpq *points, const fmpq *tags);
void spice_draft_clear(spice_draft_t *draft);

/* Takes on a card's cost, tags and points. */
void spice_draft_copy_card(spice_draft_t *draft, size_t card);
/* Adds whole units to the cost, or takes them away. */
void spice_draft_add(spice_draft_t *draft, size_t resource, slong units);
/* Returns the draft's `surplus`, brought up to date. */
const fmpz *spice_draft_price(spice_draft_t *draft);

/* What it takes to change a cost and price it, in steps of about 10 ns. */
size_t spice_draft_steps(const spice_bonuses_t *terms);
