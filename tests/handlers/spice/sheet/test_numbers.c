/* What counts as a number in a cell, and what its marks give away. */
#include "base/count.h"
#include "base/random.h"
#include "handlers/answer/exact.h"
#include "handlers/request/fields.h"
#include "handlers/spice/sheet/cells/number.h"
#include "tests/support/testing.h"

static void assert_value(const char *cell, const numeral_t *numeral, decimal_t decimal,
                         const char *expected) {
    fmpq_t value;
    fmpq_init(value);
    buffer_t got = {0};
    assert_int_equal(number_value(numeral, decimal, value), RATIONAL_OK);
    exact_add_fraction(&got, value);
    if (strcmp(buffer_text(&got), expected) != 0)
        fail_msg("%s gave %s, not %s", cell, got.data, expected);
    buffer_free(&got);
    fmpq_clear(value);
}

static void clear_numbers_need_no_context(void **state) {
    (void)state;
    static const struct {
        const char *cell, *value;
        decimal_t shows;
    } cases[] = {
        {"007", "7", DECIMAL_UNKNOWN},
        {"5.", "5", DECIMAL_UNKNOWN},
        {"-.5", "-1/2", DECIMAL_POINT},
        {"2,50", "5/2", DECIMAL_COMMA},
        {"0,125", "1/8", DECIMAL_COMMA},
        {"1234,500", "2469/2", DECIMAL_COMMA},
        {"1.2500", "5/4", DECIMAL_POINT},
        {"1,234.5", "2469/2", DECIMAL_POINT},
        {"1.234,500", "2469/2", DECIMAL_COMMA},
        {"1,000,000", "1000000", DECIMAL_POINT},
        {"1.000.000", "1000000", DECIMAL_COMMA},
        {"1\u202F000,125", "8001/8", DECIMAL_COMMA},
        {"1’000", "1000", DECIMAL_UNKNOWN},
        {"1,250E+03", "1250", DECIMAL_COMMA},
        {"−３", "-3", DECIMAL_UNKNOWN},
        {"-£2", "-2", DECIMAL_UNKNOWN},
        {"300円", "300", DECIMAL_UNKNOWN},
        {"12,5 %", "1/8", DECIMAL_COMMA},
        {"2/6", "1/3", DECIMAL_UNKNOWN},
        {"99999999999999999999", "99999999999999999999", DECIMAL_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        numeral_t numeral;
        if (number_scan(cases[i].cell, &numeral) != CELL_NUMBER || numeral.doubtful ||
            numeral.shows != cases[i].shows)
            fail_msg("%s was misjudged", cases[i].cell);
        assert_value(cases[i].cell, &numeral, DECIMAL_POINT, cases[i].value);
        assert_value(cases[i].cell, &numeral, DECIMAL_COMMA, cases[i].value);
    }
}

static void doubtful_numbers_follow_the_decimal_mark(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"1,250", "1250", "5/4"},
        {"-100.000", "-100", "-100000"},
        {"1,500%", "15", "3/200"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        numeral_t numeral;
        assert_int_equal(number_scan(cases[i][0], &numeral), CELL_NUMBER);
        assert_int_equal(numeral.shows, DECIMAL_UNKNOWN);
        assert_value(cases[i][0], &numeral, DECIMAL_POINT, cases[i][1]);
        assert_value(cases[i][0], &numeral, DECIMAL_COMMA, cases[i][2]);
    }
}

static void near_misses_are_text(void **state) {
    (void)state;
    static const char *const cells[] = {
        "1 2",   "1,2,3", "1,23,456", "1.000.0",    "1,000,00", "2,",   ",5", ".",   "3+", "2-3",
        "1 1/2", "1½",    "(3)",      "2024-01-02", "1/2/2024", "0x10", "1e", "--3", "$",  "3 4%",
    };
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        if (number_kind(cells[i]) != CELL_TEXT)
            fail_msg("%s was not taken for text", cells[i]);
}

static void the_short_path_agrees_with_the_general_one(void **state) {
    (void)state;
    static const char alphabet[] = "00001234555789.,-";
    random_t random = {6};
    fmpq_t quick_value, value;
    fmpq_init(quick_value);
    fmpq_init(value);
    int taken = 0;
    for (int round = test_rounds(100000); round > 0; round--) {
        char cell[24] = "";
        for (int64_t i = random_between(&random, 0, 21); i >= 0; i--)
            cell[i] = alphabet[random_below(&random, strlen(alphabet))];
        short_numeral_t quick;
        numeral_t numeral;
        if (!number_scan_short(cell, &quick))
            continue;
        taken++;
        number_short_value(quick, quick_value);
        if (number_scan(cell, &numeral) != CELL_NUMBER || numeral.doubtful ||
            numeral.shows != quick.shows ||
            rational_parse(value, numeral.plain, strlen(numeral.plain)) != RATIONAL_OK ||
            !fmpq_equal(value, quick_value))
            fail_msg("The two paths differ on %s", cell);
    }
    assert_true(taken > 1000);
    fmpq_clear(quick_value);
    fmpq_clear(value);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clear_numbers_need_no_context),
        cmocka_unit_test(doubtful_numbers_follow_the_decimal_mark),
        cmocka_unit_test(near_misses_are_text),
        cmocka_unit_test(the_short_path_agrees_with_the_general_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
