/* The pirate game and its rules: how many votes a plan needs, and what each vote costs.
 *
 * Pirates are ranked from 1, the most senior. The most senior one alive proposes a split; if too
 * few vote for it he dies, and the next proposes. So a game is solved backwards, from a crew of
 * one, and "a crew of k" always means the k most junior pirates. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Stands in an allocation for a pirate who dies. */
#define PIRATES_DEAD INT64_C(-1)
/* Prices stop here, beyond any treasure, so that a double holds each one exactly. */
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
} pirates_favour_t;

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
} pirates_game_t;

/* What some deaths are worth to a pirate, rounded to whole coins both ways. */
typedef struct {
    int64_t down;
    int64_t up;
} pirates_thrill_t;

/* A game under the default rules. */
pirates_game_t pirates_game(int64_t pirates, int64_t coins);

/* No lists and no minimum: every living voter's price is his fallback plus one common amount. */
bool pirates_rules_are_uniform(const pirates_game_t *game);
bool pirates_rules_are_default(const pirates_game_t *game);

/* Counts the proposer's own vote, where he has one. Grows by 0 or 1 with each pirate. */
int64_t pirates_votes_needed(const pirates_game_t *game, int64_t crew);
pirates_thrill_t pirates_thrill(const pirates_game_t *game, int64_t deaths);

static inline int64_t pirates_trait_of(pirates_trait_t trait, int64_t rank) {
    return trait.each ? trait.each[rank - 1] : trait.all;
}

/* The least offer that wins a vote. `fallback` and `thrill` are what a failed plan brings him. */
static inline int64_t pirates_price(const pirates_game_t *game, int64_t rank, int64_t fallback,
                                    pirates_thrill_t thrill) {
    if (fallback == PIRATES_DEAD)
        return 0;
    int64_t greed = pirates_trait_of(game->greed, rank);
    int64_t minimum = pirates_trait_of(game->minimum, rank);
    int64_t price = fallback + (greed ? greed + thrill.down : thrill.up);
    price = price > minimum ? price : minimum;
    return price < PIRATES_HIGHEST_PRICE ? price : PIRATES_HIGHEST_PRICE;
}
