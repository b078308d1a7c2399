/* Wide patterns, separate streams, ties and starts, against plain methods and known figures. */
#include <math.h>

#include <flint/fmpq_vec.h>
#include <flint/ulong_extras.h>

#include "solvers/penney/cost.h"
#include "solvers/penney/endless/elimination.h"
#include "solvers/penney/race/race.h"
#include "solvers/penney/states/tracker.h"
#include "tests/solvers/penney/listing.h"
#include "tests/solvers/penney/samples.h"
#include "tests/solvers/penney/windows.h"
#include "tests/support/testing.h"

static const int fair[] = {1, 1, 1, 1, 1, 1};

static void check_against_windows(const sample_race_t *race) {
    windows_t chain;
    windows_init(&chain, &race->game, sample_lineup(race));
    penney_outcome_t got = penney_race(&race->game, sample_lineup(race), PENNEY_EVERYTHING);
    sample_check(race, chain.ends == !fmpq_is_zero(got.mean), "whether it ends");
    fmpq_t expected;
    fmpq_init(expected);
    for (size_t player = 0; chain.ends && player < race->players; player++) {
        windows_from_start(expected, chain.visits, chain.finishes, (slong)player);
        sample_check_equal(race, &got.wins[player], expected, "wins");
    }
    if (chain.ends) {
        fmpq_zero(expected);
        for (slong state = 0; state < chain.states; state++)
            fmpq_add(expected, expected, fmpq_mat_entry(chain.visits, 0, state));
        sample_check_equal(race, got.mean, expected, "mean");
        windows_from_start(expected, chain.visits, chain.visits, -1);
        fmpq_mul_2exp(expected, expected, 1);
        fmpq_sub(expected, expected, got.mean);
        fmpq_submul(expected, got.mean, got.mean);
        sample_check_equal(race, got.variance, expected, "variance");
    }
    fmpq_clear(expected);
    penney_outcome_free(&got);
    windows_free(&chain);
}

static void endless_races_agree_with_an_explicit_chain(void **state) {
    (void)state;
    random_t random = {11};
    for (int round = 0; round < test_rounds(400); round++) {
        sample_race_t race = sample_game(&random, 0);
        sample_vary(&race, &random, 3, race.game.symbols == 2 ? 3 : 2);
        check_against_windows(&race);
        sample_free(&race);

        race = sample_coin(random_between(&random, 1, 4), 5);
        sample_vary(&race, &random, 3, 5);
        if (!race.game.separate)
            check_against_windows(&race);
        sample_free(&race);
    }
}

typedef struct {
    const sample_race_t *race;
    const fmpq *timeline;
} expectation_t;

static void check_toss(void *context, int64_t toss, const fmpz *weights, const fmpz_t whole) {
    const expectation_t *expected = context;
    const sample_race_t *race = expected->race;
    fmpq_t got;
    fmpq_init(got);
    for (int64_t player = 0; player < (int64_t)race->players; player++) {
        fmpq_set_fmpz_frac(got, &weights[player], whole);
        sample_check_equal(race, got, &expected->timeline[player * race->game.tosses + toss - 1],
                           "timeline");
    }
    fmpq_clear(got);
}

static void limited_games_agree_with_a_listing(void **state) {
    (void)state;
    random_t random = {12};
    for (int round = 0; round < test_rounds(700); round++) {
        sample_race_t race = sample_game(&random, 9);
        penney_game_t *game = &race.game;
        sample_vary(&race, &random, 3, 4);
        double streams = (double)penney_streams(game, race.players);
        while (pow((double)game->symbols, streams * (double)game->tosses) > 1100)
            game->tosses--;
        slong cells = (slong)race.players * game->tosses;
        fmpq *timeline = _fmpq_vec_init(cells);
        penney_outcome_t expected = listing_solve(game, sample_lineup(&race), timeline);
        penney_outcome_t got = penney_race(game, sample_lineup(&race), PENNEY_EVERYTHING);
        for (size_t i = 0; i < race.players; i++)
            sample_check_equal(&race, &got.wins[i], &expected.wins[i], "wins");
        for (size_t i = 0; game->score != PENNEY_FIRST && i < race.players; i++)
            sample_check_equal(&race, &got.mean_scores[i], &expected.mean_scores[i], "mean score");
        sample_check_equal(&race, got.mean, expected.mean, "mean");
        if (game->score == PENNEY_FIRST)
            penney_race_timeline(game, sample_lineup(&race), game->tosses, check_toss,
                                 &(expectation_t){&race, timeline});
        _fmpq_vec_clear(timeline, cells);
        penney_outcome_free(&got);
        penney_outcome_free(&expected);
        sample_free(&race);
    }
}

