#include "tests/support/testing.h"

#include <flint/fmpq.h>
#include <flint/fmpq_mat.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "base/random.h"
#include "solvers/lp/exact/system.h"

/* Small factors, so that cells cancel and share divisors, and now and then a long one. */
static void draw_cell(random_t *random, fmpz_t cell) {
    fmpz_set_si(cell, random_between(random, -3, 3));
    while (!random_below(random, 3))
        fmpz_mul_ui(cell, cell, random_below(random, 4) ? 10 : random_next(random));
}

static bool is_in_lowest_terms(const fmpz *solution, const fmpq_mat_t expected, slong count) {
    fmpq_t value;
    fmpq_init(value);
    _fmpz_vec_content(fmpq_numref(value), solution, count + 1);
    bool agrees = fmpq_is_one(value) && fmpz_sgn(solution + count) > 0;
    for (slong j = 0; agrees && j < count; j++) {
        fmpq_set_fmpz_frac(value, solution + j, solution + count);
        agrees = fmpq_equal(value, fmpq_mat_entry(expected, j, 0));
    }
    fmpq_clear(value);
    return agrees;
}

static void agrees_with_dense_elimination(void **state) {
    (void)state;
    int seen[2] = {0};
    for (int seed = 0; seed < test_rounds(600); seed++) {
        random_t random = {(uint64_t)seed};
        slong count = random_between(&random, 1, seed % 10 ? 10 : 24);
        uint64_t filled = 1 + random_below(&random, (uint64_t)count);
        fmpz_mat_t matrix, right;
        fmpq_mat_t expected;
        fmpz_mat_init(matrix, count, count);
        fmpz_mat_init(right, count, 1);
        fmpq_mat_init(expected, count, 1);
        fmpz *solution = _fmpz_vec_init(count + 1);
        for (slong i = 0; i < count; i++) {
            draw_cell(&random, solution + i);
            fmpz_set(fmpz_mat_entry(right, i, 0), solution + i);
            for (slong j = 0; j < count; j++)
                if (i + j == count - 1 || random_below(&random, (uint64_t)count) < filled)
                    draw_cell(&random, fmpz_mat_entry(matrix, i, j));
        }
        bool regular = fmpq_mat_solve_fmpz_mat_fraction_free(expected, matrix, right);
        seen[regular]++;
        double work = 0;
        if (lp_system_solve(fmpz_mat_entry(matrix, 0, 0), solution, count, solution, &work) !=
                regular ||
            (regular && !is_in_lowest_terms(solution, expected, count)))
            fail_msg("seed %d", seed);
        _fmpz_vec_clear(solution, count + 1);
        fmpz_mat_clear(matrix);
        fmpz_mat_clear(right);
        fmpq_mat_clear(expected);
    }
    assert_true(seen[false] && seen[true]);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_dense_elimination),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
