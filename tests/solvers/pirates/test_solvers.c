/* The fast solver and the closed form against the plain solver, and all against published figures.
 */
#include "base/memory.h"
#include "solvers/pirates/closed_form.h"
#include "solvers/pirates/groups.h"
#include "solvers/pirates/limits.h"
#include "solvers/pirates/rounds.h"
#include "tests/solvers/pirates/games.h"
#include "tests/support/testing.h"

typedef pirates_outcome_t solver_t(const pirates_game_t *game, pirates_ranks_t ranks,
                                   pirates_balance_t *balances);

static void compare_groups(uint64_t seed, int games, int64_t most_pirates, int64_t most_coins) {
    random_t random = {seed};
    pirates_balance_t *got = memory_alloc((size_t)most_pirates, sizeof *got);
    pirates_balance_t *expected = memory_alloc((size_t)most_pirates, sizeof *expected);
    for (int i = 0; i < test_rounds(games); i++) {
        pirates_game_t game = games_random_uniform(&random, most_pirates, most_coins);
        pirates_ranks_t ranks = games_random_ranks(&random, &game);
        games_assert_same(&game, pirates_solve_by_groups(&game, ranks, got),
                          pirates_solve_by_rounds(&game, ranks, expected));
        for (int64_t crew = 0; crew < game.pirates; crew++)
            assert_in_game(&game, got[crew] == expected[crew]);
        games_free(&game);
    }
    free(got);
    free(expected);
}

static void groups_match_rounds(void **state) {
    (void)state;
    compare_groups(1, 10000, 30, 100);
    compare_groups(2, 600, 300, 20000);
    compare_groups(3, 15, 2000, 10000000);
}

static void groups_match_rounds_at_the_largest_amounts(void **state) {
    (void)state;
    compare_groups(4, 1500, 100, LIMIT_PIRATES_AMOUNT);
}

/* One vote suffices, and the two most junior take turns to sell it. Their rises pass 2^64. */
static void the_sum_of_the_rises_may_wrap_around(void **state) {
    (void)state;
    pirates_game_t game = pirates_game(100000, LIMIT_PIRATES_AMOUNT);
    game.quorum = (pirates_fraction_t){1, 100000};
    game.proposer_votes = false;
    game.greed.all = LIMIT_PIRATES_AMOUNT - 1;
    pirates_outcome_t outcome =
        pirates_solve_by_groups(&game, (pirates_ranks_t){99999, 100000}, NULL);
    assert_int_equal(outcome.deaths, 0);
    assert_int_equal(outcome.proposer_coins, 1);
    assert_int_equal(outcome.allocation[0] + outcome.allocation[1], game.greed.all);
    pirates_outcome_free(&outcome);
}

static void closed_form_matches_rounds(void **state) {
    (void)state;
    random_t random = {5};
    for (int64_t coins = 0; coins <= 20; coins++) {
        for (int64_t pirates = 1; pirates <= 2 * coins + 70; pirates++) {
            pirates_game_t game = pirates_game(pirates, coins);
            pirates_ranks_t ranks = games_random_ranks(&random, &game);
            games_assert_same(&game, pirates_solve_closed_form(&game, ranks),
                              pirates_solve_by_rounds(&game, ranks, NULL));
        }
    }
}

static void closed_form_matches_groups_on_large_crews(void **state) {
    (void)state;
    random_t random = {6};
    for (int i = 0; i < test_rounds(20); i++) {
        int64_t pirates = random_between(&random, 1, 100000);
        pirates_game_t game = pirates_game(pirates, random_between(&random, 0, pirates * 2 / 3));
        pirates_ranks_t ranks = games_random_ranks(&random, &game);
        games_assert_same(&game, pirates_solve_closed_form(&game, ranks),
                          pirates_solve_by_groups(&game, ranks, NULL));
    }
}

