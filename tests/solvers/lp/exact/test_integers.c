#include "tests/support/testing.h"

#include <math.h>

#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "base/random.h"
#include "solvers/lp/exact/integers.h"

enum {
    LENGTH = 7
};

static slong draw_word(random_t *random) {
    return (slong)random_next(random) / (WORD(4) << random_below(random, 50));
}

/* The last entry cancels the product to any depth, down to 0. */
static void an_estimate_is_close_however_much_cancels(void **state) {
    (void)state;
    fmpz *row = _fmpz_vec_init(2 * LENGTH + 1), *vector = row + LENGTH, *product = vector + LENGTH;
    for (int seed = 0; seed < test_rounds(5000); seed++) {
        random_t random = {(uint64_t)seed};
        fmpz_set_si(row + LENGTH - 1, draw_word(&random) | 1);
        for (slong j = 0; j < LENGTH - 1; j++) {
            fmpz_set_si(row + j, draw_word(&random));
            fmpz_set(vector + j, row + LENGTH - 1);
            for (int words = seed % 6; words; words--)
                fmpz_mul_si(vector + j, vector + j, draw_word(&random));
        }
        _fmpz_vec_dot(product, row, vector, LENGTH - 1);
        fmpz_divexact(product, product, row + LENGTH - 1);
        fmpz_tdiv_q_2exp(vector + LENGTH - 1, product, random_below(&random, 200));
        fmpz_sub(vector + LENGTH - 1, vector + LENGTH - 1, product);
        _fmpz_vec_dot(product, row, vector, LENGTH);

        lp_gauge_t gauge = lp_gauge_new(vector, LENGTH);
        double exact = lp_to_double(product, gauge.dropped);
        if (fabs(lp_gauge_estimate(&gauge, row, 0) - exact) > ldexp(fabs(exact), 1 - LP_GAUGE_BITS))
            fail_msg("seed %d", seed);
        lp_gauge_free(&gauge);
    }
    _fmpz_vec_clear(row, 2 * LENGTH + 1);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_estimate_is_close_however_much_cancels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
