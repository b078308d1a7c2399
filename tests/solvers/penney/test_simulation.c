#include <math.h>
#include <string.h>

#include "solvers/penney/limits.h"
#include "solvers/penney/play/simulation.h"
#include "solvers/penney/race/race.h"
#include "tests/solvers/penney/listing.h"
#include "tests/solvers/penney/samples.h"
#include "tests/support/testing.h"

/* An impossible result must never come up, and a certain one always. */
static void check_count(const sample_race_t *race, int64_t count, int64_t games,
                        const fmpq_t chance) {
    double p = fmpq_get_d(chance), deviation = sqrt((double)games * p * (1 - p));
    double allowed = fmpq_is_zero(chance) || fmpq_is_one(chance) ? 0 : 5 * deviation + 4;
    sample_check(race, fabs((double)count - (double)games * p) <= allowed, "games won");
}

static void check_sample(const sample_race_t *race, const penney_sample_t *sample) {
    if (sample->length > LIMIT_PENNEY_SAMPLE)
        return;
    listing_verdict_t verdict =
        listing_judge(&race->game, sample_lineup(race), sample->symbols, sample->length);
    sample_check(race, verdict.winner == sample->winner, "the sample's winner");
    sample_check(race, verdict.length == sample->length, "the sample's length");
    sample_check(race, !memcmp(verdict.scores, sample->scores, sizeof verdict.scores),
                 "the sample's scores");
    for (size_t i = 0; race->game.score != PENNEY_FIRST && i < sample->hit_count; i++)
        verdict.scores[sample->hits[i].player] -= sample->hits[i].points;
    sample_check(race, !verdict.scores[0] && !verdict.scores[1], "the sample's hits");
}

/* False if the games would be too long to try. */
static bool check_simulation(const sample_race_t *race, uint64_t seed) {
    penney_outcome_t exact = penney_race(&race->game, sample_lineup(race), PENNEY_EVERYTHING);
    double length = fmpq_get_d(exact.mean);
    bool tried = length > 0 && length < 100;
    if (tried) {
        int64_t games = (int64_t)((fmpz_abs_fits_ui(race->game.total) ? 1e5 : 1e4) / length);
        penney_simulation_t simulation;
        penney_simulate(&simulation, &race->game, sample_lineup(race), games, seed);
        fmpq_t draw;
        fmpq_init(draw);
        penney_draw_chance(draw, exact.wins, race->players);
        for (size_t i = 0; i <= race->players; i++)
            check_count(race, simulation.games_won[i], games,
                        i < race->players ? &exact.wins[i] : draw);
        check_sample(race, &simulation.sample);
        fmpq_clear(draw);
        penney_simulation_free(&simulation);
    }
    penney_outcome_free(&exact);
    return tried;
}

static void playing_agrees_with_the_exact_chances(void **state) {
    (void)state;
    random_t random = {6};
    for (int tried = 0; tried < test_rounds(300);) {
        sample_race_t race = sample_game(&random, random_below(&random, 3) ? 40 : 0);
        sample_seat_random(&race, &random, 1 + random_below(&random, 4), 5);
        tried += check_simulation(&race, random_next(&random));
        sample_free(&race);
    }
}

static void playing_agrees_under_every_rule(void **state) {
    (void)state;
    random_t random = {7};
    for (int tried = 0; tried < test_rounds(200);) {
        sample_race_t race = sample_game(&random, random_below(&random, 2) ? 20 : 0);
        sample_vary(&race, &random, 3, 6);
        tried += check_simulation(&race, random_next(&random));
        sample_free(&race);
    }
}

/* Half the games end at once, by the start. The others are long enough to overwrite it. */
static void every_game_gets_the_same_start(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 2);
    sample_seat(&race, "HHHHHHHHHHHHHHHH");
    uint8_t heads[15] = {0};
    race.game.start = heads;
    race.game.start_length = sizeof heads;
    race.game.tosses = 40000;
    penney_simulation_t simulation;
    penney_simulate(&simulation, &race.game, sample_lineup(&race), 300, 1);
    /* 1/2 + (1 - exp(-40000 / 131070)) / 2 of them, and 79 if the start were lost. */
    assert_in_range(simulation.games_won[0], 189 - 35, 189 + 35);
    penney_simulation_free(&simulation);
    sample_free(&race);
}

/* They are longer than the index is deep, and the total weight is beyond the dealer's guide. */
static void long_patterns_are_compared_in_full(void **state) {
    (void)state;
    sample_race_t race = sample_coin(90001, 100000);
    sample_seat(&race, "HHTHHHHHHHHHHHHHH");
    sample_seat(&race, "HHHHHHHHHHHHHHHHHHHHH");
    assert_true(check_simulation(&race, 1));
    sample_free(&race);
}

/* Late in the game the latest symbols straddle the end of the ring that remembers them. */
static void long_patterns_are_found_on_every_toss(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 1);
    race.game.score = PENNEY_OCCURRENCES;
    race.game.tosses = 70000;
    sample_seat(&race, "HHHHHHHHHHHHHHHHHHHHH");
    sample_seat(&race, "HTHHHHHHHHHHHHHHHHHHH");
    penney_simulation_t simulation;
    penney_simulate(&simulation, &race.game, sample_lineup(&race), 1, 1);
    assert_int_equal(simulation.sample.scores[0], 70000 - 20);
    assert_int_equal(simulation.sample.scores[1], 0);
    penney_simulation_free(&simulation);
    sample_free(&race);
}

static void a_long_sample_keeps_its_end(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 2);
    sample_seat(&race, "HTHHTTHTHHHTTTHTHT");
    penney_simulation_t simulation;
    penney_simulate(&simulation, &race.game, sample_lineup(&race), 1, 1);
    const penney_sample_t *sample = &simulation.sample;
    assert_true(sample->length > LIMIT_PENNEY_SAMPLE);
    assert_int_equal(sample->kept, LIMIT_PENNEY_SAMPLE);
    assert_memory_equal(sample->symbols + sample->kept - 18, race.patterns[0].symbols, 18);
    assert_int_equal(sample->hit_count, 1);
    assert_int_equal(sample->hits[0].toss, sample->length);
    penney_simulation_free(&simulation);
    sample_free(&race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(playing_agrees_with_the_exact_chances),
        cmocka_unit_test(playing_agrees_under_every_rule),
        cmocka_unit_test(every_game_gets_the_same_start),
        cmocka_unit_test(long_patterns_are_compared_in_full),
        cmocka_unit_test(long_patterns_are_found_on_every_toss),
        cmocka_unit_test(a_long_sample_keeps_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
