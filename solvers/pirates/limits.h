/* The limits of the pirate game, each with its reason. */
#pragma once

/* Coins, greed, minimum and bloodlust. Every amount stays exact in a client's doubles. */
#define LIMIT_PIRATES_AMOUNT 1000000000000000
/* Under the default rules. The closed form costs the same for any crew; ranks must stay exact. */
#define LIMIT_PIRATES_CREW 1000000000000000
/* Under other rules that treat all pirates alike, which take O(n log n) time and O(n) memory. */
#define LIMIT_PIRATES_CREW_OTHER_RULES 1000000
/* With every crew listed, at about 50 bytes of answer each. */
#define LIMIT_PIRATES_CREW_WITH_CREWS 1000000
/* With the votes needed given for each crew: half of the values that a body may hold. */
#define LIMIT_PIRATES_CREW_WITH_VOTE_LIST 500000
/* With a greed list, a minimum or lots, which take O(n) a round, or with every vote listed. */
#define LIMIT_PIRATES_CREW_ONE_BY_ONE 10000
/* With every round listed, which is n^2 / 2 amounts. */
#define LIMIT_PIRATES_CREW_WITH_ROUNDS 1000
/* Ranks in one allocation: a few megabytes of answer. */
#define LIMIT_PIRATES_RANKS 1000000
