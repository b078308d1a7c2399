/* Each limit on a question is refused with fixes that give an answer. */
#include "tests/support/testing.h"

#include "base/allowance.h"
#include "base/random.h"
#include "handlers/spice/handle.h"
#include "tests/support/answers.h"

static const allowance_t usual = {ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX};

/* A request with these options, in which ' stands for ". Each resource's name starts with `stem`.
 */
static json_t *request_for(int cards, int resources, const char *stem, const char *options) {
    buffer_t text = {0};
    for (const char *at = options; *at; at++)
        buffer_add_char(&text, *at == '\'' ? '"' : *at);
    json_t *request = json_loads(buffer_text(&text), 0, NULL);
    assert_non_null(request);
    text.size = 0;
    for (int resource = 0; resource < resources; resource++)
        buffer_printf(&text, "%s%c,", stem, 'a' + resource);
    buffer_add_text(&text, "VP");
    random_t random = {1};
    for (int card = 0; card < cards; card++)
        for (int cell = 0; cell <= resources; cell++)
            buffer_printf(&text, "%c%d", cell ? ',' : '\n', (int)random_between(&random, 1, 9));
    json_object_set_new(request, "table", json_string(buffer_text(&text)));
    buffer_free(&text);
    return request;
}

static json_t *ask(const json_t *request) {
    char *body = json_dumps(request, JSON_COMPACT);
    json_t *answer = answer_to_body(&spice_handler, "%s", body);
    free(body);
    return answer;
}

/* Releases the request. */
static void expect_way_out(json_t *request, allowance_t allowance, const char *refusal) {
    allowance_set(allowance);
    json_t *problem = ask(request), *fixes = json_object_get(problem, "fixes"), *fix;
    assert_answer_holds(problem, "{'code': 'over_limit', 'fixes': {'0': {}}}");
    assert_answer_holds(problem, refusal);
    size_t index;
    json_array_foreach (fixes, index, fix) {
        json_t *fixed = json_deep_copy(request);
        json_object_update_recursive(fixed, json_object_get(fix, "set"));
        json_t *answer = ask(fixed);
        assert_answer_holds(answer, "{'total_error': {}}");
        assert_true((int64_t)json_dumpb(answer, NULL, 0, JSON_COMPACT | JSON_REAL_PRECISION(15)) <=
                    allowance.answer_bytes);
        json_decref(answer);
        json_decref(fixed);
    }
    json_decref(problem);
    json_decref(request);
    allowance_set(usual);
}

static void steps_and_tolerances_have_their_sizes(void **state) {
    (void)state;
    expect_way_out(request_for(501, 2, "ore", "{'step': 1}"), usual,
                   "{'pointer': '/step', 'limit': 500}");
    expect_way_out(request_for(10001, 1, "ore", "{'tolerance': 'auto', 'per_card': false}"), usual,
                   "{'pointer': '/tolerance', 'limit': 10000}");
}

static void searches_follow_the_deadline(void **state) {
    (void)state;
    const allowance_t brief = {50, INT64_MAX};
    expect_way_out(request_for(1000, 12, "ore", "{'discover': true, 'per_card': false}"), brief,
                   "{'pointer': '/discover'}");
    expect_way_out(request_for(600, 12, "ore", "{'repairs': true}"), brief,
                   "{'pointer': '/repairs', 'limit': 500}");
    expect_way_out(request_for(20, 12, "ore", "{'design': {'points': 5}}"), brief,
                   "{'pointer': '/design/max_units', 'limit': 5000}");
}

/* Columns that are alike to 12 digits make each fit many times slower than its size foretells. */
static void discover_pays_for_what_its_fits_take(void **state) {
    (void)state;
    allowance_set((allowance_t){300, INT64_MAX});
    for (int is_huge = 0; is_huge < 2; is_huge++) {
        buffer_t table = {0};
        random_t random = {1};
        buffer_add_text(&table, "wood,clay,ore,wool,salt,silk,iron,gold,VP");
        for (int card = 0; card < 1500; card++) {
            int64_t points = random_between(&random, -2, 2);
            buffer_add_char(&table, '\n');
            for (int value = 1; value <= 8; value++) {
                int64_t count = is_huge * 1000000000000 + random_between(&random, 0, 5);
                buffer_add_integer(&table, count);
                buffer_add_char(&table, ',');
                points += value * count;
            }
            buffer_add_integer(&table, points);
        }
        json_t *request = json_pack("{sssbsb}", "table", buffer_text(&table), "discover", true,
                                    "per_card", false);
        json_t *answer = ask(request);
        assert_answer_holds(answer, "{'discovered': []}");
        char *warnings = json_dumps(json_object_get(answer, "warnings"), 0);
        assert_int_equal(strstr(warnings, "discovery_cut_short") != NULL, is_huge);
        free(warnings);
        json_decref(answer);
        json_decref(request);
        buffer_free(&table);
    }
    allowance_set(usual);
}

/* Unescaped, the same names would fit. */
static void the_list_of_cards_counts_escapes_against_the_buffers(void **state) {
    (void)state;
    const allowance_t small = {ALLOWANCE_DEFAULT_DEADLINE_MS, 600000};
    char stem[101] = "";
    memset(stem, 'o', 100);
    allowance_set(small);
    json_t *plain = request_for(1000, 2, stem, "{}"), *answer = ask(plain);
    assert_answer_holds(answer, "{'cards': {'999': {}}}");
    json_decref(answer);
    json_decref(plain);
    memset(stem + 1, '\\', 99);
    expect_way_out(request_for(1000, 2, stem, "{'repairs': true}"), small,
                   "{'pointer': '/per_card', 'limit': 600000}");
    memset(stem + 1, '&', 99);
    expect_way_out(request_for(1000, 2, stem, "{}"), small, "{'pointer': '/per_card'}");
}

static void too_many_open_quotes_are_cut_to_a_list_that_works(void **state) {
    (void)state;
    json_t *request = request_for(6, 12, "ore", "{'quotes': [], 'trades': []}");
    for (int i = 0; i < 3000; i++) {
        json_array_append_new(json_object_get(request, "quotes"),
                              json_pack("{sisi}", "orea", 1 + i, "oreb", 7));
        json_array_append_new(json_object_get(request, "trades"),
                              json_pack("{s{si}}", "get", "orec", 1 + i));
    }
    expect_way_out(request, (allowance_t){100, INT64_MAX}, "{'pointer': '/quotes'}");
}

int main(void) {
    handler_setup();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_and_tolerances_have_their_sizes),
        cmocka_unit_test(searches_follow_the_deadline),
        cmocka_unit_test(discover_pays_for_what_its_fits_take),
        cmocka_unit_test(the_list_of_cards_counts_escapes_against_the_buffers),
        cmocka_unit_test(too_many_open_quotes_are_cut_to_a_list_that_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
