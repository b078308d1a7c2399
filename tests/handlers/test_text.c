/* Users' text on its way in and out: encodings, JSON strings, and the three renderers. */
#include "handlers/answer/dump.h"
#include "handlers/answer/report.h"
#include "handlers/request/body.h"
#include "tests/support/answers.h"
#include "tests/support/testing.h"

static void assert_written(buffer_t *out, const char *expected) {
    assert_string_equal(buffer_text(out), expected);
    buffer_free(out);
}

static void json_strings_stay_strings(void **state) {
    (void)state;
    buffer_t out = {0};
    const int64_t least[] = {INT64_MIN, 0};
    static const char odd[] = "黄\n\x7F\xC2\x9B\xFF\0";
    dump_json(&out,
              json_pack("{sss[soo]}", "a\"b", "[\\{", "c", "\"\\u0000",
                        dump_string(odd, sizeof odd - 1), dump_later(dump_integers, least, 2)));
    assert_written(
        &out, "{\"a\\\"b\":\"[\\\\{\",\"c\":[\"\\\"\\\\u0000\",\"黄\\n\\u007f\\u009b\uFFFD\uFFFD\","
              "[-9223372036854775808,0]]}");
}

/* A table with a row for each text, and a number beside it. */
static void assert_rendered(const renderer_t *renderer, const char *const *texts,
                            const char *expected) {
    buffer_t out = {0};
    report_t report = {renderer, &out, .part = "rows"};
    report_table(&report, "rows");
    report_columns(&report, "lr", "a name", "n", NULL);
    for (slong i = 0; texts[i]; i++) {
        report_row(&report);
        report_text(&report, texts[i]);
        if (i != 1)
            report_number(&report, &(fmpq){-2 * i - 1, 4}, NUMBER_FRACTION);
    }
    report_finish(&report);
    assert_written(&out, expected);
}

static void text_aligns_by_width_on_screen(void **state) {
    (void)state;
    assert_rendered(&text_renderer, (const char *[]){"黄黄", "e\u0301", "\t\x1B", NULL},
                    "a name           n\n"
                    "黄黄          -1/4\n"
                    "e\u0301\n"
                    "\\u0009\\u001b  -5/4\n");
}

static void no_text_in_csv_is_a_formula(void **state) {
    (void)state;
    assert_rendered(
        &csv_renderer,
        (const char *[]){"=1+1", "é", "@a", " -A1", "-3.5", "+1,\"2\"", "＝1", "a;=1", "\tb\x1B",
                         NULL},
        "\uFEFFa_name,n\r\n'=1+1,-0.25\r\né,\r\n'@a,-1.25\r\n' -A1,-1.75\r\n-3.5,-2.25\r\n"
        "\"'+1,\"\"2\"\"\",-2.75\r\n'＝1,-3.25\r\n\"a;=1\",-3.75\r\n\"'\tb\\u001b\",-4.25\r\n");
}

static void no_text_in_markdown_is_markup(void **state) {
    (void)state;
    assert_rendered(&markdown_renderer,
                    (const char *[]){"a|<b>", "[a](b) _c_d", "http://www.a", NULL},
                    "| a name         |    n |\n"
                    "| -------------- | ---: |\n"
                    "| a\\|&lt;b&gt;   | -1/4 |\n"
                    "| \\[a\\](b) \\_c_d |      |\n"
                    "| http\\://www\\.a | -5/4 |\n");
    buffer_t out = {0};
    report_t report = {&markdown_renderer, .out = &out};
    report_title(&report, "#1");
    report_line(&report, "    1. *a*");
    report_line(&report, "- b\n# c");
    report_display(&report, "<d>");
    report_finish(&report);
    assert_written(&out, "## \\#1\n\n1\\. \\*a\\*  \n\\- b\\\\u000a\\# c\n\n    <d>\n");
}

static void a_long_fraction_stands_in_full_under_its_table(void **state) {
    (void)state;
    fmpq_t number;
    fmpq_init(number);
    fmpq_set_si(number, 9, 10);
    fmpq_pow_si(number, number, 50);
    buffer_t out = {0};
    report_t report = {&text_renderer, .out = &out};
    report_facts(&report);
    report_fact(&report, "chance");
    report_number(&report, number, NUMBER_BOTH);
    report_finish(&report);
    assert_written(&out, "chance  0.00515378 [1]\n\n"
                         "  [1] 515377520732011331036461129765621272702107522001/"
                         "10000000000000000000000000000000000000000\n"
                         "      0000000000\n");
    fmpq_clear(number);
}

static void a_long_quotation_is_cut_between_characters(void **state) {
    (void)state;
    assert_string_equal(quoted("黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄").text,
                        "\"黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄黄…\"");
    assert_string_equal(grouped(-123456).text, "-123,456");
}

static void json_may_come_in_utf16(void **state) {
    (void)state;
    static const char little[] = "\xFF\xFE[\0\"\0\x68\x88\"\0]\0",
                      big[] = "\xFE\xFF\0[\0\"\x88\x68\0\"\0]";
    problem_t problem = {0};
    for (int i = 0; i < 2; i++) {
        json_t *parsed = body_parse(i ? big : little, sizeof little - 1, &problem);
        assert_answer_holds(parsed, "['表']");
        json_decref(parsed);
    }
    assert_null(body_parse(little, sizeof little - 2, &problem));
    assert_int_equal(problem.code, PROBLEM_MALFORMED);
    problem_free(&problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_strings_stay_strings),
        cmocka_unit_test(text_aligns_by_width_on_screen),
        cmocka_unit_test(no_text_in_csv_is_a_formula),
        cmocka_unit_test(no_text_in_markdown_is_markup),
        cmocka_unit_test(a_long_fraction_stands_in_full_under_its_table),

        cmocka_unit_test(a_long_quotation_is_cut_between_characters),
        cmocka_unit_test(json_may_come_in_utf16),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
