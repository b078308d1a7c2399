/* The binary as a command that answers one question. */
#include "tests/http/instance.h"

#define CARDS "examples/century-point-cards.tsv"

/* The shell reads `words`. An answer must be on standard output, and a problem on standard error.
 */
static void assert_asks(const char *words, int code, const char *part) {
    buffer_t command = {0}, output = {0};
    buffer_printf(&command, "%s %s", words, code ? ">/dev/null" : "2>/dev/null");
    int status = instance_run("", buffer_text(&command), &output);
    if (status != code || !strstr(buffer_text(&output), part))
        fail_msg("Expected %d and %s from %s, but got %d and: %s", code, part, words, status,
                 buffer_text(&output));
    buffer_free(&command);
    buffer_free(&output);
}

static void a_question_is_answered_as_text_unless_a_format_is_named(void **state) {
    (void)state;
    assert_asks("penney patterns=HHT,THH", 0, "The first pattern to appear wins.");
    assert_asks("pirates pirates=5 coins=100 format=json", 0, QUICK_ANSWER);
    assert_asks("/pirates/ pirates=3 format=csv coins=10", 0, "rank,coins\r\n1,9\r\n");
    assert_asks("spice " CARDS " format=json", 0, "\"total_error\":{\"exact\":\"17\"");
    assert_asks("spice tests/deploy/cards.xlsx format=json", 0, "\"clay\":{\"exact\":\"5/2\"");
    assert_asks("spice format=json bonuses=variety - <" CARDS, 0,
                "\"total_error\":{\"exact\":\"0\"");
}

static void a_value_is_taken_as_it_is_typed(void **state) {
    (void)state;
    assert_asks("penney patterns=H,T game.kind=coin game.heads=60% format=json", 0, "\"3/5\"");
    assert_asks("spice deck=century 'quotes=3 B + 1 Y' format=json", 0,
                "\"fair_points\":{\"exact\":\"13\"");
    assert_asks("spice 'deck=a+b&c=%41/d'", 1, "\"a+b&c=%41/d\"");
}

static void the_examples_in_the_help_work(void **state) {
    (void)state;
    buffer_t help = {0};
    assert_int_equal(instance_run("", "--help", &help), 0);
    int count = 0;
    char words[100];
    for (const char *at = buffer_text(&help); (at = strstr(at + 1, "\n  puzzled ")); count++) {
        assert_int_equal(sscanf(at, " puzzled %99[^\n]", words), 1);
        if (!strstr(words, ".xlsx"))
            assert_asks(words, 0, "\n");
    }
    assert_true(count >= 3);
    buffer_free(&help);
}

static void a_problem_is_the_one_that_the_service_gives(void **state) {
    (void)state;
    assert_asks("pirates", 1, "(400 malformed)");
    assert_asks("pirates pirates=5 coin=100", 1, "(422 invalid)");
    assert_asks("pirates pirates=0 coins=1 format=json", 1, "\"pointer\":\"/pirates\"");
    assert_asks("spice ./no=such.csv", 1, "\"./no=such.csv\" cannot be read: No such file");
    assert_asks("spice quotes=3 Y R", 1, "Only one file can be sent");
    assert_asks("spice examples", 1, "cannot be read: Is a directory");
}

static void the_limits_are_those_of_the_service(void **state) {
    (void)state;
    assert_asks("--max-body 1K spice openapi.yaml format=json", 1, "\"limit\":1024");
    assert_asks("spice - </dev/zero", 1, "(413 too_large)");
    assert_asks("penney patterns=HHT,THH simulate.games=20000000 --deadline 1", 1, "over_limit");
#ifndef __SANITIZE_ADDRESS__ /* which has no cap */
    assert_asks("--memory 16M pirates pirates=1e6 coins=1e15 rules.quorum=0.99", 1,
                "(422 out_of_memory)");
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_question_is_answered_as_text_unless_a_format_is_named),
        cmocka_unit_test(a_value_is_taken_as_it_is_typed),
        cmocka_unit_test(the_examples_in_the_help_work),
        cmocka_unit_test(a_problem_is_the_one_that_the_service_gives),
        cmocka_unit_test(the_limits_are_those_of_the_service),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
