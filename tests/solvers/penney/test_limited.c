#include <math.h>

#include <flint/fmpq_vec.h>

#include "base/count.h"
#include "solvers/penney/limited/limited.h"
#include "solvers/penney/race/race.h"
#include "tests/solvers/penney/listing.h"
#include "tests/solvers/penney/samples.h"
#include "tests/support/testing.h"

static penney_outcome_t solve(const sample_race_t *race) {
    return penney_race(&race->game, sample_lineup(race), PENNEY_EVERYTHING);
}

typedef struct {
    const sample_race_t *race;
    const fmpq *listed;
    int64_t told;
} comparison_t;

static void compare_toss(void *context, int64_t toss, const fmpz *weights,
                         const fmpz_t denominator) {
    comparison_t *comparison = context;
    const sample_race_t *race = comparison->race;
    assert_int_equal(toss, ++comparison->told);
    fmpq_t chance;
    fmpq_init(chance);
    for (size_t player = 0; player < race->players; player++) {
        const fmpq *listed = comparison->listed + (int64_t)player * race->game.tosses;
        fmpq_set_fmpz_frac(chance, &weights[player], denominator);
        sample_check_equal(race, chance,
                           toss <= race->game.tosses ? &listed[toss - 1] : &(fmpq){0, 1},
                           "timeline");
    }
    fmpq_clear(chance);
}

static void check_against_listing(const sample_race_t *race) {
    slong cells = (slong)race->players * race->game.tosses;
    fmpq *timeline = _fmpq_vec_init(cells);
    penney_outcome_t got = solve(race);
    penney_outcome_t listed = listing_solve(&race->game, sample_lineup(race), timeline);
    for (size_t player = 0; player < race->players; player++)
        sample_check_equal(race, &got.wins[player], &listed.wins[player], "wins");
    for (size_t player = 0; player < 2; player++)
        sample_check_equal(race, &got.mean_scores[player], &listed.mean_scores[player], "score");
    sample_check_equal(race, got.mean, listed.mean, "mean duration");
    if (race->game.score == PENNEY_FIRST) {
        comparison_t comparison = {race, timeline, 0};
        penney_timeline(&race->game, sample_lineup(race), 10, compare_toss, &comparison);
        assert_int_equal(comparison.told, 10);
    }
    penney_outcome_free(&got);
    penney_outcome_free(&listed);
    _fmpq_vec_clear(timeline, cells);
}

static void counting_agrees_with_listing_every_sequence(void **state) {
    (void)state;
    random_t random = {3};
    for (int round = 0; round < test_rounds(700); round++) {
        sample_race_t race = sample_game(&random, 12);
        while (pow((double)race.game.symbols, (double)race.game.tosses) > 2200)
            race.game.tosses--;
        sample_seat_random(&race, &random, 1 + random_below(&random, 4), 4);
        check_against_listing(&race);
        sample_free(&race);
    }
}

/* H against T is a matter of counting heads, under every score. The counts take many words. */
static void long_games_agree_with_the_binomial_law(void **state) {
    (void)state;
    const ulong tosses = 150, heads = 23, tails = 17;
    fmpq_t expected;
    fmpz_t term;
    fmpq_init(expected);
    fmpz_init(term);
    for (ulong k = tosses / 2 + 1; k <= tosses; k++) {
        fmpz_bin_uiui(term, tosses, k);
        for (ulong toss = 0; toss < tosses; toss++)
            fmpz_mul_ui(term, term, toss < k ? heads : tails);
        fmpz_add(fmpq_numref(expected), fmpq_numref(expected), term);
    }
    fmpz_set_ui(term, heads + tails);
    fmpz_pow_ui(fmpq_denref(expected), term, tosses);
    fmpq_canonicalise(expected);

    sample_race_t race = sample_coin((slong)heads, heads + tails);
    race.game.tosses = (int64_t)tosses;
    sample_seat(&race, "H");
    sample_seat(&race, "T");
    for (penney_score_t score = PENNEY_TRICKS; score <= PENNEY_OCCURRENCES; score++) {
        race.game.score = score;
        penney_outcome_t outcome = solve(&race);
        sample_check_equal(&race, &outcome.wins[0], expected, "more heads than tails");
        sample_check_figure(&race, &outcome.mean_scores[1], "255/4");
        penney_outcome_free(&outcome);
    }
    sample_free(&race);
    fmpq_clear(expected);
    fmpz_clear(term);
}

/* R against B is a matter of counting reds. The counts take several words, and many waves. */
static void long_deals_agree_with_the_hypergeometric_law(void **state) {
    (void)state;
    const ulong red = 75, black = 90, dealt = 141;
    fmpq_t expected;
    fmpz_t reds, blacks;
    fmpq_init(expected);
    fmpz_init(reds);
    fmpz_init(blacks);
    for (ulong k = dealt / 2 + 1; k <= red; k++) {
        fmpz_bin_uiui(reds, red, k);
        fmpz_bin_uiui(blacks, black, dealt - k);
        fmpz_addmul(fmpq_numref(expected), reds, blacks);
    }
    fmpz_bin_uiui(fmpq_denref(expected), red + black, dealt);
    fmpq_canonicalise(expected);

    sample_race_t race = {.game = {.score = PENNEY_CARDS, .tosses = (int64_t)dealt}};
    penney_game_deck(&race.game, (int64_t)red, (int64_t)black);
    sample_seat(&race, "R");
    sample_seat(&race, "B");
    penney_outcome_t outcome = solve(&race);
    sample_check_equal(&race, &outcome.wins[0], expected, "more red than black");
    sample_check_figure(&race, &outcome.mean_scores[0], "705/11");
    penney_outcome_free(&outcome);
    sample_free(&race);
    fmpq_clear(expected);
    fmpz_clear(reds);
    fmpz_clear(blacks);
}

static void the_humble_nishiyama_game(void **state) {
    (void)state;
    static const struct {
        const char *first, *reply;
        long wins, reply_wins; /* in hundredths of a per cent */
    } table[] = {
        {"BBB", "RBB", 11, 9949},
        {"BBR", "RBB", 262, 9354},
        {"BRB", "BBR", 1161, 8011},
        {"BRR", "BBR", 518, 8829},
    };
    for (size_t row = 0; row < COUNT_OF(table); row++) {
        sample_race_t race = {.game = {.score = PENNEY_TRICKS, .tosses = 52}};
        penney_game_deck(&race.game, 26, 26);
        sample_seat(&race, table[row].first);
        sample_seat(&race, table[row].reply);
        penney_outcome_t outcome = solve(&race);
        assert_int_equal(lround(1e4 * fmpq_get_d(&outcome.wins[0])), table[row].wins);
        assert_int_equal(lround(1e4 * fmpq_get_d(&outcome.wins[1])), table[row].reply_wins);
        double tricks = fmpq_get_d(&outcome.mean_scores[0]) + fmpq_get_d(&outcome.mean_scores[1]);
        if (row == 0)
            assert_int_equal(lround(100 * tricks), 722);
        penney_outcome_free(&outcome);
        sample_free(&race);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counting_agrees_with_listing_every_sequence),
        cmocka_unit_test(long_games_agree_with_the_binomial_law),
        cmocka_unit_test(long_deals_agree_with_the_hypergeometric_law),
        cmocka_unit_test(the_humble_nishiyama_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
