/* The limits of a fit and its answer, each with its reason. */
#pragma once

/* Resources, tags and bonuses together. The exact proof costs about their cube. */
#define LIMIT_SPICE_TERMS 64
/* Quotes, and likewise trades. Each keeps a number for every term, and gets three in the answer. */
#define LIMIT_SPICE_OFFERS 10000
/* Cells that pass 18 digits over their column's common denominator. Each takes ten times the memory
 * and time of a shorter one. */
#define LIMIT_SPICE_LONG_CELLS 700000
/* The work of a fit with its spans, ranges and step, in microseconds of a busy core, under the
 * default deadline of 10 s. */
#define LIMIT_SPICE_SPAN_WORK 8000000
/* With a step. The search grows exponentially with the terms, and each node passes over the cards.
 */
#define LIMIT_SPICE_STEP_CARDS 500
#define LIMIT_SPICE_STEP_TERMS 12
/* With a tolerance. Each end of a range takes several fits. */
#define LIMIT_SPICE_TOLERANCE_CARDS 10000
#define LIMIT_SPICE_TOLERANCE_TERMS 32
/* The estimated size of the list of cards, which repeats the resources' names on every card. */
#define LIMIT_SPICE_LISTED_BYTES 150000000
