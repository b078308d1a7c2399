/* The limits of what can be asked about one race, each with its reason. Below them the estimate of
 * the work decides. */
#pragma once

/* Of an endless race that is solved state by state. Planning takes two bits for each pair. */
#define LIMIT_PENNEY_STATES 20000
/* Listed in the working. Each has an exact chance for every player. */
#define LIMIT_PENNEY_WORKING_STATES 600
/* Listed in the working: states times the different tosses. */
#define LIMIT_PENNEY_WORKING_STEPS 200000
/* In the exact numbers of the working, which are most of its answer. */
#define LIMIT_PENNEY_WORKING_DIGITS 50000000
/* People who toss in turn. Each multiplies the states. */
#define LIMIT_PENNEY_TURNS 100
/* Asked for at once: enough for every percentile. */
#define LIMIT_PENNEY_QUANTILES 100
/* Quantiles are always followed this far, and further where they look near enough to reach. */
#define LIMIT_PENNEY_QUANTILE_TOSSES 10000
