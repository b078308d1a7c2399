#include <flint/fmpq_mat.h>
#include <flint/fmpq_vec.h>

#include "base/random.h"
#include "solvers/penney/linear/linear.h"
#include "solvers/penney/residue.h"
#include "tests/support/testing.h"

static void draw_number(fmpz_t number, random_t *random, int64_t words) {
    fmpz_set_si(number, random_between(random, -9, 9));
    for (; words > 0; words--) {
        fmpz_mul_2exp(number, number, 61);
        fmpz_add_ui(number, number, random_below(random, UINT64_C(1) << 61));
    }
}

/* One entry in `sparseness` is filled, and some repeat their neighbour. */
static void draw_matrix(fmpz_mat_t matrix, random_t *random, slong rows, slong columns,
                        uint64_t sparseness) {
    fmpz_mat_init(matrix, rows, columns);
    int64_t words = random_between(random, -2, 2);
    for (slong i = 0; i < rows; i++) {
        for (slong j = 0; j < columns; j++) {
            fmpz *entry = fmpz_mat_entry(matrix, i, j);
            if (i != j && random_below(random, sparseness))
                continue;
            if (j && i != j && random_below(random, 2))
                fmpz_set(entry, entry - 1);
            else
                draw_number(entry, random, random_between(random, -2, words));
            if (i == j && fmpz_is_zero(entry))
                fmpz_one(entry);
        }
    }
}

static bool solves(const fmpz_mat_t matrix, const fmpz_mat_t solution, const fmpz_t denominator,
                   const fmpz_mat_t sides) {
    fmpz_mat_t rest;
    fmpz_mat_init_set(rest, sides);
    fmpz_mat_mul(rest, matrix, solution);
    fmpz_mat_scalar_submul_fmpz(rest, sides, denominator);
    bool holds = fmpz_mat_is_zero(rest) && !fmpz_is_zero(denominator);
    fmpz_mat_clear(rest);
    return holds;
}

static void solutions_satisfy_their_equations(void **state) {
    (void)state;
    random_t random = {11};
    for (int round = 0; round < test_rounds(150); round++) {
        slong size = random_between(&random, 12, 28), columns = random_between(&random, 1, 3);
        fmpz_mat_t matrix, sides, solution;
        draw_matrix(matrix, &random, size, size, UINT64_C(1) << random_below(&random, 8));
        draw_matrix(sides, &random, size, columns, 1 + random_below(&random, 9));
        fmpz_mat_init(solution, size, columns);
        /* A pivot of 0 in the corner, and then a singular matrix. */
        if (round % 10 == 0)
            fmpz_zero(fmpz_mat_entry(matrix, size - 1, size - 1));
        for (slong j = 0; round % 25 == 0 && j < size; j++)
            fmpz_set(fmpz_mat_entry(matrix, 0, j), fmpz_mat_entry(matrix, 1, j));
        fmpz_t denominator;
        fmpz_init(denominator);
        bool solved = penney_solve(solution, denominator, matrix, sides);
        if (solved ? !solves(matrix, solution, denominator, sides) : fmpz_mat_rank(matrix) == size)
            fail_msg("round %d", round);
        fmpz_clear(denominator);
        fmpz_mat_clear(matrix);
        fmpz_mat_clear(sides);
        fmpz_mat_clear(solution);
    }
}

static void sum_by_solving_again(fmpq_t sum, const fmpz_mat_t matrix, const fmpz_mat_t follower,
                                 const fmpz_mat_t solution, const fmpz_t denominator) {
    fmpz_mat_t side, z;
    fmpz_mat_init_set(side, solution);
    fmpz_mat_init_set(z, solution);
    fmpz_mat_mul(side, follower, solution);
    fmpz_mat_solve_fflu(z, fmpq_denref(sum), matrix, side);
    for (slong i = 0; i < fmpz_mat_nrows(z); i++)
        fmpz_add(fmpq_numref(sum), fmpq_numref(sum), fmpz_mat_entry(z, i, 0));
    fmpz_mul(fmpq_denref(sum), fmpq_denref(sum), denominator);
    fmpq_canonicalise(sum);
    fmpz_mat_clear(side);
    fmpz_mat_clear(z);
}

static void following_agrees_with_solving_again(void **state) {
    (void)state;
    random_t random = {12};
    for (int round = 0; round < test_rounds(60); round++) {
        slong size = random_between(&random, 13, 22);
        fmpz_mat_t matrix, follower, side, solution;
        draw_matrix(matrix, &random, size, size, UINT64_C(1) << random_below(&random, 8));
        draw_matrix(follower, &random, size, size, 1 + random_below(&random, 9));
        draw_matrix(side, &random, size, 1, 1 + random_below(&random, 9));
        fmpz_mat_init(solution, size, 1);
        fmpz_t denominator;
        fmpz_init(denominator);
        fmpq *sums = _fmpq_vec_init(2);
        if (fmpz_mat_rank(matrix) == size) {
            penney_solve_and_follow(solution, denominator, &sums[0], matrix, follower, side);
            sum_by_solving_again(&sums[1], matrix, follower, solution, denominator);
            if (!solves(matrix, solution, denominator, side) || !fmpq_equal(&sums[0], &sums[1]))
                fail_msg("round %d", round);
        }
        _fmpq_vec_clear(sums, 2);
        fmpz_clear(denominator);
        fmpz_mat_clear(matrix);
        fmpz_mat_clear(follower);
        fmpz_mat_clear(side);
        fmpz_mat_clear(solution);
    }
}

static void reducing_together_agrees_with_one_by_one(void **state) {
    (void)state;
    enum {
        COUNT = 5
    };
    random_t random = {13};
    for (int round = 0; round < test_rounds(2000); round++) {
        fmpz denominator = random_between(&random, 1, 400) * (round % 2 ? 1 : -1);
        fmpq together[COUNT], alone[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            together[i] = (fmpq){random_between(&random, -30, 30), 1};
            alone[i] = (fmpq){together[i].num, denominator};
            fmpq_canonicalise(&alone[i]);
        }
        penney_reduce_together(together, COUNT, &denominator);
        assert_memory_equal(together, alone, sizeof alone);
    }
}

/* Only a row of thousands of cells makes a sum whose high word passes the prime. */
static void sums_of_every_length_are_reduced(void **state) {
    (void)state;
    random_t random = {55};
    nmod_t prime;
    nmod_init(&prime, (UINT64_C(1) << 55) - 55);
    for (int round = 0; round < test_rounds(1280); round++) {
        __uint128_t sum = (__uint128_t)random_next(&random) << 64;
        sum = (sum | random_next(&random)) >> round % 128;
        assert_int_equal(penney_residue(sum, prime), (ulong)(sum % prime.n));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solutions_satisfy_their_equations),
        cmocka_unit_test(following_agrees_with_solving_again),
        cmocka_unit_test(reducing_together_agrees_with_one_by_one),
        cmocka_unit_test(sums_of_every_length_are_reduced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