static void of_stewarts_500_pirates_44_die(void **state) {
    (void)state;
    pirates_game_t game = pirates_game(500, 100);
    pirates_ranks_t ranks = pirates_all_ranks(&game);
    pirates_outcome_t outcomes[] = {pirates_solve_closed_form(&game, ranks),
                                    pirates_solve_by_groups(&game, ranks, NULL),
                                    pirates_solve_by_rounds(&game, ranks, NULL)};
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(outcomes[i].deaths, 44);
        assert_int_equal(outcomes[i].proposer_coins, 0);
        assert_int_equal(outcomes[i].first_tie, 202);
        pirates_outcome_free(&outcomes[i]);
    }
}

/* Deaths plus the proposer's coins, over crews of 1 to `largest`. */
static int64_t euler_sum(solver_t *solve, int64_t largest, int64_t coins, uint64_t bloodlust_e18) {
    int64_t sum = 0;
    for (int64_t pirates = 1; pirates <= largest; pirates++) {
        pirates_game_t game = pirates_game(pirates, coins);
        game.bloodlust = (pirates_fraction_t){bloodlust_e18, 1000000000000000000};
        pirates_outcome_t outcome = solve(&game, pirates_all_ranks(&game), NULL);
        sum += outcome.deaths + outcome.proposer_coins;
        pirates_outcome_free(&outcome);
    }
    return sum;
}

static void project_euler_950_sums(void **state) {
    (void)state;
    const uint64_t one_over_root_3 = 577350269189625765, one_over_root_31 = 179605302026774901;
    assert_int_equal(euler_sum(pirates_solve_by_groups, 30, 3, one_over_root_3), 190);
    assert_int_equal(euler_sum(pirates_solve_by_rounds, 30, 3, one_over_root_3), 190);
    assert_int_equal(euler_sum(pirates_solve_by_groups, 50, 3, one_over_root_31), 385);
    assert_int_equal(euler_sum(pirates_solve_by_rounds, 50, 3, one_over_root_31), 385);
}

/* No coins, and every vote is needed. So all but the last pirate fail, and the first must pay for
 * the thrill of 999 failures: to that one alone, or if they are only expelled, to each voter. */
static void a_shortfall_stays_exact_past_64_bits(void **state) {
    (void)state;
    solver_t *solvers[] = {pirates_solve_by_groups, pirates_solve_by_rounds};
    pirates_game_t game = pirates_game(1000, 0);
    game.quorum = (pirates_fraction_t){1, 1};
    game.bloodlust = (pirates_fraction_t){LIMIT_PIRATES_AMOUNT, 1};
    const __int128_t price = 999 * LIMIT_PIRATES_AMOUNT + 1;
    pirates_balance_t balances[1000];
    for (size_t i = 0; i < 4; i++) {
        game.rejected = i / 2 ? PIRATES_REJECTED_EXPELLED : PIRATES_REJECTED_DIES;
        pirates_outcome_t outcome = solvers[i % 2](&game, pirates_all_ranks(&game), balances);
        assert_in_game(&game, balances[999] == -price * (i / 2 ? 999 : 1));
        pirates_outcome_free(&outcome);
    }
}

static void with_lots_the_first_of_nine_keeps_993(void **state) {
    (void)state;
    pirates_game_t game = pirates_game(9, 1000);
    game.strict = true;
    game.favour = PIRATES_FAVOUR_RANDOM;
    pirates_outcome_t outcome = pirates_solve_by_rounds(&game, pirates_all_ranks(&game), NULL);
    assert_int_equal(outcome.proposer_coins, 993);
    assert_int_equal(outcome.first_tie, 5);
    pirates_outcome_free(&outcome);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_match_rounds),
        cmocka_unit_test(groups_match_rounds_at_the_largest_amounts),
        cmocka_unit_test(the_sum_of_the_rises_may_wrap_around),
        cmocka_unit_test(closed_form_matches_rounds),
        cmocka_unit_test(closed_form_matches_groups_on_large_crews),
        cmocka_unit_test(of_stewarts_500_pirates_44_die),
        cmocka_unit_test(project_euler_950_sums),
        cmocka_unit_test(a_shortfall_stays_exact_past_64_bits),
        cmocka_unit_test(with_lots_the_first_of_nine_keeps_993),
    };
    return cmocka_run_group_tests_name("pirates: solvers", tests, NULL, NULL);
}
