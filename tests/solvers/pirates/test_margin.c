/* The selection of the cheapest votes, against sorting. */
#include <string.h>

#include "base/random.h"
#include "solvers/pirates/margin.h"
#include "tests/support/testing.h"

enum {
    MOST_PRICES = 200
};

static int cheapest_first(const void *left, const void *right) {
    const int64_t *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

static void margin_matches_sorting(void **state) {
    (void)state;
    for (int seed = 0; seed < test_rounds(4000); seed++) {
        random_t random = {(uint64_t)seed};
        int64_t prices[MOST_PRICES], sorted[MOST_PRICES], scratch[MOST_PRICES];
        size_t count = 1 + random_below(&random, MOST_PRICES);
        int64_t most_bits = random_between(&random, 0, 53);
        for (size_t i = 0; i < count; i++)
            prices[i] =
                random_between(&random, 0, INT64_C(1) << random_between(&random, 0, most_bits));
        memcpy(sorted, prices, count * sizeof *prices);
        qsort(sorted, count, sizeof *sorted, cheapest_first);

        size_t wanted = 1 + random_below(&random, count);
        pirates_margin_t expected = {.price = sorted[wanted - 1]};
        for (size_t i = 0; i < count; i++) {
            expected.tied += sorted[i] == expected.price;
            expected.bought += i < wanted && sorted[i] == expected.price;
            expected.cost += i < wanted ? sorted[i] : 0;
        }
        int64_t guess = sorted[random_below(&random, count)] + seed % 2;
        pirates_margin_t got = pirates_find_margin(prices, count, wanted, guess, scratch);
        if (got.price != expected.price || got.bought != expected.bought ||
            got.tied != expected.tied || got.cost != expected.cost)
            fail_msg("Wrong margin with seed %d", seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(margin_matches_sorting)};
    return cmocka_run_group_tests_name("pirates: margin", tests, NULL, NULL);
}
