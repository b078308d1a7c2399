#include "tests/support/testing.h"

#include <flint/fmpq_vec.h>

#include "base/memory.h"
#include "base/random.h"
#include "solvers/lp/guide/propose.h"
#include "tests/solvers/lp/plain_lp.h"

/* Small numbers tie often. Wild ones, up to 10^±40, are beyond floating point. */
static void draw_number(random_t *random, bool whole, bool wild, fmpq_t number) {
    fmpq_set_si(number, random_between(random, -2, 3), whole ? 1 : 1 + random_below(random, 2));
    if (wild && random_below(random, 3) == 0) {
        fmpq_t scale;
        fmpq_init(scale);
        fmpq_set_si(scale, 10, 1);
        fmpq_pow_si(scale, scale, random_between(random, whole ? 0 : -20, 20));
        fmpq_addmul(number, scale, scale);
        fmpq_clear(scale);
    }
}

static lp_t *draw_program(random_t *random, plain_lp_t *plain, fmpq *costs) {
    slong count = random_between(random, 1, 3);
    bool wild = random_below(random, 3) == 0;
    plain_lp_init(plain, count);
    lp_t *lp = lp_new((size_t)count, 0);
    for (slong j = 0; j < count; j++)
        draw_number(random, false, wild, costs + j);
    for (int64_t rows = random_between(random, 0, 7); rows > 0; rows--) {
        lp_kind_t kind = (lp_kind_t)random_below(random, LP_IDLE);
        fmpq *row = plain_lp_add_row(plain, kind);
        fmpz *cells = kind == LP_NEAR ? lp_add_row(lp, kind) : NULL;
        for (slong j = 0; j <= count; j++) {
            draw_number(random, kind == LP_NEAR, wild, row + j);
            if (cells)
                fmpz_set(cells + j, fmpq_numref(row + j));
        }
        if (!cells)
            lp_constrain(lp, row, kind, row + count);
    }
    return lp;
}

static bool reaches(const lp_t *lp, const plain_lp_t *plain, const fmpq *costs, fmpq_t least) {
    slong count = plain->variable_count;
    fmpq *point = _fmpq_vec_init(count + 1);
    for (slong j = 0; j < count; j++)
        lp_value(lp, (size_t)j, point + j);
    bool reached =
        plain_lp_objective(plain, costs, point, point + count) && fmpq_equal(point + count, least);
    _fmpq_vec_clear(point, count + 1);
    return reached;
}

static bool narrows_to(lp_t *lp, const plain_span_t *span, fmpq_t scratch) {
    lp_keep_optimal(lp);
    if (lp_minimize(lp, span->form) != LP_OPTIMAL)
        return !span->has_min;
    lp_evaluate(lp, span->form, scratch);
    return span->has_min && fmpq_equal(scratch, span->min);
}

/* The simplex method with no help from floating point, by the first edge that leads downhill. */
static lp_status_t minimize_by_exact_pivots(lp_t *lp, const fmpq *costs) {
    lp_locate(lp);
    lp_perturb(lp);
    lp->solved = true;
    fmpq_t slope;
    fmpq_init(slope);
    bool ends = true;
    for (bool downhill = true; downhill && ends;) {
        lp_price(lp, costs);
        downhill = false;
        for (size_t i = 0; !downhill && i < 2 * lp->variable_count; i++) {
            lp_edge_t edge = {i / 2, i % 2 ? 1 : -1};
            downhill = lp_slope(lp, edge, slope) && fmpq_sgn(slope) < 0;
            ends = !downhill || lp_pivot(lp, edge);
        }
    }
    fmpq_clear(slope);
    return !ends ? LP_UNBOUNDED : lp->feasible ? LP_OPTIMAL : LP_INFEASIBLE;
}

/* A program that has been solved before does not go to GLPK. */
static lp_status_t minimize_by_sifting(lp_t *lp, const fmpq *costs) {
    lp->solved = true;
    return lp_minimize(lp, costs);
}

/* Exact pivots are left to prove an edge endless, and nothing else. */
static lp_status_t minimize_by_multiprecision(lp_t *lp, const fmpq *costs) {
    lp_edge_t endless;
    lp_locate(lp);
    assert_true(lp_propose_by_multiprecision(lp, costs, 1024, &endless));
    assert_true(lp_locate(lp));
    lp_status_t status = minimize_by_exact_pivots(lp, costs);
    assert_true(endless.way ? status == LP_UNBOUNDED : !lp_effort(lp).exact_pivots);
    return status;
}

static void compare_with_every_vertex(lp_status_t (*minimize)(lp_t *, const fmpq *)) {
    int seen[3] = {0};
    fmpq *costs = _fmpq_vec_init(3), *form = _fmpq_vec_init(3), *least = _fmpq_vec_init(1);
    plain_span_t span;
    plain_span_init(&span, form);
    for (int seed = 0; seed < test_rounds(300); seed++) {
        random_t random = {(uint64_t)seed};
        plain_lp_t plain;
        lp_t *lp = draw_program(&random, &plain, costs);
        for (slong j = 0; j < plain.variable_count; j++)
            draw_number(&random, false, false, form + j);
        lp_status_t status = plain_lp_minimize(&plain, costs, least, &span, 1);
        seen[status]++;
        if (minimize(lp, costs) != status ||
            (status == LP_OPTIMAL &&
             !(reaches(lp, &plain, costs, least) && narrows_to(lp, &span, least)))) {
            fmpq_mat_print(plain.cells);
            fail_msg("seed %d, expecting status %d", seed, (int)status);
        }
        plain_lp_clear(&plain);
        lp_free(lp);
    }
    assert_true(seen[LP_OPTIMAL] && seen[LP_INFEASIBLE] && seen[LP_UNBOUNDED]);
    plain_span_clear(&span);
    _fmpq_vec_clear(costs, 3);
    _fmpq_vec_clear(form, 3);
    _fmpq_vec_clear(least, 1);
}

static void agrees_with_trying_every_vertex(void **state) {
    (void)state;
    compare_with_every_vertex(lp_minimize);
}

static void the_dense_search_agrees_too(void **state) {
    (void)state;
    compare_with_every_vertex(minimize_by_sifting);
}

static void exact_pivots_alone_agree_too(void **state) {
    (void)state;
    compare_with_every_vertex(minimize_by_exact_pivots);
}

static void multiprecision_pivots_need_no_exact_ones(void **state) {
    (void)state;
    compare_with_every_vertex(minimize_by_multiprecision);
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
        cmocka_unit_test(the_dense_search_agrees_too),
        cmocka_unit_test(exact_pivots_alone_agree_too),
        cmocka_unit_test(multiprecision_pivots_need_no_exact_ones),
        cmocka_unit_test(finds_an_unbeatable_mix_in_a_dense_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
