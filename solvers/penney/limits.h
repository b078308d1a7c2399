/* The limits of Penney's game, each with its reason. */
#pragma once

/* The estimated work of one request, in steps of about a nanosecond: half the default deadline,
 * since a core is slower while its neighbours work. penney_work_limit() scales it. */
#define LIMIT_PENNEY_WORK 5000000000
/* Of a die. A symbol is one byte. */
#define LIMIT_PENNEY_FACES 256
/* Of each colour in a deck, or green pockets on a wheel. Far more than any real game has. */
#define LIMIT_PENNEY_CARDS 1000000
/* A race is a dense linear system with a row for each player. */
#define LIMIT_PENNEY_PLAYERS 1024
/* Of one pattern. Its exact waiting time has up to 2.4 digits a symbol on a fair die. */
#define LIMIT_PENNEY_LENGTH 20000
/* In all the patterns of one request. Each takes some work before the cost is estimated. */
#define LIMIT_PENNEY_SYMBOLS 500000
/* Of a limited game. Its exact chances grow by some digits with every toss. */
#define LIMIT_PENNEY_TOSSES 1000000
/* Tosses times players. Each is a number in the answer. */
#define LIMIT_PENNEY_TIMELINE 1000000
/* Of an endless race that is solved state by state. Planning takes two bits for each pair. */
#define LIMIT_PENNEY_STATES 20000
/* Listed in the working. Each has an exact chance for every player. */
#define LIMIT_PENNEY_WORKING_STATES 600
/* Listed in the working: states times the different tosses. Each is some 28 bytes of the answer. */
#define LIMIT_PENNEY_WORKING_STEPS 3000000
/* Ways for one toss to fall, in the working. Each is a column of its table. */
#define LIMIT_PENNEY_WORKING_TOSSES 300000
/* In the exact numbers of the working, which are most of its answer. */
#define LIMIT_PENNEY_WORKING_DIGITS 50000000
/* People who toss in turn. Each multiplies the states. */
#define LIMIT_PENNEY_TURNS 100
/* Asked for at once: enough for every percentile. */
#define LIMIT_PENNEY_QUANTILES 100
/* Quantiles are always followed this far, and further where they look near enough to reach. */
#define LIMIT_PENNEY_QUANTILE_TOSSES 10000
/* Tried in one search for a reply, counting once those that differ only by interchangeable faces.
 * Sorting them into groups comes before the estimate, so it must itself be quick. */
#define LIMIT_PENNEY_CANDIDATES 2097152
/* Listed beside the best reply. A million may tie. */
#define LIMIT_PENNEY_EQUALLY_GOOD 100
/* The answer has a cell for each pair of patterns, and the equilibrium a constraint for each. */
#define LIMIT_PENNEY_TABLE_PATTERNS 256
/* In the exact chances of one table, which are most of its answer. */
#define LIMIT_PENNEY_TABLE_DIGITS 50000000
/* Openings compared when each must meet every other pattern. */
#define LIMIT_PENNEY_OPENINGS 1024
/* Openings compared on a fair coin or die, where each meets one reply for each face. */
#define LIMIT_PENNEY_FAIR_OPENINGS 65536
/* Expected in one simulation. Unlucky games run several times longer than expected. */
#define LIMIT_PENNEY_SIMULATED_TOSSES 200000000
/* Symbols kept from the end of a simulation's first game. */
#define LIMIT_PENNEY_SAMPLE 1000
