/* Requests at the limits, which are too large to keep as fixtures. */
#include "handlers/pirates/handle.h"
#include "solvers/pirates/limits.h"
#include "tests/support/answers.h"
#include "tests/support/testing.h"

/* [first, rest, rest, ...] */
static buffer_t list_of(int count, const char *first, const char *rest) {
    buffer_t list = {0};
    buffer_printf(&list, "[%s", first);
    for (int i = 1; i < count; i++)
        buffer_printf(&list, ",%s", rest);
    buffer_add_char(&list, ']');
    return list;
}

static void check(json_t *answer, const char *expected) {
    assert_answer_holds(answer, expected);
    json_decref(answer);
}

static size_t length_of(json_t *answer, const char *key) {
    return json_array_size(json_object_get(answer, key));
}

static void a_million_pirates_are_all_listed(void **state) {
    (void)state;
    json_t *answer = answer_to_body(&pirates_handler, "{\"pirates\": 1e6, \"coins\": 1e6}");
    assert_int_equal(length_of(answer, "allocation"), LIMIT_PIRATES_RANKS);
    check(answer, "{'ranks': {'from': 1, 'to': 1000000},"
                  " 'allocation': {'0': 500001, '999998': 1, '999999': 0}}");
}

static void a_larger_crew_shows_its_first_thousand(void **state) {
    (void)state;
    json_t *answer = answer_to_body(&pirates_handler, "{\"pirates\": 1000001, \"coins\": 1e6}");
    assert_int_equal(length_of(answer, "allocation"), 1000);
    check(answer, "{'ranks': {'from': 1, 'to': 1000}, 'proposer_coins': 500000}");
}

static void a_list_of_equal_greeds_changes_nothing(void **state) {
    (void)state;
    const int pirates = LIMIT_PIRATES_CREW_ONE_BY_ONE;
    buffer_t greeds = list_of(pirates, "3", "3"), proposal = list_of(pirates, "30000", "0");
    const char *greed[] = {buffer_text(&greeds), "3"};
    json_t *answers[2];
    for (size_t i = 0; i < 2; i++) {
        answers[i] = answer_to_body(&pirates_handler,
                                    "{\"pirates\": %d, \"coins\": 30000, \"include\": [\"votes\"],"
                                    " \"proposal\": %s,"
                                    " \"rules\": {\"quorum\": \"2/3\", \"greed\": %s}}",
                                    pirates, buffer_text(&proposal), greed[i]);
        json_object_del(answers[i], "rules");
    }
    assert_int_equal(length_of(json_object_get(answers[0], "ballot"), "votes"), pirates - 1);
    assert_true(json_equal(answers[0], answers[1]));
    json_decref(answers[0]);
    json_decref(answers[1]);
    buffer_free(&greeds);
    buffer_free(&proposal);
}

static void a_proposal_cannot_add_up_by_overflowing(void **state) {
    (void)state;
    buffer_t proposal = list_of(4097, "7", "4503599627370496"); /* 7 + 2^12 × 2^52 */
    check(answer_to_body(&pirates_handler, "{\"pirates\": 4097, \"coins\": 7, \"proposal\": %s}",
                         buffer_text(&proposal)),
          "{'code': 'invalid', 'pointer': '/proposal'}");
    buffer_free(&proposal);
}

static void a_list_of_votes_may_be_as_long_as_its_limit(void **state) {
    (void)state;
    const int pirates = LIMIT_PIRATES_CREW_WITH_VOTE_LIST;
    buffer_t votes = list_of(pirates, "1", "2");
    check(answer_to_body(&pirates_handler,
                         "{\"pirates\": %d, \"coins\": 9, \"ranks\": {\"from\": 1, \"to\": 1},"
                         " \"rules\": {\"votes\": %s, \"rejected\": \"expelled\"}}",
                         pirates, buffer_text(&votes)),
          "{'deaths': 0, 'allocation': [8], 'rules': {'votes': {'499999': 2}}}");
    buffer_free(&votes);
}

/* The last proposer needs 999 votes at 999 × 10^15 + 1 each. No parser here holds that sum. */
static void a_shortfall_is_written_in_full(void **state) {
    (void)state;
    static const char body[] =
        "{\"pirates\": 1000, \"coins\": 0, \"include\": [\"crews\"],"
        " \"rules\": {\"quorum\": 1, \"bloodlust\": 1e15, \"rejected\": \"expelled\"}}";
    const request_t requests[] = {{body, sizeof body - 1, "", "", FORMAT_JSON},
                                  {body, sizeof body - 1, "part=crews", "", FORMAT_CSV}};
    const char *expected[] = {"\"shortfall\":998001000000000000999}]",
                              "\n1000,,998001000000000000999\r"};
    buffer_t text = {0};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(handler_run(&pirates_handler, &requests[i], &text).code, PROBLEM_NONE);
        assert_non_null(strstr(buffer_text(&text), expected[i]));
    }
    buffer_free(&text);
}

static const char thousand_rounds[] =
    "{\"pirates\": 1000, \"coins\": 100, \"include\": [\"rounds\"]}";

static void the_last_of_a_thousand_rounds_is_the_answer(void **state) {
    (void)state;
    json_t *answer = answer_to_body(&pirates_handler, "%s", thousand_rounds);
    assert_int_equal(length_of(answer, "rounds"), LIMIT_PIRATES_CREW_WITH_ROUNDS);
    json_t *last = json_array_get(json_object_get(answer, "rounds"), 999);
    assert_true(
        json_equal(json_object_get(last, "allocation"), json_object_get(answer, "allocation")));
    check(answer, "{'deaths': 288, 'rounds': {'0': {'crew': 1, 'allocation': [100]}}}");
}

static void each_row_of_the_triangle_ends_under_its_proposer(void **state) {
    (void)state;
    request_t request = {thousand_rounds, sizeof thousand_rounds - 1, "", "", FORMAT_TEXT};
    buffer_t text = {0};
    assert_int_equal(handler_run(&pirates_handler, &request, &text).code, PROBLEM_NONE);
    const char *heading = strstr(buffer_text(&text), "crew  ");
    assert_non_null(heading);
    const char *row = heading;
    char *rank_end = strchr(heading, ' ');
    for (long crew = 1; crew <= 1000; crew++) {
        row += strcspn(row, "\n") + 1;
        assert_int_equal(strtol(row, NULL, 10), crew);
        assert_int_equal(strtol(rank_end, &rank_end, 10), 1001 - crew);
        assert_int_equal(strcspn(row, "\n"), rank_end - heading);
    }
    buffer_free(&text);
}

int main(void) {
    handler_setup();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_pirates_are_all_listed),
        cmocka_unit_test(a_larger_crew_shows_its_first_thousand),
        cmocka_unit_test(a_list_of_equal_greeds_changes_nothing),
        cmocka_unit_test(a_proposal_cannot_add_up_by_overflowing),
        cmocka_unit_test(a_list_of_votes_may_be_as_long_as_its_limit),
        cmocka_unit_test(a_shortfall_is_written_in_full),
        cmocka_unit_test(the_last_of_a_thousand_rounds_is_the_answer),
        cmocka_unit_test(each_row_of_the_triangle_ends_under_its_proposer),
    };
    return cmocka_run_group_tests_name("pirates: sizes", tests, NULL, NULL);
}
