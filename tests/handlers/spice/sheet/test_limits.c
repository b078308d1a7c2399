/* Card lists at each limit are read, and those just past it are refused with that limit. */
#include <flint/ulong_extras.h>

#include "handlers/spice/cards/limits.h"
#include "handlers/spice/handle.h"
#include "handlers/spice/sheet/formats/limits.h"
#include "solvers/spice/limits.h"
#include "tests/handlers/spice/cards/read_cards.h"
#include "tests/support/answers.h"
#include "tests/support/testing.h"

/* Releases the body. A limit of 0 means that the body is to be accepted. */
static void assert_limit(buffer_t body, int64_t limit) {
    read_cards_t read;
    read_cards(&read, body.data, body.size);
    if (read.response.problem.code != (limit ? PROBLEM_OVER_LIMIT : PROBLEM_NONE) ||
        read.response.problem.limit != limit)
        fail_msg("Expected the limit %ld, but got: %s", (long)limit,
                 buffer_text(&read.response.problem.notice.reason));
    read_cards_free(&read);
    buffer_free(&body);
}

/* Every card has 1 of each resource, and an empty cell in each further column. */
static buffer_t table(size_t cards, size_t resources, size_t further_columns) {
    buffer_t body = {0}, row = {0};
    buffer_add_text(&body, "VP");
    buffer_add_text(&row, "\n2");
    for (size_t i = 0; i < resources + further_columns; i++) {
        buffer_printf(&body, ",c%zu", i);
        buffer_add_text(&row, i < resources ? ",1" : ",");
    }
    for (size_t i = 0; i < cards; i++)
        buffer_add(&body, row.data, row.size);
    buffer_free(&row);
    return body;
}

static void resources_and_columns_are_limited(void **state) {
    (void)state;
    assert_limit(table(2, LIMIT_SPICE_TERMS, 0), 0);
    assert_limit(table(2, LIMIT_SPICE_TERMS + 1, 0), LIMIT_SPICE_TERMS);
    assert_limit(table(2, 1, LIMIT_SPICE_TABLE_COLUMNS - 2), 0);
    assert_limit(table(2, 1, LIMIT_SPICE_TABLE_COLUMNS - 1), LIMIT_SPICE_TABLE_COLUMNS);
    assert_limit(table(0, 100000, 0), LIMIT_SPICE_TABLE_COLUMNS);

    buffer_t costs = {0};
    buffer_add_text(&costs, "Cost,VP\n");
    for (int i = 0; i <= LIMIT_SPICE_TERMS; i++)
        buffer_printf(&costs, "1 gem%d,1\n", i);
    assert_limit(costs, LIMIT_SPICE_TERMS);
}

static void empty_columns_to_the_edge_of_a_sheet_do_not_count(void **state) {
    (void)state;
    buffer_t body = table(1, 1, 0);
    buffer_add_repeated(&body, ',', 16384);
    assert_limit(body, 0);
}

static void cards_and_rows_are_limited(void **state) {
    (void)state;
    assert_limit(table(LIMIT_SPICE_CARDS, 1, 0), 0);
    assert_limit(table(LIMIT_SPICE_CARDS + 1, 1, 0), LIMIT_SPICE_CARDS);
    assert_limit(table(LIMIT_SPICE_TABLE_ROWS, 1, 0), LIMIT_SPICE_TABLE_ROWS);
    assert_limit(table(LIMIT_SPICE_CELLS / LIMIT_SPICE_TERMS + 1, LIMIT_SPICE_TERMS, 0),
                 LIMIT_SPICE_CELLS);
}

static void names_are_limited(void **state) {
    (void)state;
    for (size_t extra = 0; extra < 2; extra++) {
        buffer_t body = {0};
        buffer_add_repeated(&body, 'a', LIMIT_SPICE_NAME_BYTES + extra);
        buffer_add_text(&body, ",VP\n1,2\n");
        assert_limit(body, extra ? LIMIT_SPICE_NAME_BYTES : 0);
    }
}

static void a_cost_past_a_mebibyte_is_a_bad_cell(void **state) {
    (void)state;
    for (size_t extra = 0; extra < 2; extra++) {
        buffer_t body = {0};
        buffer_add_text(&body, "VP,Cost\n1,Y\n2,");
        buffer_add_repeated(&body, 'Y', ((size_t)1 << 20) + extra);
        read_cards_t read;
        read_cards(&read, body.data, body.size);
        assert_int_equal(read.response.problem.code, extra ? PROBLEM_INVALID : PROBLEM_NONE);
        assert_int_equal(read.response.problem.line, extra ? 3 : 0);
        read_cards_free(&read);
        buffer_free(&body);
    }
}

