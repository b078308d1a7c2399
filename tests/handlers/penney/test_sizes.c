/* Requests too long to write out as fixtures. */
#include <unistr.h>

#include "handlers/penney/handle.h"
#include "solvers/penney/limits.h"
#include "tests/support/answers.h"
#include "tests/support/testing.h"

static void check(buffer_t *body, const char *expected) {
    json_t *answer = answer_to_body(&penney_race_handler, "%s", buffer_text(body));
    assert_answer_holds(answer, expected);
    json_decref(answer);
    buffer_free(body);
}

/* Patterns of one length: a run of tails, longer in each, and then heads. */
static buffer_t staircase(size_t players, size_t length) {
    buffer_t body = {0};
    buffer_add_text(&body, "{\"patterns\": [");
    for (size_t player = 0; player < players; player++) {
        buffer_add_text(&body, player ? ", \"" : "\"");
        buffer_add_repeated(&body, 'T', player);
        buffer_add_repeated(&body, 'H', length - player);
        buffer_add_char(&body, '"');
    }
    buffer_add_text(&body, "]}");
    return body;
}

/* The pattern is the first face, twice, and then the 256th. */
static buffer_t on_a_die(uint32_t faces, const char *more) {
    buffer_t body = {0};
    buffer_printf(
        &body, "{\"patterns\": [\"一一仿\"], %s\"game\": {\"kind\": \"die\", \"faces\": \"", more);
    for (uint32_t face = 0; face < faces; face++)
        body.size += (size_t)u8_uctomb((uint8_t *)buffer_room(&body, 3), 0x4E00 + face, 3);
    buffer_add_text(&body, "\"}}");
    return body;
}

static void the_longest_pattern_is_answered(void **state) {
    (void)state;
    buffer_t body = staircase(1, LIMIT_PENNEY_LENGTH);
    check(&body, "{'best_reply': {'pattern': '…THHHH…', 'equally_good': []}, 'odds': '…1:…',"
                 " 'duration': {'mean': {'value': null}}}");
}

static void longer_and_more_patterns_are_refused(void **state) {
    (void)state;
    buffer_t body = staircase(1, LIMIT_PENNEY_LENGTH + 1);
    check(&body, "{'code': 'over_limit', 'pointer': '/patterns/0', 'limit': 20000}");
    body = staircase(26, LIMIT_PENNEY_LENGTH);
    check(&body, "{'code': 'over_limit', 'pointer': '/patterns', 'limit': 500000}");
    body = staircase(LIMIT_PENNEY_PLAYERS + 1, LIMIT_PENNEY_PLAYERS);
    check(&body, "{'code': 'over_limit', 'pointer': '/patterns', 'limit': 1024}");
    body = staircase(600, 600);
    check(&body, "{'code': 'over_limit', 'detail': '…fewer or shorter…'}");
}

static void a_die_may_have_256_faces(void **state) {
    (void)state;
    buffer_t body = on_a_die(256, "");
    check(&body, "{'players': {'0': {'waiting_time': '16777216'}},"
                 " 'best_reply': {'pattern': '丁一一', 'equally_good': {'0': '丂一一'}}}");
    body = on_a_die(256, "\"tosses\": 3, ");
    check(&body, "{'odds': '1:1', 'best_reply': {'pattern': '一一一',"
                 " 'equally_good': {'0': '一一丁', '99': '一一乤', '100': '<absent>'}}}");
    body = on_a_die(257, "");
    check(&body, "{'code': 'over_limit', 'pointer': '/game/faces', 'limit': 256}");
}

int main(void) {
    handler_setup();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_longest_pattern_is_answered),
        cmocka_unit_test(longer_and_more_patterns_are_refused),
        cmocka_unit_test(a_die_may_have_256_faces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
