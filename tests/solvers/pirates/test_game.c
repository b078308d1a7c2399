/* The 128-bit arithmetic of the rules, against GMP, on fractions of up to 20 digits. */
#include <gmp.h>

#include "base/random.h"
#include "solvers/pirates/game.h"
#include "solvers/pirates/limits.h"
#include "tests/support/testing.h"

/* From 1 to 10^20 - 1, of any length. */
static __uint128_t random_part(random_t *random) {
    __uint128_t part = 1 + random_below(random, 9);
    for (uint64_t digits = random_below(random, 2) ? 19 : random_below(random, 20); digits;
         digits--)
        part = 10 * part + random_below(random, 10);
    return part;
}

static void set_wide(mpz_t number, __uint128_t value) {
    mpz_import(number, 1, 1, sizeof value, 0, 0, &value);
}

/* fraction × factor, rounded by `divide`, and no more than the highest price. */
static int64_t scaled(pirates_fraction_t fraction, int64_t factor,
                      void (*divide)(mpz_ptr, mpz_srcptr, mpz_srcptr)) {
    mpz_t number, denominator;
    mpz_inits(number, denominator, NULL);
    set_wide(number, fraction.numerator);
    set_wide(denominator, fraction.denominator);
    mpz_mul_si(number, number, factor);
    divide(number, number, denominator);
    int64_t result =
        mpz_cmp_si(number, PIRATES_HIGHEST_PRICE) > 0 ? PIRATES_HIGHEST_PRICE : mpz_get_si(number);
    mpz_clears(number, denominator, NULL);
    return result;
}

static void votes_needed_are_exact(void **state) {
    (void)state;
    for (int seed = 0; seed < test_rounds(5000); seed++) {
        random_t random = {(uint64_t)seed};
        __uint128_t a = random_part(&random), b = random_part(&random);
        pirates_game_t game = pirates_game(random_between(&random, 2, LIMIT_PIRATES_CREW), 0);
        game.quorum = a < b ? (pirates_fraction_t){a, b} : (pirates_fraction_t){b, a};
        game.strict = a != b && seed % 2;
        game.proposer_votes = seed / 2 % 2;
        int64_t voters = game.pirates - !game.proposer_votes;
        int64_t expected = game.strict ? scaled(game.quorum, voters, mpz_fdiv_q) + 1
                                       : scaled(game.quorum, voters, mpz_cdiv_q);
        if (pirates_votes_needed(&game, game.pirates) != expected)
            fail_msg("Wrong votes needed with seed %d", seed);
    }
}

static void thrills_are_exact_until_they_saturate(void **state) {
    (void)state;
    for (int seed = 0; seed < test_rounds(5000); seed++) {
        random_t random = {(uint64_t)seed};
        pirates_game_t game = pirates_game(LIMIT_PIRATES_CREW_OTHER_RULES, 0);
        game.bloodlust.numerator = random_part(&random);
        game.bloodlust.denominator = random_part(&random);
        int64_t deaths = random_between(&random, 1, game.pirates);
        pirates_thrill_t thrill = pirates_thrill(&game, deaths);
        if (thrill.down != scaled(game.bloodlust, deaths, mpz_fdiv_q) ||
            thrill.up != scaled(game.bloodlust, deaths, mpz_cdiv_q))
            fail_msg("Wrong thrill with seed %d", seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(votes_needed_are_exact),
        cmocka_unit_test(thrills_are_exact_until_they_saturate),
    };
    return cmocka_run_group_tests_name("pirates: rules", tests, NULL, NULL);
}
