/* Requests that are too large to write out as fixtures. */
#include "tests/support/testing.h"

#include "base/allowance.h"
#include "base/random.h"
#include "handlers/spice/handle.h"
#include "solvers/spice/limits.h"
#include "tests/support/answers.h"

/* Releases the body. */
static void expect(buffer_t *body, const char *expected) {
    json_t *answer = answer_to_body(&spice_handler, "%s", buffer_text(body));
    assert_answer_holds(answer, expected);
    json_decref(answer);
    buffer_free(body);
}

static void add_items(buffer_t *body, const char *item, int count) {
    for (int i = 0; i < count; i++)
        buffer_printf(body, "%s%s", i ? "," : "", item);
}

static void expect_of_list(const char *field, const char *item, int count, const char *expected) {
    buffer_t body = {0};
    buffer_printf(&body, "{\"cards\": [{\"cost\": \"WC\", \"points\": 6}], \"%s\": [", field);
    add_items(&body, item, count);
    buffer_add_text(&body, "]}");
    expect(&body, expected);
}

static void quotes_and_trades_stop_at_their_limit(void **state) {
    (void)state;
    expect_of_list("quotes", "\"WWC\"", LIMIT_SPICE_OFFERS,
                   "{'quotes': {'9999': {'fair_points': {'min': '6', 'max': '12'}}}}");
    expect_of_list("quotes", "\"W\"", LIMIT_SPICE_OFFERS + 1,
                   "{'code': 'over_limit', 'pointer': '/quotes', 'limit': 10000}");
    expect_of_list("trades", "{\"get\": \"W\"}", LIMIT_SPICE_OFFERS + 1,
                   "{'code': 'over_limit', 'pointer': '/trades', 'limit': 10000}");
}

/* Opens a request and its table, which has 64 resources, and cells of this many digits. Each cost
 * comes once with no points and once with many, which leaves every value open. */
static buffer_t wide_table(int cards, int digits) {
    buffer_t body = {0};
    buffer_add_text(&body, "{\"table\": \"");
    for (int resource = 0; resource < 64; resource++)
        buffer_printf(&body, "ore%d,", resource);
    buffer_add_text(&body, "VP");
    for (int card = 0; card < cards; card++) {
        random_t random = {(uint64_t)card / 2};
        buffer_add_text(&body, "\\n");
        for (int resource = 0; resource < 64; resource++) {
            for (int digit = 0; digit < digits; digit++)
                buffer_add_integer(&body, random_between(&random, 1, 9));
            buffer_add_char(&body, ',');
        }
        buffer_add_text(&body, card % 2 ? "1000" : "0");
    }
    return body;
}

static void open_values_lower_the_limit_on_quotes(void **state) {
    (void)state;
    buffer_t body = wide_table(120, 2);
    buffer_add_text(&body, "\", \"quotes\": [");
    add_items(&body, "{\"ore1\": 1, \"ore2\": 2}", LIMIT_SPICE_OFFERS);
    buffer_add_text(&body, "]}");
    expect(&body, "{'code': 'over_limit', 'pointer': '/quotes', 'detail': '…Send at most…'}");
}

static void open_values_past_the_allowance_are_refused(void **state) {
    (void)state;
    buffer_t body = wide_table(120, 6);
    buffer_add_text(&body, "\"}");
    allowance_set((allowance_t){10, INT64_MAX});
    expect(&body, "{'code': 'over_limit', 'detail': '…with the span of each value…'}");
    allowance_set((allowance_t){ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX});
}

/* Some deadline affords the values' own ranges, and not yet a quote's. */
static void too_little_work_for_one_quote_is_said_plainly(void **state) {
    (void)state;
    json_t *plain = json_pack("{ss}", "detail", "…span of a quote or a trade…");
    bool was_said = false;
    for (int round = 0; round < 200 && !was_said; round++) {
        allowance_set((allowance_t){1 + round % 10, INT64_MAX});
        json_t *answer = answer_to_body(
            &spice_handler, "{\"deck\": \"century\", \"tolerance\": %d, \"quotes\": [\"YRGB\"]}",
            1 + round / 10);
        buffer_t fault = {0};
        was_said = answer_holds(answer, plain, &fault);
        buffer_free(&fault);
        json_decref(answer);
    }
    allowance_set((allowance_t){ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX});
    json_decref(plain);
    assert_true(was_said);
}

static void long_names_on_many_cards_are_not_listed(void **state) {
    (void)state;
    buffer_t body = {0};
    for (int resource = 0; resource < 8; resource++) {
        buffer_add_repeated(&body, (char)('a' + resource), 190);
        buffer_add_char(&body, ',');
    }
    buffer_add_text(&body, "VP");
    for (int card = 0; card < 90000; card++)
        buffer_add_text(&body, card % 2 ? "\n1,2,3,4,5,6,7,8,9" : "\n7,1,5,2,2,9,3,4,6");
    expect(&body, "{'code': 'over_limit', 'pointer': '/per_card', 'limit': 150000000}");
}

/* One fine fraction lengthens every cell of its column. */
static void too_many_long_cells_are_refused(void **state) {
    (void)state;
    buffer_t body = {0};
    buffer_add_text(&body, "{\"table\": \"a,b,c,d,e,f,g,VP\\n");
    add_items(&body, "1/99999999999999999989", 8);
    for (int card = 0; card <= LIMIT_SPICE_LONG_CELLS / 8; card++)
        buffer_add_text(&body, card % 2 ? "\\n1,2,3,4,5,6,7,8" : "\\n7,1,5,2,2,9,3,4");
    buffer_add_text(&body, "\", \"columns\": {\"resources\": [\"a\", \"b\", \"c\", \"d\", \"e\", "
                           "\"f\", \"g\"]}}");
    expect(&body, "{'code': 'over_limit', 'limit': 700000}");
}

int main(void) {
    handler_setup();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quotes_and_trades_stop_at_their_limit),
        cmocka_unit_test(open_values_lower_the_limit_on_quotes),
        cmocka_unit_test(open_values_past_the_allowance_are_refused),
        cmocka_unit_test(too_little_work_for_one_quote_is_said_plainly),
        cmocka_unit_test(long_names_on_many_cards_are_not_listed),
        cmocka_unit_test(too_many_long_cells_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
