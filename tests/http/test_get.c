/* Questions in a URL, against the real binary: tags, caching, formats and length. */
#include <signal.h>

#include "base/count.h"
#include "base/limits.h"
#include "handlers/answer/problem.h"
#include "tests/http/instance.h"

#define QUESTION "/pirates?pirates=5&coins=100"
#define CACHED "Cache-Control: max-age=600"
#define NOT_CACHED "Cache-Control: no-store"

/* `headers` is lines, each with its end. */
static reply_t ask(int port, const char *method, const char *target, const char *headers) {
    int socket = client_connect(port);
    client_send(socket, "%s %s HTTP/1.1\r\nHost: test\r\nConnection: close\r\n%s\r\n", method,
                target, headers);
    return client_finish(socket);
}

static phrase_t tag_of(reply_t response) {
    phrase_t tag;
    const char *line = strstr(response.head, "\r\nETag: ");
    assert_non_null(line);
    assert_int_equal(sscanf(line, " ETag: %99s", tag.text), 1);
    return tag;
}

/* Each %s in `list` is the tag. */
static reply_t ask_unless(int port, const char *method, const char *target, const char *list,
                          const char *tag) {
    char value[200], line[256];
    snprintf(value, sizeof value, list, tag);
    snprintf(line, sizeof line, "If-None-Match: %s\r\n", value);
    return ask(port, method, target, line);
}

static void assert_not_cached(reply_t response, int status) {
    assert_int_equal(response.status, status);
    assert_header(response, NOT_CACHED);
    assert_null(strstr(response.head, "ETag"));
}

static void get_and_head_agree(void **state) {
    (void)state;
    int port = instance_start("").port;
    reply_t get = client_get(port, QUESTION), head = ask(port, "HEAD", QUESTION, "");
    assert_answer(get, 200, QUICK_ANSWER);
    assert_header(get, CACHED);
    assert_header(get, "Vary: Accept");
    char length[40];
    snprintf(length, sizeof length, "Content-Length: %zu", get.body_size);
    assert_header(head, length);
    assert_int_equal(head.body_size, 0);
    assert_string_equal(tag_of(get).text, tag_of(head).text);
    assert_answer(client_get(port, "/pirates/?pirates=5&coins=100"), 200, QUICK_ANSWER);
}

static void a_listed_tag_gets_304_without_a_solve(void **state) {
    (void)state;
    int port = instance_start("--workers 1").port;
    phrase_t tag = tag_of(client_get(port, QUESTION));
    assert_answer(ask_unless(port, "GET", QUESTION, "\"other\", W/\"*\"", ""), 200, QUICK_ANSWER);
    assert_int_equal(ask_unless(port, "GET", QUESTION, "*", "").status, 304);
    assert_answer(ask_unless(port, "POST", QUESTION, "%s", tag.text), 200, QUICK_ANSWER);

    pid_t workers[2];
    assert_int_equal(instance_workers(workers, 2), 2);
    kill(workers[0], SIGSTOP);
    kill(workers[1], SIGSTOP);
    static const char *const lists[] = {"%s", "W/%s", "\"a,b\", W/%s , \"c\"",
                                        "%s\r\nIf-None-Match: \"c\""};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        reply_t response = ask_unless(port, i % 2 ? "HEAD" : "GET", QUESTION, lists[i], tag.text);
        assert_int_equal(response.status, 304);
        assert_string_equal(tag_of(response).text, tag.text);
        assert_header(response, CACHED);
        assert_header(response, "Vary: Accept");
        assert_null(strstr(response.head, "Content-Length"));
    }

    int socket = client_connect(port);
    client_send(socket, "GET " QUESTION " HTTP/1.1\r\nHost: test\r\nIf-None-Match: %s\r\n\r\n",
                tag.text);
    assert_int_equal(client_read(socket).status, 304);
    assert_int_equal(client_drain(socket), 0);
}

static phrase_t tag_with(void **state, const char *flags, const char *target, const char *headers) {
    phrase_t tag = tag_of(ask(instance_start(flags).port, "GET", target, headers));
    assert_int_equal(instance_teardown(state), 0);
    return tag;
}

static void the_tag_follows_what_changes_the_answer(void **state) {
    phrase_t tag = tag_with(state, "--workers 1", QUESTION, "");
    assert_string_equal(tag.text,
                        tag_with(state, "--workers 2 --queue 3", QUESTION, "Accept: */*\r\n").text);
    assert_string_not_equal(tag.text, tag_with(state, "--workers 1", QUESTION "1", "").text);
    assert_string_not_equal(tag.text,
                            tag_with(state, "--workers 1", QUESTION, "Accept: text/csv\r\n").text);
    assert_string_not_equal(tag.text,
                            tag_with(state, "--workers 1 --deadline 20", QUESTION, "").text);
    assert_string_not_equal(tag.text,
                            tag_with(state, "--workers 1 --buffers 33M", QUESTION, "").text);
}

