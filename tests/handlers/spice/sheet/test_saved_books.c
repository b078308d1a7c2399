/* Workbooks from other people's writers, and random decks saved in every format, which must all
 * give one answer. saved_books.py writes the files and says what to expect. */
#include <stdio.h>
#include <unistd.h>

#include "handlers/spice/handle.h"
#include "tests/support/answers.h"
#include "tests/support/files.h"
#include "tests/support/testing.h"

/* Leaves what does not depend on the format. JSON has no header to count among its lines. */
static json_t *without_reading(json_t *answer) {
    json_t *cards = json_object_get(answer, "cards");
    for (size_t i = 0; i < json_array_size(cards); i++)
        json_object_del(json_array_get(cards, i), "line");
    json_object_del(answer, "read");
    json_object_del(answer, "warnings");
    return answer;
}

static void check_case(json_t *saved) {
    json_t *files = json_object_get(saved, "files"), *first = NULL;
    assert_true(json_array_size(files) >= 2);
    for (size_t i = 0; i < json_array_size(files); i++) {
        const char *path = json_string_value(json_array_get(files, i));
        buffer_t body = file_read(path), fault = {0};
        unlink(path);
        const char *query = json_string_value(json_object_get(saved, "query"));
        json_t *answer =
            answer_to(&spice_handler, &(request_t){body.data, body.size, query, "", FORMAT_JSON});
        if (!answer_holds(answer, json_object_get(saved, "expect"), &fault))
            fail_msg("%s: %s in %.600s", path, buffer_text(&fault), json_dumps(answer, 0));
        first = first ? first : json_incref(answer);
        if (json_is_true(json_object_get(saved, "alike")) &&
            !json_equal(without_reading(answer), without_reading(first)))
            fail_msg("%s gave %s, not %s", path, json_dumps(answer, 0), json_dumps(first, 0));
        json_decref(answer);
        buffer_free(&body);
        buffer_free(&fault);
    }
    json_decref(first);
}

static void every_writers_file_gives_the_answer(void **state) {
    (void)state;
    char folder[] = "/tmp/puzzled-books-XXXXXX";
    assert_non_null(mkdtemp(folder));
    buffer_t command = {0};
    buffer_printf(&command, "/usr/bin/python3 -B tests/handlers/spice/sheet/saved_books.py %s %d",
                  folder, test_rounds(12));
    FILE *cases = popen(buffer_text(&command), "re"); // NOLINT(cert-env33-c): the command is ours
    assert_non_null(cases);
    int count = 0;
    for (json_t *saved; (saved = json_loadf(cases, JSON_DISABLE_EOF_CHECK, NULL)); count++) {
        check_case(saved);
        json_decref(saved);
    }
    assert_int_equal(pclose(cases), 0);
    assert_true(count > test_rounds(12));
    assert_int_equal(rmdir(folder), 0);
    buffer_free(&command);
}

int main(void) {
    handler_setup();
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_writers_file_gives_the_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
