/* The 128-bit arithmetic of the rules, against GMP, on fractions of up to 20 digits. */
#include <gmp.h>

#include "base/random.h"
#include "solvers/pirates/limits.h"
#include "solvers/pirates/price.h"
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

static void set_fraction(mpq_t number, pirates_fraction_t fraction) {
    set_wide(mpq_numref(number), fraction.numerator);
    set_wide(mpq_denref(number), fraction.denominator);
    mpq_canonicalize(number);
}

static const pirates_fraction_t nothing = {0, 1};

/* fraction × factor + addend, rounded by `divide`. */
static __int128_t scaled(pirates_fraction_t fraction, int64_t factor, pirates_fraction_t addend,
                         void (*divide)(mpz_ptr, mpz_srcptr, mpz_srcptr)) {
    mpq_t sum, term;
    mpq_inits(sum, term, NULL);
    set_fraction(sum, fraction);
    mpq_set_si(term, factor, 1);
    mpq_mul(sum, sum, term);
    set_fraction(term, addend);
    mpq_add(sum, sum, term);
    divide(mpq_numref(sum), mpq_numref(sum), mpq_denref(sum));
    __int128_t result = 0;
    mpz_export(&result, NULL, 1, sizeof result, 0, 0, mpq_numref(sum));
    mpq_clears(sum, term, NULL);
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
        __int128_t expected = game.strict ? scaled(game.quorum, voters, nothing, mpz_fdiv_q) + 1
                                          : scaled(game.quorum, voters, nothing, mpz_cdiv_q);
        if (pirates_votes_needed(&game, game.pirates) != expected)
            fail_msg("Wrong votes needed with seed %d", seed);
    }
}

static bool is_rounding(pirates_rounded_t got, __int128_t excess, pirates_fraction_t bloodlust,
                        int64_t deaths, pirates_fraction_t addend) {
    return got.down + excess == scaled(bloodlust, deaths, addend, mpz_fdiv_q) &&
           got.up + excess == scaled(bloodlust, deaths, addend, mpz_cdiv_q);
}

static void stakes_are_exact(void **state) {
    (void)state;
    for (int seed = 0; seed < test_rounds(5000); seed++) {
        random_t random = {(uint64_t)seed};
        pirates_game_t game = pirates_game(LIMIT_PIRATES_CREW_OTHER_RULES, 0);
        game.bloodlust.numerator = random_part(&random);
        game.bloodlust.denominator = random_part(&random);
        int64_t deaths = random_between(&random, 1, game.pirates);
        pirates_lot_t lot = {.entrants = random_between(&random, 2, LIMIT_PIRATES_CREW_ONE_BY_ONE)};
        lot.winners = random_between(&random, 1, lot.entrants - 1);
        lot.coins = random_between(&random, 1, LIMIT_PIRATES_AMOUNT / lot.winners);
        pirates_fraction_t mean = {(uint64_t)(lot.coins * lot.winners), (uint64_t)lot.entrants};

        pirates_stakes_t stakes = pirates_stakes(&game, deaths, lot);
        if (!is_rounding(stakes.thrill, stakes.excess, game.bloodlust, deaths, nothing) ||
            !is_rounding(stakes.thrill_and_lot, stakes.excess, game.bloodlust, deaths, mean))
            fail_msg("Wrong stakes with seed %d", seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(votes_needed_are_exact),
        cmocka_unit_test(stakes_are_exact),
    };
    return cmocka_run_group_tests_name("pirates: rules", tests, NULL, NULL);
}
