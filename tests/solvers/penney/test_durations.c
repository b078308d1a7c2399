/* Durations by winner, turns and quantiles, against an explicit chain and known figures. */
#include <flint/fmpq_vec.h>

#include "solvers/penney/endless/chain.h"
#include "solvers/penney/race/quantiles.h"
#include "solvers/penney/race/race.h"
#include "tests/solvers/penney/samples.h"
#include "tests/solvers/penney/windows.h"
#include "tests/support/testing.h"

static void check_durations(const sample_race_t *race, const windows_t *chain) {
    penney_outcome_t got = penney_race(&race->game, sample_lineup(race), PENNEY_BY_WINNER);
    fmpq_mat_t wins;
    fmpq_mat_init(wins, chain->states, (slong)race->players + 1);
    fmpq_mat_mul(wins, chain->visits, chain->finishes);
    fmpq_t expected;
    fmpq_init(expected);
    for (slong player = 0; player < (slong)race->players; player++) {
        windows_from_start(expected, chain->visits, wins, player);
        if (!fmpq_is_zero(expected))
            fmpq_div(expected, expected, fmpq_mat_entry(wins, 0, player));
        sample_check_equal(race, &got.durations[player], expected, "duration by winner");
    }
    fmpq_clear(expected);
    fmpq_mat_clear(wins);
    penney_outcome_free(&got);
}

/* Person k makes the last toss with the chance (I - Q^people)^-1 Q^k finishes. */
static void check_turns(const sample_race_t *race, const windows_t *chain, size_t people) {
    fmpq *got = penney_last_toss(&race->game, sample_lineup(race), people);
    fmpq_mat_t power, rounds;
    fmpq_mat_init(power, chain->states, chain->states);
    fmpq_mat_init(rounds, chain->states, chain->states);
    fmpq_mat_one(power);
    for (size_t k = 0; k < people; k++)
        fmpq_mat_mul(power, power, chain->moves);
    fmpq_mat_one(rounds);
    fmpq_mat_sub(rounds, rounds, power);
    assert_true(fmpq_mat_inv(rounds, rounds));
    fmpq_t expected;
    fmpq_init(expected);
    for (size_t person = 0; person < people; person++) {
        windows_from_start(expected, rounds, chain->finishes, -1);
        sample_check_equal(race, &got[person], expected, "last toss");
        fmpq_mat_mul(rounds, rounds, chain->moves);
    }
    fmpq_clear(expected);
    fmpq_mat_clear(power);
    fmpq_mat_clear(rounds);
    _fmpq_vec_clear(got, (slong)people);
}

static penney_quantiles_status_t find_quantiles(const sample_race_t *race, const fmpq *chances,
                                                size_t count, int64_t *tosses) {
    penney_outcome_t outcome = penney_race(&race->game, sample_lineup(race), PENNEY_EVERYTHING);
    penney_quantiles_status_t status =
        penney_quantiles(tosses, chances, count, &race->game, sample_lineup(race), outcome.mean,
                         &(penney_budget_t){0});
    penney_outcome_free(&outcome);
    return status;
}

/* Asks for the very chance of being over by each toss, and for ones near it on both sides: within
 * the reach of the rough pass, and beyond it. */
static void check_quantiles(const sample_race_t *race, const windows_t *chain) {
    enum {
        TOSSES = 6
    };
    static const int nudges[] = {0, -100, 100, -200, 200};
    fmpq *over = _fmpq_vec_init(TOSSES + 1), *chances = _fmpq_vec_init(5 * (slong)TOSSES);
    fmpq_mat_t now;
    fmpq_mat_init(now, 1, chain->states);
    fmpq_one(fmpq_mat_entry(now, 0, 0));
    for (int toss = 1; toss <= TOSSES; toss++) {
        windows_from_start(&over[toss], now, chain->finishes, -1);
        fmpq_add(&over[toss], &over[toss], &over[toss - 1]);
        fmpq_mat_mul(now, now, chain->moves);
    }
    size_t count = 0;
    for (int i = 0; i < 5 * TOSSES; i++) {
        fmpq *chance = &chances[count];
        int nudge = nudges[i % 5];
        fmpq_div_2exp(chance, &(fmpq){(nudge > 0) - (nudge < 0), 1}, (ulong)abs(nudge));
        fmpq_add(chance, chance, &over[1 + i / 5]);
        count += fmpq_sgn(chance) > 0 && fmpq_cmp(chance, &over[TOSSES]) <= 0;
    }
    int64_t tosses[5 * TOSSES];
    if (count)
        assert_int_equal(find_quantiles(race, chances, count, tosses), PENNEY_QUANTILES_FOUND);
    for (size_t i = 0; i < count; i++) {
        int64_t expected = 1;
        while (fmpq_cmp(&over[expected], &chances[i]) < 0)
            expected++;
        sample_check(race, tosses[i] == expected, "a quantile");
    }
    fmpq_mat_clear(now);
    _fmpq_vec_clear(over, TOSSES + 1);
    _fmpq_vec_clear(chances, 5 * (slong)TOSSES);
}

static void all_agree_with_an_explicit_chain(void **state) {
    (void)state;
    random_t random = {13};
    for (int round = 0; round < test_rounds(150); round++) {
        sample_race_t race = sample_game(&random, 0);
        sample_vary(&race, &random, 3, race.game.symbols == 2 ? 3 : 2);
        windows_t chain;
        windows_init(&chain, &race.game, sample_lineup(&race));
        if (chain.ends) {
            check_durations(&race, &chain);
            check_turns(&race, &chain, 1 + random_below(&random, 4));
            check_quantiles(&race, &chain);
        }
        windows_free(&chain);
        sample_free(&race);
    }
}

static void known_figures(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 2);
    sample_seat(&race, "HH");
    fmpq *last = penney_last_toss(&race.game, sample_lineup(&race), 3);
    sample_check_figure(&race, &last[0], "8/31");
    sample_check_figure(&race, &last[1], "14/31");
    _fmpq_vec_clear(last, 3);
    sample_free(&race);

    race = sample_coin(1, 2);
    sample_seat(&race, "HHHHHHH");
    int64_t tosses[2];
    assert_int_equal(find_quantiles(&race, (fmpq[]){{9, 10}, {1, 2}}, 2, tosses),
                     PENNEY_QUANTILES_FOUND);
    assert_int_equal(tosses[0], 578);
    assert_int_equal(tosses[1], 178);
    assert_int_equal(find_quantiles(&race, &(fmpq){1, 1}, 1, tosses), PENNEY_QUANTILES_NEVER);
    sample_free(&race);
}

/* The mean wait is 2^41 - 2, and the first chance of all is 2^-40, on toss 40. */
static void only_a_far_quantile_is_refused(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 2);
    race.patterns[race.players++] = penney_pattern_new(NULL, 40);
    int64_t toss;
    assert_int_equal(find_quantiles(&race, &(fmpq){1, 2}, 1, &toss), PENNEY_QUANTILES_TOO_COSTLY);
    assert_int_equal(find_quantiles(&race, &(fmpq){1, WORD(1) << 40}, 1, &toss),
                     PENNEY_QUANTILES_FOUND);
    assert_int_equal(toss, 40);
    sample_free(&race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_agree_with_an_explicit_chain),
        cmocka_unit_test(known_figures),
        cmocka_unit_test(only_a_far_quantile_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