static buffer_t json_rows(size_t rows, size_t keys) {
    buffer_t body = {0};
    for (size_t i = 0; i < rows; i++)
        buffer_printf(&body, "%c{\"k%zu\": 1}", i ? ',' : '[', i % keys);
    buffer_add_char(&body, ']');
    return body;
}

static void sparse_json_rows_are_limited(void **state) {
    (void)state;
    const size_t keys = LIMIT_SPICE_TABLE_COLUMNS;
    assert_limit(json_rows(keys + 1, keys + 1), LIMIT_SPICE_TABLE_COLUMNS);
    assert_limit(json_rows(LIMIT_SPICE_TABLE_CELLS / keys + 1, keys), LIMIT_SPICE_TABLE_CELLS);
}

static void json_past_its_limits_of_sheets_and_groups_is_still_read(void **state) {
    (void)state;
    buffer_t body = {0};
    for (int i = 0; i <= LIMIT_SPICE_SHEETS; i++)
        buffer_printf(&body, "%c\"s%d\": [{\"ore\": 1, \"VP\": %d}, {\"ore\": 0, \"VP\": 0}]",
                      i ? ',' : '{', i, i);
    buffer_add_char(&body, '}');
    json_t *answer =
        answer_to(&spice_handler, &(request_t){body.data, body.size, "", "", FORMAT_JSON});
    assert_answer_holds(answer, "{'warnings': {'0': {'reason': '…Only the first 1,000…'}}}");
    json_decref(answer);
    answer = answer_to(&spice_handler,
                       &(request_t){body.data, body.size, "sheet=s1000", "", FORMAT_JSON});
    assert_answer_holds(answer, "{'values': {'ore': '1000'}}");
    json_decref(answer);

    body.size = 0;
    for (int i = 0; i < LIMIT_SPICE_TABLE_COLUMNS; i++)
        buffer_printf(&body, "%c{\"ore\": 1, \"VP\": 2, \"g%d\": {\"a\": 1, \"b\": 1}}",
                      i ? ',' : '[', i % (LIMIT_SPICE_TABLE_COLUMNS - 2));
    buffer_add_char(&body, ']');
    assert_limit(body, 0);
}

/* Card i has 1/p of a resource, for the i-th prime p from `least` on. Whole numbers follow. */
static buffer_t prime_fractions(ulong least, ulong fractions, ulong cards) {
    buffer_t body = {0};
    buffer_add_text(&body, "ore,VP\n");
    for (ulong i = 0, prime = least - 1; i < cards; i++)
        buffer_printf(&body, "1/%lu,1\n", i < fractions ? prime = n_nextprime(prime, 1) : 1);
    return body;
}

static void a_growing_denominator_stays_exact(void **state) {
    (void)state;
    buffer_t body = prime_fractions(2, 36, 36);
    read_cards_t read;
    assert_true(read_cards(&read, body.data, body.size));
    fmpq_t count;
    fmpq_init(count);
    for (ulong card = 0, prime = 2; card < 36; card++, prime = n_nextprime(prime, 1)) {
        read_cards_cell(count, read.cards.deck.terms, card);
        assert_true(fmpz_is_one(fmpq_numref(count)) && fmpz_equal_ui(fmpq_denref(count), prime));
    }
    fmpq_clear(count);
    read_cards_free(&read);
    buffer_free(&body);
}

static void a_smaller_deck_may_have_a_longer_denominator(void **state) {
    (void)state;
    /* The product of the first 36 primes has 60 digits. */
    assert_limit(prime_fractions(2, 36, 1000), 0);
    assert_limit(prime_fractions(2, 37, 1000), LIMIT_SPICE_DENOMINATOR_DIGITS_ALWAYS);
    const ulong twenty_digits = UWORD(10000000000000000000);
    assert_limit(prime_fractions(twenty_digits, 20, 20), 0);
    assert_limit(prime_fractions(twenty_digits, 20, 40),
                 LIMIT_SPICE_DENOMINATOR_DIGITS_TIMES_CARDS / 40);
}

int main(void) {
    handler_setup();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resources_and_columns_are_limited),
        cmocka_unit_test(empty_columns_to_the_edge_of_a_sheet_do_not_count),
        cmocka_unit_test(cards_and_rows_are_limited),
        cmocka_unit_test(names_are_limited),
        cmocka_unit_test(a_cost_past_a_mebibyte_is_a_bad_cell),
        cmocka_unit_test(sparse_json_rows_are_limited),
        cmocka_unit_test(json_past_its_limits_of_sheets_and_groups_is_still_read),
        cmocka_unit_test(a_growing_denominator_stays_exact),
        cmocka_unit_test(a_smaller_deck_may_have_a_longer_denominator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
