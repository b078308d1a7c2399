/* Reading and writing exact numbers. */
#include <math.h>
#include <stdio.h>

#include "base/count.h"
#include "base/random.h"
#include "handlers/answer/exact.h"
#include "handlers/request/rational.h"
#include "tests/support/testing.h"

static void assert_fraction(const fmpq_t number, const char *expected) {
    buffer_t text = {0};
    exact_add_fraction(&text, number);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

static void strings_are_read_exactly(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"9/19", "9/19"},  {" -6 / 4 ", "-3/2"},
        {"0.6", "3/5"},    {".5", "1/2"},
        {"+2.", "2"},      {"12.5%", "1/8"},
        {"1.5e3", "1500"}, {"25E-2", "1/4"},
        {"-0", "0"},       {"1/99999999999999999999", "1/99999999999999999999"},
    };
    fmpq_t number;
    fmpq_init(number);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(rational_parse(number, cases[i][0], strlen(cases[i][0])), RATIONAL_OK);
        assert_fraction(number, cases[i][1]);
    }
    fmpq_clear(number);
}

static void bad_strings_say_why(void **state) {
    (void)state;
    static const struct {
        const char *text;
        rational_status_t status;
    } cases[] = {
        {"", RATIONAL_NOT_A_NUMBER},
        {"1/", RATIONAL_NOT_A_NUMBER},
        {"1/2/3", RATIONAL_NOT_A_NUMBER},
        {"1 2", RATIONAL_NOT_A_NUMBER},
        {"0x10", RATIONAL_NOT_A_NUMBER},
        {"1e", RATIONAL_NOT_A_NUMBER},
        {"nan", RATIONAL_NOT_A_NUMBER},
        {"1/0.0", RATIONAL_ZERO_DENOMINATOR},
        {"1e20", RATIONAL_TOO_LONG},
        {"1e-20", RATIONAL_TOO_LONG},
        {"1e99999999999999999999999", RATIONAL_TOO_LONG},
        {"1/1e999", RATIONAL_TOO_LONG},
    };
    fmpq_t number;
    fmpq_init(number);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (rational_parse(number, cases[i].text, strlen(cases[i].text)) != cases[i].status)
            fail_msg("wrong status for %s", cases[i].text);
    fmpq_clear(number);
}

static void a_double_is_its_shortest_decimal(void **state) {
    (void)state;
    fmpq_t number;
    fmpq_init(number);
    assert_int_equal(rational_from_double(number, 123456.78), RATIONAL_OK);
    assert_fraction(number, "6172839/50");
    assert_int_equal(rational_from_double(number, 0.30000000000000004), RATIONAL_OK);
    assert_fraction(number, "7500000000000001/25000000000000000");
    assert_int_equal(rational_from_double(number, 1e19), RATIONAL_OK);
    assert_fraction(number, "10000000000000000000");
    assert_int_equal(rational_from_double(number, 1e-300), RATIONAL_TOO_LONG);
    fmpq_clear(number);
}

/* numerator / denominator × 2^shift, as JSON. */
static buffer_t decimal_of(slong numerator, ulong denominator, int shift) {
    fmpq_t number;
    fmpq_init(number);
    fmpq_set_si(number, numerator, denominator);
    (shift < 0 ? fmpq_div_2exp : fmpq_mul_2exp)(number, number, (ulong)abs(shift));
    buffer_t text = {0};
    exact_dump_decimal(&text, exact_digits_of(number));
    json_t *streamed = json_loadb(text.data, text.size, JSON_DECODE_ANY, NULL),
           *in_tree = exact_json_decimal(exact_digits_of(number));
    assert_true(json_equal(streamed, in_tree));
    json_decref(streamed);
    json_decref(in_tree);
    fmpq_clear(number);
    buffer_text(&text);
    return text;
}

static void assert_decimal(buffer_t text, const char *expected) {
    assert_string_equal(text.data, expected);
    buffer_free(&text);
}

static void decimals_have_15_digits(void **state) {
    (void)state;
    assert_decimal(decimal_of(8, 1, 0), "8.0");
    assert_decimal(decimal_of(0, 1, 0), "0.0");
    assert_decimal(decimal_of(-2, 3, 0), "-0.666666666666667");
    assert_decimal(decimal_of(1, 8000, 0), "0.000125");
    assert_decimal(decimal_of(1, 80000, 0), "1.25e-5");
    assert_decimal(decimal_of(9999999999999999, 10000000000000000, 0), "1.0");
    assert_decimal(decimal_of(3670344487444778, 1, 0), "3.67034448744478e+15");
    assert_decimal(decimal_of(INT64_MIN, INT64_MAX, 0), "-1.0");
    assert_decimal(decimal_of(1, INT64_MAX, 0), "1.0842021724855e-19");
    assert_decimal(decimal_of(1, 1, 1023), "8.98846567431158e+307");
    assert_decimal(decimal_of(-1, 1, 1024), "null");
    assert_decimal(decimal_of(1, 1, -2000), "0.0");
}

/* The C library rounds a double exactly too, so the two must agree on every double. */
static void decimals_agree_with_printf(void **state) {
    (void)state;
    random_t random = {1};
    for (int round = 0; round < test_rounds(20000); round++) {
        slong significand = random_between(&random, -(INT64_C(1) << 53), INT64_C(1) << 53);
        int shift = (int)random_between(&random, -200, 200);
        char expected[64];
        snprintf(expected, sizeof expected, "%.25e", ldexp((double)significand, shift));
        if (strstr(expected, "50000000000e"))
            continue; /* a tie, which printf rounds to even */
        snprintf(expected, sizeof expected, "%.14e", ldexp((double)significand, shift));
        buffer_t text = decimal_of(significand, 1, shift);
        if (strtod(text.data, NULL) != strtod(expected, NULL))
            fail_msg("%ld * 2^%d is %s, not %s", significand, shift, expected, text.data);
        buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strings_are_read_exactly),
        cmocka_unit_test(bad_strings_say_why),
        cmocka_unit_test(a_double_is_its_shortest_decimal),
        cmocka_unit_test(decimals_have_15_digits),
        cmocka_unit_test(decimals_agree_with_printf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
