#include <math.h>
#include <string.h>

#include "base/count.h"
#include "solvers/penney/formula/formula.h"
#include "solvers/penney/formula/product.h"
#include "solvers/penney/formula/roots.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/race/race.h"
#include "tests/solvers/penney/samples.h"
#include "tests/support/testing.h"

static void check_lowest_terms(const sample_race_t *race, const penney_formula_t *formula,
                               const fmpq_t p) {
    fmpz_poly_t common;
    fmpz_poly_init(common);
    fmpz_poly_gcd(common, formula->numerator, formula->denominator);
    sample_check(race, fmpz_poly_is_one(common), "lowest terms");
    fmpz_poly_clear(common);
    fmpq_t below;
    fmpq_init(below);
    fmpz_poly_evaluate_fmpq(below, formula->denominator, p);
    sample_check(race, fmpq_sgn(below) > 0, "a positive denominator");
    fmpq_clear(below);
}

/* Of a race on a coin whose chance of heads is p. */
static void check_against_the_race(const sample_race_t *race, penney_formula_t *formulas,
                                   const fmpq_t p) {
    penney_outcome_t outcome = penney_race(&race->game, sample_lineup(race), PENNEY_EVERYTHING);
    sample_check(race, (formulas == NULL) == fmpq_is_zero(outcome.mean), "whether it ends");
    fmpq_t got;
    fmpq_init(got);
    for (size_t i = 0; formulas && i <= race->players; i++) {
        penney_formula_at(got, &formulas[i], p);
        sample_check_equal(race, got, i < race->players ? &outcome.wins[i] : outcome.mean,
                           "the formula's value");
        check_lowest_terms(race, &formulas[i], p);
    }
    fmpq_clear(got);
    penney_formulas_free(formulas, race->players);
    penney_outcome_free(&outcome);
}

static void formulas_agree_with_the_race_at_any_bias(void **state) {
    (void)state;
    random_t random = {16};
    for (int round = 0; round < test_rounds(200); round++) {
        const fmpq p = {random_between(&random, 1, 1000002), 1000003};
        sample_race_t race = sample_coin(p.num, (ulong)p.den);
        if (round % 20)
            sample_vary(&race, &random, 3, 5);
        else
            sample_seat_random(&race, &random, SAMPLE_PLAYERS, 30);
        check_against_the_race(&race, penney_formulas(&race.game, sample_lineup(&race)), &p);
        sample_free(&race);
    }
}

static void seat_drawn(sample_race_t *race, random_t *random, const char *marks, size_t length) {
    char pattern[64] = "";
    for (size_t i = 0; i < length; i++)
        pattern[i] = marks[random_below(random, strlen(marks))];
    sample_seat(race, pattern);
}

/* Short patterns are often alike, and the wide ones have repeated roots and roots at 0. */
static void teams_agree_with_the_race_on_separate_coins(void **state) {
    (void)state;
    static const char *const wide[] = {"H?H", "T??", "?", "HH|TT", "HT|THH", "H|T?H"};
    static const int64_t longest[SAMPLE_PLAYERS] = {40, 10, 4, 3, 2, 2};
    random_t random = {18};
    for (int round = 0; round < test_rounds(80); round++) {
        const fmpq p = {random_between(&random, 1, 1008), 1009};
        sample_race_t race = sample_coin(p.num, (ulong)p.den);
        race.game.separate = true;
        race.game.ties = random_below(&random, 2) ? PENNEY_TIES_DRAW : PENNEY_TIES_REPLAY;
        for (size_t last = random_below(&random, SAMPLE_PLAYERS); race.players <= last;) {
            if (random_below(&random, 4))
                seat_drawn(&race, &random, "HT", (size_t)random_between(&random, 1, longest[last]));
            else
                sample_seat(&race, wide[random_below(&random, COUNT_OF(wide))]);
        }
        check_against_the_race(
            &race, penney_formulas_by(&penney_product_method, &race.game, sample_lineup(&race)),
            &p);
        sample_free(&race);
    }
}

