/* Routing, negotiation and headers, against the real binary. */
#include <sys/socket.h>

#include "tests/http/instance.h"

static reply_t post_with(int port, const char *header, const char *body) {
    int socket = client_connect(port);
    client_send(socket,
                "POST /pirates HTTP/1.1\r\nHost: test\r\n%s\r\nContent-Length: %zu\r\n\r\n%s",
                header, strlen(body), body);
    return client_finish(socket);
}

static void each_puzzle_is_answered(void **state) {
    (void)state;
    int port = instance_start("").port;
    reply_t response = client_post(port, "/pirates", QUICK_REQUEST);
    assert_answer(response, 200, QUICK_ANSWER);
    assert_header(response, "Content-Type: application/json");
    assert_header(response, "Vary: Accept");
    assert_answer(client_post(port, "/penney", "{\"patterns\": [\"HHT\"]}"), 200, "\"1:3\"");
    assert_answer(client_post(port, "/penney/table", "{\"length\": 3}"), 200, "\"7:1\"");
    assert_answer(client_post(port, "/penney/opening", "{\"length\": 5}"), 200, "\"17:9\"");
    assert_answer(client_post(port, "/spice?points=Fame", "Cost\tFame\nYY\t6\n"), 200,
                  "\"Y\":{\"exact\":\"3\"");
}

static void pages_are_answered(void **state) {
    (void)state;
    int port = instance_start("--deadline 2.5 --max-body 2K").port;
    assert_answer(client_get(port, "/healthz"), 200, "alive");
    assert_answer(client_get(port, "/readyz"), 200, "ready");
    assert_answer(client_get(port, "/openapi.yaml"), 200, "version: " PUZZLED_VERSION);
    assert_answer(client_get(port, "/limits"), 200, "\"deadline_ms\":2500");
    assert_answer(client_get(port, "/limits"), 200, "\"body_bytes\":2048");
    assert_answer(client_get(port, "http://test/healthz"), 200, "alive");
    reply_t page = client_get(port, "/?from=a-link");
    assert_answer(page, 200, "<title>");
    assert_non_null(strstr(page.head, "Content-Security-Policy: default-src 'none'"));
}

static void head_and_conditional_requests_get_no_body(void **state) {
    (void)state;
    int port = instance_start("").port;
    reply_t head =
        client_ask(port, "HEAD /openapi.yaml HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n");
    assert_int_equal(head.status, 200);
    assert_int_equal(head.body_size, 0);

    int socket = client_connect(port);
    const char *tag = strstr(head.head, "ETag: ") + strlen("ETag: ");
    client_send(socket, "GET /openapi.yaml HTTP/1.1\r\nHost: test\r\nConnection: close\r\n");
    client_send(socket, "If-None-Match: W/%.*s\r\n\r\n", (int)strcspn(tag, "\r"), tag);
    reply_t unchanged = client_finish(socket);
    assert_int_equal(unchanged.status, 304);
    assert_int_equal(unchanged.body_size, 0);
}

static void wrong_routes_methods_and_types_are_explained(void **state) {
    (void)state;
    int port = instance_start("").port;
    assert_problem(client_post(port, "/chess", "{}"), 404, "not_found");
    assert_problem(client_get(port, "/web/../examples/century-point-cards.tsv"), 404, "not_found");
    const char *put = "PUT /pirates HTTP/1.1\r\nHost: test\r\n\r\n";
    assert_problem(client_ask(port, put), 405, "method_not_allowed");
    assert_header(client_ask(port, put), "Allow: GET, HEAD, POST, OPTIONS");
    assert_header(client_post(port, "/limits", "{}"), "Allow: GET, HEAD, OPTIONS");
    assert_problem(client_ask(port, "BREW / HTTP/1.1\r\nHost: test\r\n\r\n"), 405,
                   "method_not_allowed");
    assert_answer(post_with(port, "Content-Type: Multipart/form-data; boundary=x", "--x--"), 415,
                  "--data-binary");
    assert_problem(post_with(port, "Content-Encoding: gzip", "x"), 415, "unsupported_media_type");
    assert_problem(client_post(port, "/pirates", ""), 400, "malformed");
}

