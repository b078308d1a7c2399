#include "tests/support/testing.h"

#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "base/random.h"
#include "solvers/lp/guide/long_vector.h"

enum {
    LENGTH = 6,
    LOST_BITS = 32,
};

static void draw_number(random_t *random, fmpz_t number) {
    fmpz_set_si(number, random_below(random, 2) ? 1 : -1);
    for (uint64_t words = random_below(random, 7); words; words--)
        fmpz_mul_ui(number, number, random_next(random) >> random_below(random, 60) | 1);
}

static void read_vector(const lp_long_vector_t *vector, fmpz *entries) {
    for (slong j = 0; j < LENGTH; j++)
        if (!lp_long_vector_get(vector, j, entries + j))
            fmpz_zero(entries + j);
}

/* `entries` gets it as it was rounded. */
static lp_long_vector_t draw_vector(random_t *random, slong bits, fmpz *entries) {
    _fmpz_vec_zero(entries, LENGTH);
    for (int i = 0; i < LENGTH; i++)
        draw_number(random, entries + random_below(random, LENGTH));
    lp_long_vector_t vector = lp_long_vector_new(entries, LENGTH, bits);
    if (random_below(random, 2))
        lp_long_vector_negate(&vector);
    read_vector(&vector, entries);
    return vector;
}

static slong longest(const fmpz *entries) {
    return labs(_fmpz_vec_max_bits(entries, LENGTH));
}

/* Scales a vector so that its largest entry is 2^bits or minus that. */
static void normalize(fmpz *entries, slong bits) {
    fmpz_t height;
    fmpz_init(height);
    _fmpz_vec_height(height, entries, LENGTH);
    _fmpz_vec_scalar_mul_2exp(entries, entries, LENGTH, (ulong)bits);
    _fmpz_vec_scalar_tdiv_q_fmpz(entries, entries, LENGTH, height);
    fmpz_clear(height);
}

static void a_slide_points_where_the_exact_one_does(void **state) {
    (void)state;
    fmpz *exact = _fmpz_vec_init(2 * LENGTH + 2), *entries = exact + LENGTH;
    fmpz *slack = entries + LENGTH, *speed = slack + 1;
    for (int seed = 0; seed < test_rounds(2000); seed++) {
        random_t random = {(uint64_t)seed};
        slong bits = 128 << seed % 3;
        lp_long_vector_t vector = draw_vector(&random, bits, exact);
        lp_long_vector_t edge = draw_vector(&random, bits, entries);
        draw_number(&random, slack);
        draw_number(&random, speed);
        fmpz_abs(speed, speed);
        _fmpz_vec_scalar_mul_fmpz(exact, exact, LENGTH, speed);
        slong before = longest(exact);
        _fmpz_vec_scalar_submul_fmpz(exact, entries, LENGTH, slack);
        slong cancelled = FLINT_MAX(before - longest(exact), 0);
        lp_long_vector_slide(&vector, &edge, slack, speed);
        read_vector(&vector, entries);
        if (cancelled < bits - LOST_BITS) {
            assert_in_range(longest(entries), bits + 1, bits + LOST_BITS);
            normalize(exact, bits);
            normalize(entries, bits);
            _fmpz_vec_sub(entries, entries, exact, LENGTH);
            if (longest(entries) > cancelled + LOST_BITS)
                fail_msg("seed %d", seed);
        }
        lp_long_vector_free(&vector);
        lp_long_vector_free(&edge);
    }
    _fmpz_vec_clear(exact, 2 * LENGTH + 2);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slide_points_where_the_exact_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
