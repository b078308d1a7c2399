#include "tests/solvers/pirates/games.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "tests/support/testing.h"

/* Up to `most`, with every order of magnitude about as likely. */
static int64_t random_size(random_t *random, int64_t most) {
    int bits = 64 - __builtin_clzll((uint64_t)most | 1);
    return random_between(random, 0, most >> random_below(random, (uint64_t)bits));
}

/* Some lists jump about, and some stay near a majority or near everyone. */
static void add_votes(random_t *random, pirates_game_t *game) {
    game->proposer_votes = true;
    game->votes = memory_alloc((size_t)game->pirates, sizeof *game->votes);
    uint64_t kind = random_below(random, 3);
    for (int64_t crew = 1; crew <= game->pirates; crew++) {
        int64_t most = kind == 1 ? crew / 2 + 1 : crew;
        game->votes[crew - 1] =
            kind ? most - random_size(random, most - 1) : random_between(random, 1, crew);
    }
}

pirates_game_t games_random_uniform(random_t *random, int64_t most_pirates, int64_t most_coins) {
    pirates_game_t game = pirates_game(random_between(random, 1, most_pirates),
                                       most_coins - random_size(random, most_coins));
    if (random_below(random, 2))
        game.coins = random_size(random, most_coins);
    uint64_t denominator = 2 + random_below(random, random_below(random, 2) ? 4 : 40);
    game.quorum = (pirates_fraction_t){1 + random_below(random, denominator), denominator};
    game.strict = game.quorum.numerator < denominator && random_below(random, 2);
    game.proposer_votes = random_below(random, 2);
    game.favour = random_below(random, 2) ? PIRATES_FAVOUR_JUNIOR : PIRATES_FAVOUR_SENIOR;
    game.greed.all = random_size(random, random_below(random, 4) ? 2 : game.coins);
    if (random_below(random, 2)) {
        int64_t worth = random_size(random, random_below(random, 4) ? 6 : game.coins);
        game.bloodlust = (pirates_fraction_t){(uint64_t)worth, 1 + random_below(random, 12)};
    }
    if (random_below(random, 3) == 0)
        game.rejected = PIRATES_REJECTED_EXPELLED;
    if (random_below(random, 3) == 0)
        add_votes(random, &game);
    return game;
}

static int64_t *random_list(random_t *random, int64_t pirates, int64_t most) {
    int64_t *list = memory_alloc((size_t)pirates, sizeof *list);
    for (int64_t i = 0; i < pirates; i++)
        list[i] = random_size(random, most);
    return list;
}

void games_add_traits(random_t *random, pirates_game_t *game, int64_t most) {
    int64_t kind = random_between(random, 1, 5);
    if (kind % 2)
        game->greed.each = random_list(random, game->pirates, most);
    if (kind / 2 == 1)
        game->minimum.all = random_between(random, 1, most);
    if (kind / 2 == 2)
        game->minimum.each = random_list(random, game->pirates, most);
}

void games_add_lots(random_t *random, pirates_game_t *game) {
    game->favour = PIRATES_FAVOUR_RANDOM;
    game->risk = (pirates_risk_t)(random_below(random, 4) % 3);
}

void games_free(pirates_game_t *game) {
    free(game->votes);
    free(game->greed.each);
    free(game->minimum.each);
}

pirates_ranks_t games_random_ranks(random_t *random, const pirates_game_t *game) {
    if (random_below(random, 2))
        return pirates_all_ranks(game);
    int64_t from = random_between(random, 1, game->pirates);
    return (pirates_ranks_t){from, random_between(random, from, game->pirates)};
}

static void print_trait(const char *name, pirates_trait_t trait, int64_t pirates) {
    printf(", \"%s\": ", name);
    for (int64_t i = 0; trait.each && i < pirates; i++)
        printf("%c%" PRId64 "%s", i ? ',' : '[', trait.each[i], i == pirates - 1 ? "]" : "");
    if (!trait.each)
        printf("%" PRId64, trait.all);
}

static void print_fraction(const char *name, pirates_fraction_t fraction) {
    printf(", \"%s\": \"%" PRIu64 "/%" PRIu64 "\"", name, (uint64_t)fraction.numerator,
           (uint64_t)fraction.denominator);
}

_Noreturn void games_fail(const pirates_game_t *game, const char *claim) {
    const char *favours[] = {"junior", "senior", "random"};
    const char *risks[] = {"neutral", "cautious", "hopeful"};
    printf("{\"pirates\": %" PRId64 ", \"coins\": %" PRId64 ", \"rules\": {\"proposer_votes\": %s",
           game->pirates, game->coins, game->proposer_votes ? "true" : "false");
    printf(", \"favour\": \"%s\", \"risk\": \"%s\", \"rejected\": \"%s\"", favours[game->favour],
           risks[game->risk], game->rejected == PIRATES_REJECTED_DIES ? "dies" : "expelled");
    if (game->votes) {
        print_trait("votes", (pirates_trait_t){.each = game->votes}, game->pirates);
    } else {
        print_fraction("quorum", game->quorum);
        printf(", \"strict\": %s", game->strict ? "true" : "false");
    }
    print_fraction("bloodlust", game->bloodlust);
    print_trait("greed", game->greed, game->pirates);
    print_trait("minimum", game->minimum, game->pirates);
    printf("}}\n");
    fail_msg("In that game it is false that %s", claim);
    abort();
}

void games_assert_same(const pirates_game_t *game, pirates_outcome_t got,
                       pirates_outcome_t expected) {
    assert_in_game(game, got.deaths == expected.deaths);
    assert_in_game(game, got.proposer_coins == expected.proposer_coins);
    assert_in_game(game, got.unique == expected.unique);
    assert_in_game(game, got.first_tie == expected.first_tie);
    assert_in_game(game, got.paid.from == expected.paid.from && got.paid.to == expected.paid.to);
    assert_in_game(game, got.ranks.from == expected.ranks.from);
    assert_in_game(game, got.ranks.to == expected.ranks.to);
    for (size_t i = 0; i < pirates_ranks_count(got.ranks); i++)
        assert_in_game(game, got.allocation[i] == expected.allocation[i]);
    assert_in_game(game, got.payout_count == expected.payout_count);
    for (size_t i = 0; i < got.payout_count; i++) {
        assert_in_game(game, got.payouts[i].coins == expected.payouts[i].coins);
        assert_in_game(game, got.payouts[i].pirates == expected.payouts[i].pirates);
    }
    pirates_outcome_free(&got);
    pirates_outcome_free(&expected);
}