static void the_golden_ratio_makes_hhh_and_hth_fair(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 1);
    sample_seat(&race, "HHH");
    sample_seat(&race, "HTH");
    penney_formula_t *formulas = penney_formulas(&race.game, sample_lineup(&race));
    fmpz_poly_t gap;
    fmpz_poly_init(gap);
    penney_formula_gap(gap, &formulas[0], &formulas[1]);
    penney_roots_t roots = penney_roots(gap);
    assert_int_equal(roots.count, 1);
    assert_true(fabs(fmpq_get_d(&roots.values[0]) - (sqrt(5) - 1) / 2) < 3e-16);
    penney_roots_free(&roots);
    fmpz_poly_clear(gap);
    penney_formulas_free(formulas, 2);
    sample_free(&race);
}

/* Multiplies by (denominator p - numerator), once or twice. */
static void plant(fmpz_poly_t polynomial, slong numerator, slong denominator, random_t *random) {
    fmpz_poly_t factor;
    fmpz_poly_init(factor);
    fmpz_poly_set_coeff_si(factor, 1, denominator);
    fmpz_poly_set_coeff_si(factor, 0, -numerator);
    fmpz_poly_pow(factor, factor, 1 + random_below(random, 2));
    fmpz_poly_mul(polynomial, polynomial, factor);
    fmpz_poly_clear(factor);
}

/* They may be repeated, very close, at the points where intervals are halved, or at the ends. */
static void planted_roots_are_found(void **state) {
    (void)state;
    static const slong denominators[] = {16, 21, WORD(1) << 50, 999999999999989};
    random_t random = {17};
    fmpq_t error;
    fmpq_init(error);
    for (int round = 0; round < test_rounds(100); round++) {
        slong denominator = denominators[round % 4], planted[20];
        slong base = random_between(&random, -2, denominator < 100 ? -2 : denominator);
        size_t count = 0;
        fmpz_poly_t polynomial;
        fmpz_poly_init(polynomial);
        fmpz_poly_set_str(polynomial, "3  26 -100 100"); /* complex roots, near 1/2 */
        for (slong numerator = base; numerator < base + 20; numerator++) {
            if (random_below(&random, 4))
                continue;
            plant(polynomial, numerator, denominator, &random);
            if (numerator > 0 && numerator < denominator)
                planted[count++] = numerator;
        }
        penney_roots_t roots = penney_roots(polynomial);
        assert_int_equal(roots.count, count);
        for (size_t i = 0; i < count; i++) {
            fmpq_set_si(error, denominator, (ulong)planted[i]);
            fmpq_mul(error, error, &roots.values[i]);
            fmpq_sub_si(error, error, 1);
            assert_true(fabs(fmpq_get_d(error)) <= ldexp(1, -PENNEY_ROOT_BITS));
        }
        penney_roots_free(&roots);
        fmpz_poly_clear(polynomial);
    }
    fmpq_clear(error);
}

static void check_admitted(sample_race_t *race, penney_ties_t ties) {
    race->game.separate = true;
    race->game.ties = ties;
    double cost = penney_formulas_cost(&race->game, sample_lineup(race));
    sample_check(race, cost < 0.95 * LIMIT_PENNEY_WORK, "room within the limit");
    sample_free(race);
}

static void separate_coins_are_admitted_up_to_500_states(void **state) {
    (void)state;
    static const size_t lengths[][SAMPLE_PLAYERS + 1] = {{22, 22},   {8, 62},      {7, 7, 10},
                                                         {2, 4, 62}, {4, 5, 5, 5}, {2, 2, 5, 5, 5}};
    random_t random = {22};
    for (size_t round = 0; round < (size_t)test_rounds(12); round++) {
        sample_race_t race = sample_coin(1, 2);
        for (const size_t *length = lengths[round % COUNT_OF(lengths)]; *length; length++)
            seat_drawn(&race, &random, "HT", *length);
        check_admitted(&race, race.players == 2 ? PENNEY_TIES_PLAY_ON : PENNEY_TIES_DRAW);
    }
    /* No two are alike, which gives the highest degree. */
    static const char *const hardest[] = {"HT", "HHH", "TTT", "HTH", "THT", "HHT"};
    sample_race_t race = sample_coin(1, 2);
    for (size_t player = 0; player < COUNT_OF(hardest); player++)
        sample_seat(&race, hardest[player]);
    check_admitted(&race, PENNEY_TIES_REPLAY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_agree_with_the_race_at_any_bias),
        cmocka_unit_test(teams_agree_with_the_race_on_separate_coins),
        cmocka_unit_test(the_golden_ratio_makes_hhh_and_hth_fair),
        cmocka_unit_test(planted_roots_are_found),
        cmocka_unit_test(separate_coins_are_admitted_up_to_500_states),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