static void errors_bodies_and_states_are_never_cached(void **state) {
    (void)state;
    int port = instance_start("").port;
    assert_not_cached(client_get(port, "/pirates?pirates=0&coins=1"), 422);
    assert_not_cached(ask_unless(port, "GET", "/pirates?pirates=0&coins=1", "*", ""), 422);
    assert_not_cached(client_get(port, "/chess"), 404);
    assert_not_cached(client_get(port, "/readyz"), 200);
    assert_not_cached(client_post(port, "/pirates", QUICK_REQUEST), 200);
    assert_not_cached(ask(port, "GET", "/pirates?pirates=5", "Content-Length: 11\r\n\r\ncoins=100"),
                      200);
}

static void the_format_follows_the_query_and_then_every_accept_line(void **state) {
    (void)state;
    int port = instance_start("").port;
    const char *csv = "Content-Type: text/csv; charset=utf-8";
    const char *markdown = "Content-Type: text/markdown; charset=utf-8";
    assert_header(
        ask(port, "GET", QUESTION, "Accept: text/csv\r\nAccept: application/json;q=0.5\r\n"), csv);
    assert_header(ask(port, "GET", QUESTION, "Accept: text/markdown\r\n"), markdown);
    assert_header(ask(port, "GET", QUESTION "&format=csv", "Accept: text/markdown\r\n"), csv);
    assert_header(client_get(port, "/chess?format=markdown"), markdown);
    assert_problem(client_get(port, "/chess?reformat=text"), 404, "not_found");

    assert_header(client_get(port, QUESTION "&format=csv"),
                  "Content-Disposition: attachment; filename=\"pirates.csv\"");
    assert_header(client_get(port, "/penney/table/?length=3&part=replies&format=csv"),
                  "Content-Disposition: attachment; filename=\"penney-table-replies.csv\"");
    reply_t refused = client_get(port, "/pirates?pirates=0&format=csv");
    assert_problem(refused, 422, "invalid");
    assert_null(strstr(refused.head, "Content-Disposition"));
}

/* With empty pairs up to this size, which the HTTP library would have to list one by one. */
static reply_t ask_padded(int port, const char *method, size_t query_size) {
    buffer_t target = {0};
    buffer_add_text(&target, QUESTION);
    buffer_add_repeated(&target, '&', query_size + strlen("/pirates?") - target.size);
    reply_t response = ask(port, method, buffer_text(&target), "");
    buffer_free(&target);
    return response;
}

static void a_query_that_is_too_long_is_told_to_use_post(void **state) {
    (void)state;
    int port = instance_start("").port, bystander = client_connect(port);
    /* It has sent more than a line's worth, in requests that have had their answers. */
    for (int i = 0; i < 2; i++) {
        client_send(
            bystander,
            "POST /pirates HTTP/1.1\r\nHost: %20000s\r\nContent-Length: 40000\r\n\r\n%40000s",
            "test", QUICK_REQUEST);
        assert_answer(client_read(bystander), 200, QUICK_ANSWER);
    }
    assert_answer(ask_padded(port, "GET", LIMIT_QUERY_BYTES), 200, QUICK_ANSWER);
    assert_answer(ask_padded(port, "POST", 30000), 200, QUICK_ANSWER);
    const size_t sizes[] = {LIMIT_QUERY_BYTES + 1, 30000, LIMIT_HEAD_BYTES, 50000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        reply_t response = ask_padded(port, "GET", sizes[i]);
        assert_problem(response, 414, "query_too_long");
        assert_answer(response, 414, "Use POST");
    }
    client_send(bystander, "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n");
    assert_answer(client_finish(bystander), 200, "alive");
}

static void every_type_of_problem_resolves(void **state) {
    (void)state;
    int port = instance_start("").port;
    for (problem_code_t code = PROBLEM_NONE + 1; code < PROBLEM_CODE_COUNT; code++) {
        char path[64];
        snprintf(path, sizeof path, "/problems/%s", problem_name(code));
        reply_t response = client_get(port, path);
        assert_answer(response, 200, problem_title(code));
        assert_answer(response, 200, "\"description\":\"");
    }
    assert_answer(client_get(port, "/problems/rate_limited?format=text"), 200,
                  "(429 rate_limited)");
    assert_problem(client_get(port, "/problems/"), 404, "not_found");
    assert_problem(client_get(port, "/problems/boredom"), 404, "not_found");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        instance_test(get_and_head_agree),
        instance_test(a_listed_tag_gets_304_without_a_solve),
        instance_test(the_tag_follows_what_changes_the_answer),
        instance_test(errors_bodies_and_states_are_never_cached),
        instance_test(the_format_follows_the_query_and_then_every_accept_line),
        instance_test(a_query_that_is_too_long_is_told_to_use_post),
        instance_test(every_type_of_problem_resolves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
