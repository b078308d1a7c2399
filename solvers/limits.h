/* Every fixed limit, with its reason. GET /limits reports each one (handlers/limits.c). */
#pragma once

#include <stdint.h>

/* ---- Any request ---- */

/* A parsed value takes up to 200 bytes, so this bounds a parsed body at about 200 MB. */
#define LIMIT_JSON_VALUES 1000000
/* No request nests deeper than 4, and the parser recurses. */
#define LIMIT_JSON_DEPTH 32
/* In a rational's numerator or denominator. Exact arithmetic costs more with every digit. */
#define LIMIT_RATIONAL_DIGITS 20

/* ---- The service. Operators set the rest: see server/settings.c ---- */

/* A solve that uses this much CPU time is long, and needs one of the few long slots. Everyday
 * requests take a hundredth of it. */
#define LIMIT_QUICK_SOLVE_MS 15
/* Bodies and answers up to this size may use the buffers' reserve, and travel in batches. */
#define LIMIT_SMALL_BYTES 16384
/* A connection's own memory, which the request line and headers must fit in. */
#define LIMIT_HEAD_BYTES 32768
/* How long a transfer may make no real progress. A client that is alive needs far less. */
#define LIMIT_STALL_MS 5000
/* Past that grace, an upload must average this. A dial-up modem would nearly do. */
#define LIMIT_SLOWEST_UPLOAD_BYTES_PER_SECOND 8192
/* Longer than the 60 s for which proxies keep a connection, so that they close it first. */
#define LIMIT_IDLE_MS 75000
/* Connections accepted beyond the setting, only to be told `busy` or to check health. */
#define LIMIT_SURPLUS_CONNECTIONS 64
/* Room for a UUID or a trace header's value, and no room to bloat the log. */
#define LIMIT_REQUEST_ID_BYTES 128
/* Log lines held for a slow reader, about 5,000 of them. Further ones are dropped and counted. */
#define LIMIT_LOG_BACKLOG_BYTES 1048576

/* ---- The pirate game ---- */

/* Coins, greed, minimum and bloodlust. Every amount stays exact in a client's doubles. */
#define LIMIT_PIRATES_AMOUNT 1000000000000000
/* Under the default rules. The closed form costs the same for any crew; ranks must stay exact. */
#define LIMIT_PIRATES_CREW 1000000000000000
/* Under other rules that treat all pirates alike, which take O(n log n) time and O(n) memory. */
#define LIMIT_PIRATES_CREW_OTHER_RULES 1000000
/* With a greed list or a minimum, which take O(n) a round, or with every vote listed. */
#define LIMIT_PIRATES_CREW_ONE_BY_ONE 10000
/* With every round listed, which is n^2 / 2 amounts. */
#define LIMIT_PIRATES_CREW_WITH_ROUNDS 1000
/* Ranks in one allocation: a few megabytes of answer. */
#define LIMIT_PIRATES_RANKS 1000000

/* ---- Penney's game ---- */

/* The estimated work of one request, in steps of about a nanosecond: half the default deadline. */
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

/* ---- Spice: the list of cards ---- */

/* Resources, tags and bonuses together. The exact proof costs about their cube. */
#define LIMIT_SPICE_TERMS 64
/* Bytes in the name of a resource or a tag. An answer repeats it for each card. */
#define LIMIT_SPICE_NAME_BYTES 200
/* In one cost. No spreadsheet's cell holds nearly as many, so longer text is refused unread. */
#define LIMIT_SPICE_COST_BYTES 1048576
/* An answer takes about 150 bytes for each card that it lists. */
#define LIMIT_SPICE_CARDS 500000
/* Cards times terms. The deck is dense, and the fit keeps several copies of it. */
#define LIMIT_SPICE_CELLS 4000000
/* In the common denominator of one column. Every cell of the column grows by that many digits. */
#define LIMIT_SPICE_DENOMINATOR_DIGITS 400
/* Those digits times the cards, so that only a small deck may have them all... */
#define LIMIT_SPICE_DENOMINATOR_DIGITS_TIMES_CARDS 8000
/* ...but a deck of any size may have this many, which holds three unrelated denominators. */
#define LIMIT_SPICE_DENOMINATOR_DIGITS_ALWAYS 60
/* Rows of a table that hold anything, before `where`. Each takes 24 bytes. */
#define LIMIT_SPICE_TABLE_ROWS 1000000
/* Columns of a table, ignored ones included. Their names are compared in pairs. */
#define LIMIT_SPICE_TABLE_COLUMNS 1000
/* Rows times columns of JSON rows, where absent keys take room too: what 16 MiB of CSV can hold. */
#define LIMIT_SPICE_TABLE_CELLS 16000000
/* Values in `where`. Each row is compared with them all. */
#define LIMIT_SPICE_WHERE_VALUES 100

/* ---- Spice: the fit and its answer ---- */

/* Quotes, and likewise trades. Each keeps a number for every term, and gets three in the answer. */
#define LIMIT_SPICE_OFFERS 10000
/* Cells that pass 18 digits over their column's common denominator. Each takes ten times the memory
 * and time of a shorter one. */
#define LIMIT_SPICE_LONG_CELLS 700000
/* The estimated work of the spans, in microseconds of a busy core; the deadline is 10 s. */
#define LIMIT_SPICE_SPAN_WORK 8000000
/* The estimated size of the list of cards, which repeats the resources' names on every card. */
#define LIMIT_SPICE_LISTED_BYTES 150000000
