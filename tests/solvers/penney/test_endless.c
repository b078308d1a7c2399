#include <math.h>

#include <flint/fmpq_vec.h>

#include "solvers/penney/endless/chain.h"
#include "solvers/penney/race/race.h"
#include "tests/solvers/penney/samples.h"
#include "tests/support/testing.h"

static penney_outcome_t solve(const sample_race_t *race) {
    return penney_race(&race->game, sample_lineup(race), PENNEY_EVERYTHING);
}

static penney_outcome_t solve_by_chain(const penney_game_t *game, penney_lineup_t lineup) {
    penney_outcome_t outcome = penney_outcome_new(lineup.players);
    penney_chain_solve(game, lineup, PENNEY_EVERYTHING, &outcome);
    return outcome;
}

static void check_against_chain(const sample_race_t *race, penney_lineup_t lineup) {
    penney_outcome_t got = penney_race(&race->game, lineup, PENNEY_EVERYTHING);
    penney_outcome_t expected = solve_by_chain(&race->game, lineup);
    for (size_t player = 0; player < lineup.players; player++)
        sample_check_equal(race, &got.wins[player], &expected.wins[player], "wins");
    sample_check_equal(race, got.mean, expected.mean, "mean");
    sample_check_equal(race, got.variance, expected.variance, "variance");
    penney_outcome_free(&got);
    penney_outcome_free(&expected);
}

static void correlation_agrees_with_the_automaton(void **state) {
    (void)state;
    random_t random = {1};
    for (int round = 0; round < test_rounds(1500); round++) {
        sample_race_t race = sample_game(&random, 0);
        race.game.wild = false;
        sample_seat_random(&race, &random, 1 + random_below(&random, SAMPLE_PLAYERS),
                           round % 100 ? 7 : 30);
        check_against_chain(&race, sample_lineup(&race));
        sample_free(&race);
    }
}

/* Every pattern of a length is in the race, so it ends on that toss, and each wins with its own
 * chance. These systems are large enough for FLINT to solve by lifting. */
static void chances_sum_to_exactly_one(void **state) {
    (void)state;
    sample_race_t race = sample_coin(2, 7);
    penney_pattern_t patterns[64];
    for (size_t rank = 0; rank < 64; rank++) {
        patterns[rank] = penney_pattern_new(NULL, 6);
        penney_pattern_unrank(&patterns[rank], &race.game, rank);
    }
    for (size_t players = 1; players <= 64; players += 9) {
        penney_lineup_t lineup = {patterns, players};
        check_against_chain(&race, lineup);
        penney_outcome_t outcome = solve_by_chain(&race.game, lineup);
        fmpq_t draw;
        fmpq_init(draw);
        penney_draw_chance(draw, outcome.wins, players);
        sample_check_figure(&race, draw, "0");
        if (players == 64) {
            sample_check_figure(&race, &outcome.wins[0], "64/117649");
            sample_check_figure(&race, outcome.mean, "6");
            sample_check_figure(&race, outcome.variance, "0");
        }
        fmpq_clear(draw);
        penney_outcome_free(&outcome);
    }
    for (size_t rank = 0; rank < 64; rank++)
        penney_pattern_free(&patterns[rank]);
    sample_free(&race);
}

static void wild_green_is_the_limit_of_long_games(void **state) {
    (void)state;
    random_t random = {2};
    for (int round = 0; round < test_rounds(40); round++) {
        sample_race_t race = {0};
        penney_game_roulette(&race.game, random_between(&random, 1, 30), PENNEY_GREEN_WILD);
        sample_seat_random(&race, &random, 3, 4);
        penney_outcome_t endless = solve(&race);
        race.game.tosses = 700;
        penney_outcome_t limited = solve(&race);
        for (size_t player = 0; player < race.players; player++) {
            double gap = fmpq_get_d(&endless.wins[player]) - fmpq_get_d(&limited.wins[player]);
            sample_check(&race, fabs(gap) < 1e-9, "wins");
        }
        sample_check(&race, fabs(fmpq_get_d(endless.mean) - fmpq_get_d(limited.mean)) < 1e-7,
                     "mean");
        penney_outcome_free(&endless);
        penney_outcome_free(&limited);
        sample_free(&race);
    }
}

/* Gardner's paradox: THTH takes longer to come than HTHH, and yet tends to come first. */
static void the_longer_wait_can_win(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 2);
    sample_seat(&race, "THTH");
    sample_seat(&race, "HTHH");
    penney_outcome_t outcome = solve(&race);
    fmpq *waits = penney_waiting_times(&race.game, sample_lineup(&race));
    sample_check_figure(&race, &outcome.wins[0], "9/14");
    sample_check_figure(&race, &waits[0], "20");
    sample_check_figure(&race, &waits[1], "18");
    _fmpq_vec_clear(waits, 2);
    penney_outcome_free(&outcome);
    sample_free(&race);
}

static void a_long_run_waits_twice_as_long_for_each_head(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 2);
    race.patterns[race.players++] = penney_pattern_new(NULL, 10000);
    penney_outcome_t outcome = solve(&race);
    fmpq_t expected;
    fmpq_init(expected);
    fmpz_setbit(fmpq_numref(expected), 10001);
    fmpq_sub_si(expected, expected, 2);
    sample_check_equal(&race, outcome.mean, expected, "2^(k + 1) - 2");
    fmpq_clear(expected);
    penney_outcome_free(&outcome);
    sample_free(&race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(correlation_agrees_with_the_automaton),
        cmocka_unit_test(chances_sum_to_exactly_one),
        cmocka_unit_test(wild_green_is_the_limit_of_long_games),
        cmocka_unit_test(the_longer_wait_can_win),
        cmocka_unit_test(a_long_run_waits_twice_as_long_for_each_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
