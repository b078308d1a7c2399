#include "tests/support/testing.h"

#include "base/memory.h"
#include "tests/solvers/lp/programs.h"

static void exact_pivots_alone_agree_with_trying_every_vertex(void **state) {
    (void)state;
    programs_compare(programs_pivot_exactly);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_pivots_alone_agree_with_trying_every_vertex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
