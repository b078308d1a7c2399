/* Clients that send too much, too slowly or ambiguously, or that never read. */
#include <microhttpd.h>
#include <poll.h>
#include <unistd.h>

#include "base/count.h"
#include "tests/http/instance.h"

#define BUFFERED "puzzled_buffered_bytes"
/* About 15 MB of answer, which is more than the sockets' buffers take. */
#define WORDY_REQUEST                                                                              \
    "{\"pirates\": 1000, \"coins\": 1e15, \"include\": [\"rounds\"], "                             \
    "\"rules\": {\"greed\": 1e9, \"quorum\": 0.99}}"

static const char filler[65536];

static void a_declared_oversize_is_refused_before_the_body(void **state) {
    (void)state;
    int socket = client_connect(instance_start("").port);
    client_send(socket, "POST /spice HTTP/1.1\r\nHost: test\r\nContent-Length: 16777217\r\n"
                        "Expect: 100-continue\r\n\r\n");
    reply_t response = client_read(socket);
    assert_problem(response, 413, "too_large");
    assert_answer(response, 413, "\"limit\":16777216");
    assert_int_equal(client_drain(socket), 0);
}

static void a_client_that_sends_it_all_first_still_reads_the_refusal(void **state) {
    (void)state;
    int socket = client_connect(instance_start("--max-body 1M").port);
    client_send(socket, "POST /spice HTTP/1.1\r\nHost: test\r\nContent-Length: %zu\r\n\r\n",
                200 * sizeof filler);
    for (int i = 0; i < 200; i++)
        assert_true(client_send_bytes(socket, filler, sizeof filler));
    assert_problem(client_finish(socket), 413, "too_large");
}

static void an_endless_chunked_body_is_refused_and_not_kept(void **state) {
    (void)state;
    int socket = client_connect(instance_start("--max-body 100K").port);
    client_send(
        socket,
        "POST /spice HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\nFFFFFFF\r\n");
    for (int i = 0; i < 2; i++)
        assert_true(client_send_bytes(socket, filler, sizeof filler));
    assert_problem(client_read(socket), 413, "too_large");
    assert_int_equal(instance_metric(BUFFERED), 0);
    close(socket);
}

static void ambiguous_framing_ends_the_connection(void **state) {
    (void)state;
    static const char *const heads[] = {
        "/pirates HTTP/1.1\r\nContent-Length: 5\r\nTransfer-Encoding: chunked",
        "/pirates HTTP/1.1\r\nContent-Length: 5\r\nContent-Length: 0",
        "/pirates HTTP/1.1\r\nTransfer-Encoding: gzip",
        "/pirates HTTP/1.1\r\nTransfer-Encoding: chunked\r\nTransfer-Encoding: identity",
        "/pirates HTTP/1.1\r\nContent-Length: 5\r\nTransfer-Encoding : chunked",
        "/pirates HTTP/1.1\r\nTransfer-Encoding:\r\n chunked\r\nContent-Length: 5",
        "/pirates%00.txt HTTP/1.1\r\nContent-Length: 5",
    };
    int port = instance_start("").port;
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        int socket = client_connect(port);
        client_send(
            socket,
            "POST %s\r\nHost: test\r\n\r\n0\r\n\r\nGET /limits HTTP/1.1\r\nHost: test\r\n\r\n",
            heads[i]);
        reply_t response = client_read(socket);
        /* From version 1.0, libmicrohttpd refuses some of these by itself. */
        if (strcmp(MHD_get_version(), "1") > 0 && strstr(response.body, "<html>"))
            assert_true(response.status == 400 || response.status == 501);
        else
            assert_problem(response, 400, "malformed");
        assert_int_equal(client_drain(socket), 0);
    }
    assert_int_equal(instance_metric("puzzled_requests_total{route=\"/limits\",status=\"200\"}"),
                     0);
}

static void deep_or_crowded_json_is_refused(void **state) {
    (void)state;
    int port = instance_start("").port;
    buffer_t body = {0};
    buffer_add_repeated(&body, '[', 4000000);
    assert_problem(client_post(port, "/pirates", buffer_text(&body)), 400, "malformed");
    body.size = 1;
    for (int i = 0; i < 1000000; i++)
        buffer_add_text(&body, "0,");
    body.data[body.size - 1] = ']';
    assert_problem(client_post(port, "/pirates", buffer_text(&body)), 422, "over_limit");
    buffer_free(&body);
}

