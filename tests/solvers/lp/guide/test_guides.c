#include "tests/support/testing.h"

#include "base/memory.h"
#include "solvers/lp/guide/propose.h"
#include "tests/solvers/lp/programs.h"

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
    lp_status_t status = programs_pivot_exactly(lp, costs);
    assert_true(endless.way ? status == LP_UNBOUNDED : !lp_effort(lp).exact_pivots);
    return status;
}

static void the_dense_search_agrees_with_trying_every_vertex(void **state) {
    (void)state;
    programs_compare(minimize_by_sifting);
}

static void multiprecision_pivots_need_no_exact_ones(void **state) {
    (void)state;
    programs_compare(minimize_by_multiprecision);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dense_search_agrees_with_trying_every_vertex),
        cmocka_unit_test(multiprecision_pivots_need_no_exact_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