static void text_is_sent_when_preferred(void **state) {
    (void)state;
    int port = instance_start("").port;
    const char *text = "Content-Type: text/plain; charset=utf-8";
    assert_header(post_with(port, "Accept: text/plain", QUICK_REQUEST), text);
    assert_header(post_with(port, "Accept: text/plain", "{}"), text);
    assert_answer(
        client_ask(port, "GET /\033[2J HTTP/1.1\r\nHost: test\r\nAccept: text/plain\r\n\r\n"), 404,
        "detail  There is nothing at \"/\\u001b[2J\".");
    assert_answer(post_with(port, "Accept: application/json, text/plain, */*", QUICK_REQUEST), 200,
                  QUICK_ANSWER);
}

static void one_connection_carries_pipelined_requests_and_refusals(void **state) {
    (void)state;
    int socket = client_connect(instance_start("").port);
    client_send(socket,
                "POST /nowhere HTTP/1.1\r\nHost: test\r\nContent-Length: 2\r\n\r\n{}"
                "POST /pirates HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n"
                "3\r\n%.3s\r\n%zx\r\n%s\r\n0\r\n\r\n"
                "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n",
                QUICK_REQUEST, strlen(QUICK_REQUEST) - 3, &QUICK_REQUEST[3]);
    assert_problem(client_read(socket), 404, "not_found");
    assert_answer(client_read(socket), 200, QUICK_ANSWER);
    assert_answer(client_finish(socket), 200, "alive");
}

static void a_client_that_half_closes_is_answered(void **state) {
    (void)state;
    int socket = client_start_post(instance_start("").port, "/pirates", QUICK_REQUEST);
    shutdown(socket, SHUT_WR);
    assert_answer(client_finish(socket), 200, QUICK_ANSWER);
}

static void cors_is_off_by_default(void **state) {
    (void)state;
    reply_t response = post_with(instance_start("").port, "Origin: https://a.example", "{}");
    assert_problem(response, 422, "invalid");
    assert_null(strstr(response.head, "Access-Control"));
}

static void cors_admits_only_the_configured_origins(void **state) {
    (void)state;
    int port = instance_start("--cors-origins https://a.example,http://b.example:3000").port;
    reply_t preflight = client_ask(port, "OPTIONS /spice HTTP/1.1\r\nHost: test\r\n"
                                         "Origin: http://b.example:3000\r\n"
                                         "Access-Control-Request-Method: POST\r\n\r\n");
    assert_int_equal(preflight.status, 204);
    assert_header(preflight, "Access-Control-Allow-Origin: http://b.example:3000");
    assert_header(preflight, "Access-Control-Allow-Methods: GET, HEAD, POST, OPTIONS");
    assert_header(preflight, "Access-Control-Allow-Headers: Accept, Authorization, Content-Type, "
                             "If-None-Match, X-Request-Id");
    assert_header(
        preflight,
        "Access-Control-Expose-Headers: Content-Disposition, ETag, Retry-After, X-Request-Id");

    assert_header(post_with(port, "Origin: https://a.example", "{}"),
                  "Access-Control-Allow-Origin: https://a.example");
    reply_t other = post_with(port, "Origin: https://a.example.invalid", QUICK_REQUEST);
    assert_header(other, "Vary: Accept, Origin");
    assert_null(strstr(other.head, "Access-Control"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        instance_test(each_puzzle_is_answered),
        instance_test(pages_are_answered),
        instance_test(head_and_conditional_requests_get_no_body),
        instance_test(wrong_routes_methods_and_types_are_explained),
        instance_test(text_is_sent_when_preferred),
        instance_test(one_connection_carries_pipelined_requests_and_refusals),
        instance_test(a_client_that_half_closes_is_answered),
        instance_test(cors_is_off_by_default),
        instance_test(cors_admits_only_the_configured_origins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
