/* The pirate game and its rules.
 *
 * Pirates are ranked from 1, the most senior. The most senior one alive proposes a split; if too
 * few vote for it he dies or is expelled, and the next proposes. So a game is solved backwards,
 * from a crew of one, and "a crew of k" always means the k most junior pirates. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Stands in an allocation for a pirate who dies, or is expelled. */
#define PIRATES_DEAD INT64_C(-1)
/* A ballot's prices stop here, beyond any treasure, so that a double holds each one exactly. */
#define PIRATES_HIGHEST_PRICE (INT64_C(1) << 53)

/* Both parts have at most 20 digits, so either times any crew fits in 128 bits. */
typedef struct {
    __uint128_t numerator;
    __uint128_t denominator;
} pirates_fraction_t;

/* An amount that the crew shares, or that each pirate has for himself. */
typedef struct {
    int64_t all;
    int64_t *each; /* senior first; NULL if `all` applies */
} pirates_trait_t;

typedef enum {
    PIRATES_FAVOUR_JUNIOR,
    PIRATES_FAVOUR_SENIOR,
    PIRATES_FAVOUR_RANDOM,
} pirates_favour_t;

/* How a voter values a fallback that hangs on a lot: at its mean, its worst or its best. */
typedef enum {
    PIRATES_RISK_NEUTRAL,
    PIRATES_RISK_CAUTIOUS,
    PIRATES_RISK_HOPEFUL,
} pirates_risk_t;

typedef enum {
    PIRATES_REJECTED_DIES,
    PIRATES_REJECTED_EXPELLED, /* he leaves with nothing, which is no worse than staying with it */
} pirates_rejected_t;

/* Sizes and amounts are within the limits. */
typedef struct {
    int64_t pirates;           /* at least 1 */
    int64_t coins;             /* at least 0 */
    pirates_fraction_t quorum; /* in (0, 1], and below 1 if strict */
    bool strict;
    bool proposer_votes;
    pirates_trait_t greed;
    pirates_trait_t minimum;
    pirates_fraction_t bloodlust;
    pirates_favour_t favour;
    pirates_risk_t risk;
    pirates_rejected_t rejected;
    /* NULL, or in place of the quorum the votes needed by each crew from 1: at least 1, and at most
     * the crew. The proposer then votes. */
    int64_t *votes;
} pirates_game_t;

/* A game under the default rules. */
pirates_game_t pirates_game(int64_t pirates, int64_t coins);

/* No traits by rank, no minimum and no lots: each price is a fallback plus one common amount. */
bool pirates_rules_are_uniform(const pirates_game_t *game);
bool pirates_rules_are_default(const pirates_game_t *game);

/* Counts the proposer's own vote, where he has one. */
int64_t pirates_votes_needed(const pirates_game_t *game, int64_t crew);

static inline int64_t pirates_trait_of(pirates_trait_t trait, int64_t rank) {
    return trait.each ? trait.each[rank - 1] : trait.all;
}
