/* Reading Accept, Origin and X-Forwarded-For. */
#include "server/config/address.h"
#include "server/config/cors.h"
#include "server/http/accept.h"
#include "tests/support/testing.h"

static void text_must_beat_json(void **state) {
    (void)state;
    assert_int_equal(accept_format("text/plain"), FORMAT_TEXT);
    assert_int_equal(accept_format("Text/Plain; charset=utf-8"), FORMAT_TEXT);
    assert_int_equal(accept_format("text/*"), FORMAT_TEXT);
    assert_int_equal(accept_format("application/json;q=0.5, text/plain;format=x;q=0.6"),
                     FORMAT_TEXT);
    assert_int_equal(accept_format("*/*, application/json; q=0"), FORMAT_TEXT);
    assert_int_equal(accept_format(""), FORMAT_JSON);
    assert_int_equal(accept_format("text/plain, */*"), FORMAT_JSON);
    assert_int_equal(accept_format("text/html,application/xml;q=0.9,*/*;q=0.8"), FORMAT_JSON);
    assert_int_equal(accept_format("text/*, text/plain;q=0"), FORMAT_CSV);
    assert_int_equal(accept_format("text/csv;q=0.5, text/markdown"), FORMAT_MARKDOWN);
    assert_int_equal(accept_format("text/plainer, ;;,"), FORMAT_JSON);
}

static void origins_match_whole(void **state) {
    (void)state;
    const char *list = "https://a.example, http://[::1]:3000";
    assert_true(cors_is_origin_list(list));
    assert_string_equal(cors_allowed_origin(list, "http://[::1]:3000"), "http://[::1]:3000");
    assert_null(cors_allowed_origin(list, "https://a.exampl"));
    assert_null(cors_allowed_origin(list, "http://a.example"));
    assert_null(cors_allowed_origin("*", NULL));
    assert_string_equal(cors_allowed_origin("*", "null"), "*");
}

static void assert_client(const char *peer, const char *forwarded_for, const char *expected) {
    networks_t trusted, parsed_peer;
    assert_true(address_parse_networks(&trusted, "192.0.2.128/25, 2001:db8::/32,::1"));
    assert_true(address_parse_networks(&parsed_peer, peer));
    address_t client = address_of_client(parsed_peer.ranges[0].base, forwarded_for, &trusted);
    char text[INET6_ADDRSTRLEN];
    address_format(&client, text);
    assert_string_equal(text, expected);
}

static void the_client_is_the_first_hop_that_is_not_trusted(void **state) {
    (void)state;
    assert_client("192.0.2.127", "203.0.113.9", "192.0.2.127");
    assert_client("192.0.2.128", "203.0.113.9", "203.0.113.9");
    assert_client("::ffff:192.0.2.200", "203.0.113.9", "203.0.113.9");
    assert_client("::1", "198.51.100.1, 203.0.113.9 , 2001:db8::7", "203.0.113.9");
    assert_client("::1", "203.0.113.9, \"nonsense\"", "::1");
    assert_client("::1", "", "::1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_must_beat_json),
        cmocka_unit_test(origins_match_whole),
        cmocka_unit_test(the_client_is_the_first_hop_that_is_not_trusted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
