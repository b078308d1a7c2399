/* Users' text on its way in and out: encodings, JSON strings and aligned tables. */
#include "handlers/body.h"
#include "handlers/text.h"
#include "handlers/writer.h"
#include "tests/support/answers.h"
#include "tests/support/testing.h"

static void assert_written(buffer_t *out, const char *expected) {
    assert_string_equal(buffer_text(out), expected);
    buffer_free(out);
}

static void json_strings_stay_strings(void **state) {
    (void)state;
    buffer_t out = {0};
    write_object(&out, NULL);
    write_string(&out, "a\"b", "[\\{");
    write_list(&out, "c");
    write_string(&out, NULL, "黄\n\x7F\xC2\x9B\xFF");
    write_integer(&out, NULL, INT64_MIN);
    write_list_end(&out);
    write_object_end(&out);
    assert_written(&out, "{\"a\\\"b\":\"[\\\\{\",\"c\":[\"黄\\u000a\\u007f\\u009b\\ufffd\","
                         "-9223372036854775808]}");
}

static void tables_align_by_width_on_screen(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"黄黄", "1", "x"}, {"e\u0301", "100", ""}, {"\t", "", "z"}};
    text_table_t table = {.alignment = "lrl"};
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++)
            text_cell(&table, "%s", rows[row][column]);
        text_row_end(&table);
    }
    buffer_t out = {0};
    text_table_finish(&table, &out);
    assert_written(&out, "黄黄      1  x\n"
                         "e\u0301       100\n"
                         "\\u0009       z\n");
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
        cmocka_unit_test(tables_align_by_width_on_screen),
        cmocka_unit_test(a_long_quotation_is_cut_between_characters),
        cmocka_unit_test(json_may_come_in_utf16),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