/* Frees the race. */
static void check_figures(sample_race_t *race, const char *first, const char *second,
                          const char *wins, const char *mean) {
    sample_seat(race, first);
    if (second)
        sample_seat(race, second);
    assert_true(
        penney_affords(&(penney_budget_t){0},
                       penney_race_cost(&race->game, sample_lineup(race), PENNEY_EVERYTHING)));
    penney_outcome_t outcome = penney_race(&race->game, sample_lineup(race), PENNEY_EVERYTHING);
    sample_check_figure(race, &outcome.wins[0], wins);
    if (mean)
        sample_check_figure(race, outcome.mean, mean);
    penney_outcome_free(&outcome);
    sample_free(race);
}

static void known_figures(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 2);
    check_figures(&race, "HHHHH|TTTTT", NULL, "1", "31");
    race = sample_die(6, fair);
    check_figures(&race, "16|25|34|43|52|61", "11", "241/276", "287/46");
    race = sample_coin(1, 2);
    race.game.separate = true;
    check_figures(&race, "HT", "HH", "65/121", "384/121");
    race = sample_coin(1, 2);
    race.game.separate = true;
    race.game.ties = PENNEY_TIES_PLAY_ON;
    check_figures(&race, "TTH", "TTT", "45667/71106", "230432/35553");
    race = sample_coin(1, 2);
    sample_start(&race, "HTH");
    check_figures(&race, "HTHT", "HHTT", "2/3", "10/3");
}

static void wildcards_are_never_spelt_out(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 2);
    check_figures(&race, "H????????????????????????????????????????", NULL, "1", "42");
    race = sample_coin(1, 2);
    check_figures(&race, "H??????????T", "T??????????H", "1/2", "13");

    race = sample_coin(1, 2);
    sample_seat(&race, "H????????????????????????????????????????T");
    assert_true(isinf(penney_race_cost(&race.game, sample_lineup(&race), PENNEY_CHANCES)));
    sample_free(&race);
}

static void long_runs_with_wild_green_are_affordable(void **state) {
    (void)state;
    sample_race_t race = {0};
    penney_game_roulette(&race.game, 2, PENNEY_GREEN_WILD);
    sample_seat(&race, "RRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRR");
    sample_seat(&race, "BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB");
    assert_true(penney_race_cost(&race.game, sample_lineup(&race), PENNEY_EVERYTHING) < 1e9);
    penney_outcome_t outcome = penney_race(&race.game, sample_lineup(&race), PENNEY_CHANCES);
    sample_check_equal(&race, &outcome.wins[0], &outcome.wins[1], "the colours are alike");
    assert_true(fabs(fmpq_get_d(&outcome.wins[0]) - 0.5) < 1e-12);
    penney_outcome_free(&outcome);
    sample_free(&race);
}

static void a_prime_that_divides_a_pivot_is_passed_over(void **state) {
    (void)state;
    assert_true(n_is_prime(PENNEY_FIRST_PRIME));
    sample_race_t race = sample_coin((slong)PENNEY_FIRST_PRIME, PENNEY_FIRST_PRIME + 1);
    sample_seat(&race, "H|H");
    check_against_windows(&race);
    sample_free(&race);
}

static void a_start_may_have_ended_the_game(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 2);
    sample_seat(&race, "HH");
    sample_seat(&race, "THH");
    sample_start(&race, "TTHHT");
    assert_int_equal(penney_start_ends_after(&race.game, sample_lineup(&race)), 4);
    race.game.ties = PENNEY_TIES_REPLAY;
    assert_int_equal(penney_start_ends_after(&race.game, sample_lineup(&race)), 0);
    sample_free(&race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(endless_races_agree_with_an_explicit_chain),
        cmocka_unit_test(limited_games_agree_with_a_listing),
        cmocka_unit_test(known_figures),
        cmocka_unit_test(wildcards_are_never_spelt_out),
        cmocka_unit_test(long_runs_with_wild_green_are_affordable),
        cmocka_unit_test(a_prime_that_divides_a_pivot_is_passed_over),
        cmocka_unit_test(a_start_may_have_ended_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
