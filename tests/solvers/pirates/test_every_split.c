/* The plain solver, the answer and its ballots, against trying every split of small games. */
#include "solvers/pirates/rounds.h"
#include "solvers/pirates/solve.h"
#include "tests/solvers/pirates/games.h"
#include "tests/solvers/pirates/search.h"
#include "tests/support/testing.h"

/* `split` starts with the search's proposer. */
static void check_split(const search_t *search, pirates_split_t split) {
    const pirates_game_t *game = search->game;
    const future_t *result = &search->result;
    for (int64_t i = search->proposer; i < game->pirates; i++) {
        size_t at = (size_t)(i - search->proposer);
        assert_in_game(game, split.shares[at] == result->favoured.shares[i]);
        bool in_lot = pirates_is_in_lot(&split, at);
        assert_in_game(game, in_lot == (result->worst.shares[i] < result->best.shares[i]));
        if (in_lot)
            assert_in_game(game, split.lot.coins * split.lot.winners * result->count ==
                                     result->total.shares[i] * split.lot.entrants);
    }
}

static void check_fallback(const search_t *search, pirates_vote_t vote, pirates_lot_t lot) {
    const pirates_game_t *game = search->game;
    const future_t *future = &search->fallback;
    int64_t voter = vote.rank - 1;
    bool rejected = future->favoured.shares[voter] == PIRATES_DEAD;
    assert_in_game(game, vote.expelled == (rejected && game->rejected != PIRATES_REJECTED_DIES));
    assert_in_game(game, vote.in_lot == (future->worst.shares[voter] < future->best.shares[voter]));
    if (vote.in_lot)
        assert_in_game(game, lot.coins == future->best.shares[voter]);
    assert_in_game(game, future->count > 0);
    int64_t round_up = pirates_trait_of(game->greed, vote.rank) ? 0 : future->count - 1;
    int64_t value = (search_fallback_value(search, voter) + round_up) / future->count;
    assert_in_game(game, vote.fallback == (rejected && !vote.expelled ? PIRATES_DEAD : value));
}

static void check_ballot(const search_t *search, const split_t *split,
                         const pirates_ballot_t *ballot) {
    const pirates_game_t *game = search->game;
    assert_in_game(game, ballot->passes == search_passes(search, split));
    assert_in_game(game, (int64_t)ballot->voters == game->pirates - search->proposer - 1);
    int64_t yes = game->proposer_votes;
    for (size_t i = 0; i < ballot->voters; i++) {
        pirates_vote_t vote = ballot->votes[i];
        int64_t voter = search->proposer + 1 + (int64_t)i;
        assert_in_game(game, vote.rank == voter + 1 && vote.offer == split->shares[voter]);
        check_fallback(search, vote, ballot->lot);
        assert_in_game(game, vote.yes == search_says_yes(search, voter, vote.offer));
        assert_in_game(game, search_says_yes(search, voter, vote.price));
        assert_in_game(game, vote.price == 0 || !search_says_yes(search, voter, vote.price - 1));
        yes += vote.yes;
    }
    assert_in_game(game, ballot->yes == yes);
}

static void check_paid(const search_t *passed, pirates_ranks_t paid) {
    int64_t from = 0, to = 0;
    for (int64_t i = passed->proposer + 1; i < passed->game->pirates; i++) {
        if (passed->result.favoured.shares[i]) {
            from = from ? from : i + 1;
            to = i + 1;
        }
    }
    assert_in_game(passed->game, paid.from == from && paid.to == to);
}

static void check_game(const pirates_game_t *game, split_t proposal, bool wants_crews) {
    pirates_question_t question = {*game, pirates_all_ranks(game), true, proposal.shares,
                                   wants_crews};
    pirates_answer_t answer = pirates_answer(&question);

    search_t latest = {.game = game, .result.count = 1}, passed = latest;
    int64_t first_tie = 0;
    pirates_rounds_t rounds = pirates_rounds_start(game);
    for (int64_t proposer = game->pirates - 1; proposer >= 0; proposer--) {
        latest = search_round(game, proposer, latest.result);
        if (latest.choices)
            passed = latest;
        if (latest.choices > 1 && !first_tie)
            first_tie = game->pirates - proposer;
        assert_true(pirates_rounds_next(&rounds));
        check_split(&latest, pirates_rounds_split(&rounds));
        assert_in_game(game, rounds.unique == (passed.choices == 1));
        assert_in_game(game, rounds.balance == game->coins - search_least_cost(&latest));
        assert_in_game(game, !wants_crews || answer.balances[rounds.crew - 1] == rounds.balance);
    }
    assert_false(pirates_rounds_next(&rounds));
    pirates_rounds_free(&rounds);

    assert_in_game(game, answer.outcome.deaths == passed.proposer);
    assert_in_game(game, answer.outcome.unique == (passed.choices == 1));
    assert_in_game(game, answer.outcome.first_tie == first_tie);
    check_split(&latest, pirates_outcome_split(&answer.outcome));
    check_paid(&passed, answer.outcome.paid);
    check_ballot(&passed, &passed.result.favoured, &answer.passing);
    check_ballot(&latest, &proposal, &answer.proposal);
    pirates_answer_free(&answer);
}

static void check_random_games(uint64_t seed, bool with_lots) {
    random_t random = {seed};
    for (int i = 0; i < test_rounds(8000); i++) {
        pirates_game_t game = games_random_uniform(&random, SEARCH_MOST_PIRATES, SEARCH_MOST_COINS);
        if (i % 2)
            games_add_traits(&random, &game, 3);
        if (with_lots)
            games_add_lots(&random, &game);
        split_t proposal = {{0}};
        for (int64_t coin = 0; coin < game.coins; coin++)
            proposal.shares[random_below(&random, (uint64_t)game.pirates)]++;
        check_game(&game, proposal, i / 2 % 2);
        games_free(&game);
    }
}

static void rounds_and_ballots_match_the_search(void **state) {
    (void)state;
    check_random_games(1, false);
}

static void so_do_ties_drawn_by_lot(void **state) {
    (void)state;
    check_random_games(2, true);
}

static void so_do_the_default_rules(void **state) {
    (void)state;
    for (int64_t pirates = 1; pirates <= SEARCH_MOST_PIRATES; pirates++) {
        for (int64_t coins = 0; coins <= SEARCH_MOST_COINS; coins++) {
            pirates_game_t game = pirates_game(pirates, coins);
            check_game(&game, (split_t){{coins}}, false);
            check_game(&game, (split_t){{coins}}, true);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounds_and_ballots_match_the_search),
        cmocka_unit_test(so_do_ties_drawn_by_lot),
        cmocka_unit_test(so_do_the_default_rules),
    };
    return cmocka_run_group_tests_name("pirates: every split", tests, NULL, NULL);
}