static void dribbled_and_silent_clients_run_out_of_time(void **state) {
    (void)state;
    static const char *const starts[] = {
        "POST /spice HTTP/1.1\r\nHost: test\r\nContent-Length: 9999\r\n\r\n",
        "POST /spice HTTP/1.1\r\nHost: test\r\nX-Endless: "};
    int port = instance_start("--transfer-timeout 0.2").port;
    int silent = client_connect(port);
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        int socket = client_connect(port);
        client_send(socket, "%s", starts[i]);
        for (int sent = 0; poll(&(struct pollfd){socket, POLLIN, 0}, 1, 20) == 0; sent++)
            assert_true(client_send_bytes(socket, "x", 1) && sent < 1000);
        assert_problem(client_finish(socket), 408, "too_slow");
    }
    assert_int_equal(client_drain(silent), 0);
    assert_int_equal(instance_metric(BUFFERED), 0);
}

static void an_unread_answer_is_dropped(void **state) {
    (void)state;
    int socket =
        client_start_post(instance_start("--transfer-timeout 0.3").port, "/pirates", WORDY_REQUEST);
    instance_await_metric("puzzled_request_duration_seconds_count{route=\"/pirates\"}", 1);
    assert_int_equal(instance_metric(BUFFERED), 0);
    reply_t response = client_finish(socket);
    assert_int_equal(response.status, 200);
    const char *length = strstr(response.head, "Content-Length: ") + strlen("Content-Length: ");
    assert_true(response.body_size < strtoul(length, NULL, 10));
}

static void full_buffers_refuse_large_transfers_and_keep_a_reserve(void **state) {
    (void)state;
    int port = instance_start("--max-body 128K --buffers 256K").port;
    int holders[2];
    for (int i = 0; i < 2; i++) {
        holders[i] = client_connect(port);
        client_send(holders[i],
                    "POST /spice HTTP/1.1\r\nHost: test\r\nContent-Length: 120000\r\n\r\n%114000s",
                    "");
    }
    instance_await_metric(BUFFERED, 228000);

    int socket = client_connect(port);
    client_send(socket,
                "POST /pirates HTTP/1.1\r\nHost: test\r\nContent-Length: 50000\r\n\r\n%50000s",
                QUICK_REQUEST);
    assert_problem(client_finish(socket), 503, "busy");
    const char *wide = "{\"pirates\": 50000, \"coins\": 1e6}";
    assert_problem(client_post(port, "/pirates", wide), 503, "busy");
    assert_answer(client_post(port, "/pirates", QUICK_REQUEST), 200, QUICK_ANSWER);
    assert_answer(client_get(port, "/readyz"), 200, "ready");

    close(holders[0]);
    close(holders[1]);
    instance_await_metric(BUFFERED, 0);
    assert_answer(client_post(port, "/pirates", wide), 200, "\"proposer_coins\":975001");
    assert_problem(client_post(port, "/pirates", WORDY_REQUEST), 422, "out_of_memory");
}

static void surplus_connections_get_busy_and_health_checks_pass(void **state) {
    (void)state;
    int port = instance_start("--connections 1").port;
    int holder = client_start_post(port, "/pirates", QUICK_REQUEST);
    assert_answer(client_read(holder), 200, QUICK_ANSWER);
    assert_problem(client_post(port, "/pirates", QUICK_REQUEST), 503, "busy");
    assert_answer(client_get(port, "/healthz"), 200, "alive");

    int crowd[80];
    for (size_t i = 0; i < 80; i++)
        crowd[i] = client_connect(port);
    assert_int_equal(client_drain(crowd[79]), 0); /* closed, not left to hang */
    for (size_t i = 0; i < 79; i++)
        close(crowd[i]);
    close(holder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        instance_test(a_declared_oversize_is_refused_before_the_body),
        instance_test(a_client_that_sends_it_all_first_still_reads_the_refusal),
        instance_test(an_endless_chunked_body_is_refused_and_not_kept),
        instance_test(ambiguous_framing_ends_the_connection),
        instance_test(deep_or_crowded_json_is_refused),
        instance_test(dribbled_and_silent_clients_run_out_of_time),
        instance_test(an_unread_answer_is_dropped),
        instance_test(full_buffers_refuse_large_transfers_and_keep_a_reserve),
        instance_test(surplus_connections_get_busy_and_health_checks_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
