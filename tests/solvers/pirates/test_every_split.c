/* The plain solver and the ballots, against trying every split of small games. The search knows no
 * prices and shares no arithmetic with the solvers: each pirate just compares two futures. */
#include <string.h>

#include "solvers/pirates/rounds.h"
#include "solvers/pirates/solve.h"
#include "tests/solvers/pirates/games.h"
#include "tests/support/testing.h"

enum {
    MOST_PIRATES = 7,
    MOST_COINS = 8,
};

/* Indexed by rank - 1. Only the entries from the proposer's on are in use. */
typedef struct {
    int64_t shares[MOST_PIRATES];
} split_t;

typedef struct {
    const pirates_game_t *game;
    int64_t proposer; /* his index */
    split_t fallback;
    split_t best;
    int best_count; /* the passing splits that leave him as much as `best` */
} search_t;

static bool says_yes(const search_t *search, int64_t voter, int64_t offer) {
    const pirates_game_t *game = search->game;
    if (search->fallback.shares[voter] == PIRATES_DEAD)
        return true;
    if (offer < pirates_trait_of(game->minimum, voter + 1))
        return false;
    int64_t deaths = 1;
    for (int64_t i = search->proposer + 1; i < game->pirates; i++)
        deaths += search->fallback.shares[i] == PIRATES_DEAD;
    int64_t scale = (int64_t)game->bloodlust.denominator;
    int64_t gain = (offer - search->fallback.shares[voter]) * scale -
                   deaths * (int64_t)game->bloodlust.numerator;
    int64_t greed = pirates_trait_of(game->greed, voter + 1);
    return greed == 0 ? gain >= 0 : gain > (greed - 1) * scale;
}

static bool passes(const search_t *search, const split_t *split) {
    const pirates_game_t *game = search->game;
    uint64_t yes = game->proposer_votes, voters = game->proposer_votes;
    for (int64_t i = search->proposer + 1; i < game->pirates; i++, voters++)
        yes += says_yes(search, i, split->shares[i]);
    __uint128_t got = yes * game->quorum.denominator, bar = voters * game->quorum.numerator;
    return voters == 0 || got > bar || (got == bar && !game->strict);
}

/* Whether `split` gives more than the best to the first favoured pirate where they differ. */
static bool is_favoured(const search_t *search, const split_t *split) {
    bool juniors_first = search->game->favour == PIRATES_FAVOUR_JUNIOR;
    int64_t first = search->proposer + 1, last = search->game->pirates - 1;
    for (int64_t turn = 0; first + turn <= last; turn++) {
        int64_t i = juniors_first ? last - turn : first + turn;
        if (split->shares[i] != search->best.shares[i])
            return split->shares[i] > search->best.shares[i];
    }
    return false;
}

static void try_splits(search_t *search, split_t *split, int64_t next, int64_t coins_left) {
    if (next < search->game->pirates) {
        for (split->shares[next] = 0; split->shares[next] <= coins_left; split->shares[next]++)
            try_splits(search, split, next + 1, coins_left - split->shares[next]);
        return;
    }
    split->shares[search->proposer] = coins_left;
    int64_t to_beat = search->best.shares[search->proposer];
    if (coins_left < to_beat || !passes(search, split))
        return;
    search->best_count = coins_left > to_beat ? 1 : search->best_count + 1;
    if (coins_left > to_beat || is_favoured(search, split))
        search->best = *split;
}

static search_t search_round(const pirates_game_t *game, int64_t proposer, split_t fallback) {
    search_t search = {game, proposer, fallback, .best = fallback};
    search.best.shares[proposer] = PIRATES_DEAD;
    try_splits(&search, &(split_t){{0}}, proposer + 1, game->coins);
    return search;
}

static void check_ballot(const search_t *search, const split_t *split,
                         const pirates_ballot_t *ballot) {
    const pirates_game_t *game = search->game;
    assert_in_game(game, ballot->passes == passes(search, split));
    assert_in_game(game, (int64_t)ballot->voters == game->pirates - search->proposer - 1);
    int64_t yes = game->proposer_votes;
    for (size_t i = 0; i < ballot->voters; i++) {
        pirates_vote_t vote = ballot->votes[i];
        int64_t voter = search->proposer + 1 + (int64_t)i;
        assert_in_game(game, vote.rank == voter + 1 && vote.offer == split->shares[voter]);
        assert_in_game(game, vote.fallback == search->fallback.shares[voter]);
        assert_in_game(game, vote.yes == says_yes(search, voter, vote.offer));
        assert_in_game(game, says_yes(search, voter, vote.price));
        assert_in_game(game, vote.price == 0 || !says_yes(search, voter, vote.price - 1));
        yes += vote.yes;
    }
    assert_in_game(game, ballot->yes == yes);
}

static void check_game(const pirates_game_t *game, split_t proposal) {
    search_t latest = {.game = game}, passed = latest;
    pirates_rounds_t rounds = pirates_rounds_start(game);
    for (int64_t proposer = game->pirates - 1; proposer >= 0; proposer--) {
        latest = search_round(game, proposer, latest.best);
        if (latest.best_count)
            passed = latest;
        assert_true(pirates_rounds_next(&rounds));
        assert_in_game(game,
                       memcmp(pirates_rounds_allocation(&rounds), latest.best.shares + proposer,
                              (size_t)rounds.crew * sizeof(int64_t)) == 0);
        assert_in_game(game, rounds.unique == (passed.best_count == 1));
    }
    assert_false(pirates_rounds_next(&rounds));
    pirates_rounds_free(&rounds);

    pirates_question_t question = {*game, pirates_all_ranks(game), true, proposal.shares};
    pirates_answer_t answer = pirates_answer(&question);
    assert_in_game(game, answer.outcome.deaths == passed.proposer);
    assert_in_game(game, answer.outcome.unique == (passed.best_count == 1));
    check_ballot(&passed, &passed.best, &answer.passing);
    check_ballot(&latest, &proposal, &answer.proposal);
    pirates_answer_free(&answer);
}

static void rounds_and_ballots_match_the_search(void **state) {
    (void)state;
    random_t random = {1};
    for (int i = 0; i < test_rounds(8000); i++) {
        pirates_game_t game = games_random_uniform(&random, MOST_PIRATES, MOST_COINS);
        if (i % 2)
            games_add_traits(&random, &game, 3);
        split_t proposal = {{0}};
        for (int64_t coin = 0; coin < game.coins; coin++)
            proposal.shares[random_below(&random, (uint64_t)game.pirates)]++;
        check_game(&game, proposal);
        games_free(&game);
    }
}

static void so_do_the_default_rules(void **state) {
    (void)state;
    for (int64_t pirates = 1; pirates <= MOST_PIRATES; pirates++) {
        for (int64_t coins = 0; coins <= MOST_COINS; coins++) {
            pirates_game_t game = pirates_game(pirates, coins);
            check_game(&game, (split_t){{coins}});
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounds_and_ballots_match_the_search),
        cmocka_unit_test(so_do_the_default_rules),
    };
    return cmocka_run_group_tests_name("pirates: every split", tests, NULL, NULL);
}
