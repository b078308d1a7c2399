#include <string.h>

#include "solvers/penney/race/leading.h"
#include "solvers/penney/race/race.h"
#include "solvers/penney/race/working.h"
#include "tests/solvers/penney/samples.h"
#include "tests/support/testing.h"

/* A state's values are those of the game that starts with what it has seen. */
static void check_state(sample_race_t *race, const penney_working_t *working, size_t state) {
    if (state) {
        penney_run_t seen = penney_working_seen(working, state, 0);
        race->game.start = seen.symbols;
        race->game.start_length = seen.length;
    }
    penney_outcome_t expected = penney_race(&race->game, sample_lineup(race), PENNEY_EVERYTHING);
    const fmpq *values = penney_working_values(working, state);
    for (size_t player = 0; player < race->players; player++)
        sample_check_equal(race, &values[player], &expected.wins[player], "a state's wins");
    sample_check_equal(race, &values[race->players], expected.mean, "a state's wait");
    penney_outcome_free(&expected);
}

static void each_state_is_a_game_of_its_own(void **state) {
    (void)state;
    random_t random = {14};
    for (int tried = 0; tried < test_rounds(200);) {
        sample_race_t race = sample_game(&random, 0);
        sample_vary(&race, &random, 3, 4);
        penney_outcome_t outcome = penney_race(&race.game, sample_lineup(&race), PENNEY_EVERYTHING);
        penney_working_t working;
        assert_int_equal(penney_working_list(&working, &race.game, sample_lineup(&race)),
                         PENNEY_WORKING_LISTED);
        if (!fmpq_is_zero(outcome.mean) && working.states < 30) {
            penney_working_solve(&working);
            for (size_t i = 0; i < (race.game.separate ? 1 : working.states); i++)
                check_state(&race, &working, i);
            tried++;
        }
        penney_working_free(&working);
        penney_outcome_free(&outcome);
        sample_free(&race);
    }
}

static void separate_streams_keep_their_own_progress(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 2);
    race.game.separate = true;
    sample_seat(&race, "HT");
    sample_seat(&race, "TT");
    penney_working_t working;
    penney_working_list(&working, &race.game, sample_lineup(&race));
    assert_int_equal(working.states, 4);
    size_t both = working.steps[1].state; /* after H and T */
    for (size_t stream = 0; stream < 2; stream++) {
        assert_int_equal(penney_working_seen(&working, both, stream).length, 1);
        assert_int_equal(penney_working_seen(&working, both, stream).symbols[0], stream);
    }
    assert_int_equal(working.steps[4 * both + 3].winner_count, 2);
    penney_working_free(&working);
    sample_free(&race);
}

static void leading_numbers_are_as_conway_defined_them(void **state) {
    (void)state;
    random_t random = {15};
    fmpz_t got;
    fmpz_init(got);
    for (int round = 0; round < test_rounds(500); round++) {
        sample_race_t race = sample_die(2 + random_below(&random, 2), (int[]){1, 1, 1});
        sample_seat_random(&race, &random, 2, 9);
        const penney_pattern_t *a = race.patterns, *b = &race.patterns[race.players - 1];
        ulong expected = 0;
        for (ulong k = 1, power = 1; k <= a->length && k <= b->length; k++) {
            expected += memcmp(a->symbols + a->length - k, b->symbols, k) ? 0 : power;
            power *= race.game.letters;
        }
        penney_leading_number(got, &race.game, a, b);
        sample_check(&race, fmpz_equal_ui(got, expected), "the leading number");
        sample_free(&race);
    }
    fmpz_clear(got);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_state_is_a_game_of_its_own),
        cmocka_unit_test(separate_streams_keep_their_own_progress),
        cmocka_unit_test(leading_numbers_are_as_conway_defined_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
