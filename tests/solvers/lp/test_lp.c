#include "tests/support/testing.h"

#include <flint/fmpq_mat.h>
#include <flint/fmpq_vec.h>

#include "base/memory.h"
#include "base/random.h"
#include "tests/solvers/lp/programs.h"

static void agrees_with_trying_every_vertex(void **state) {
    (void)state;
    programs_compare(lp_minimize);
}

/* A symmetric game is worth 0, so an unbeatable mix is a point where no column gains. */
static void finds_an_unbeatable_mix_in_a_dense_game(void **state) {
    (void)state;
    const slong size = 60;
    random_t random = {1};
    fmpq_mat_t gains;
    fmpq_mat_init(gains, size, size);
    for (slong i = 0; i < size; i++) {
        for (slong j = 0; j < i; j++) {
            fmpq_set_si(fmpq_mat_entry(gains, i, j), random_between(&random, -9, 9),
                        10 + random_below(&random, 300));
            fmpq_neg(fmpq_mat_entry(gains, j, i), fmpq_mat_entry(gains, i, j));
        }
    }
    lp_t *lp = lp_new((size_t)size, 0);
    fmpq *row = _fmpq_vec_init(size + 1), *number = row + size;
    for (slong i = 0; i < size; i++) {
        lp_constrain(lp, fmpq_mat_entry(gains, i, 0), LP_AT_MOST, number);
        fmpz_one(lp_add_row(lp, LP_AT_LEAST) + i);
        fmpq_one(row + i);
    }
    fmpq_one(number);
    lp_constrain(lp, row, LP_AT_LEAST, number);
    lp_limit_effort(lp, 0);
    assert_int_equal(lp_minimize(lp, row), LP_GAVE_UP);
    lp_limit_effort(lp, SIZE_MAX);
    assert_int_equal(lp_minimize(lp, row), LP_OPTIMAL);
    lp_evaluate(lp, row, number);
    assert_true(fmpq_is_one(number));
    for (slong i = 0; i < size; i++) {
        lp_value(lp, (size_t)i, row + i);
        assert_true(fmpq_sgn(row + i) >= 0);
    }
    for (slong i = 0; i < size; i++) {
        _fmpq_vec_dot(number, fmpq_mat_entry(gains, i, 0), row, size);
        assert_true(fmpq_sgn(number) <= 0);
    }
    assert_int_equal(lp_effort(lp).exact_pivots, 0);
    _fmpq_vec_clear(row, size + 1);
    fmpq_mat_clear(gains);
    lp_free(lp);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_trying_every_vertex),
        cmocka_unit_test(finds_an_unbeatable_mix_in_a_dense_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
