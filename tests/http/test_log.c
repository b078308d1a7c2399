/* The request log, request ids, and the labels of metrics. */
#include <signal.h>
#include <unistd.h>

#include "tests/http/instance.h"
#include "tests/support/answers.h"

static void assert_next_line(const instance_t *instance, const char *expected) {
    char line[1024];
    assert_non_null(fgets(line, sizeof line, instance->log));
    assert_null(strstr(line, "secret"));
    json_t *entry = json_loads(line, 0, NULL);
    assert_answer_holds(entry, expected);
    assert_true(json_is_real(json_object_get(entry, "duration_ms")));
    assert_int_equal(json_string_length(json_object_get(entry, "time")), 24);
    json_decref(entry);
}

static void each_request_gives_a_line_without_its_text(void **state) {
    (void)state;
    instance_t instance = instance_start("");
    assert_header(client_ask(instance.port,
                             "GET /healthz HTTP/1.1\r\nHost: test\r\nX-Request-Id: a-1\r\n\r\n"),
                  "X-Request-Id: a-1");
    assert_next_line(&instance, "{'id': 'a-1', 'client': '127.0.0.1', 'method': 'GET', 'route': "
                                "'/healthz', 'status': 200, 'code': '<absent>', 'bytes_out': 19}");
    client_post(instance.port, "/pirates", "{\"secret\": 1}");
    assert_next_line(&instance,
                     "{'route': '/pirates', 'status': 422, 'code': 'invalid', 'bytes_in': 13}");
    client_ask(instance.port,
               "POST /spice HTTP/1.1\r\nHost: test\r\nContent-Length: secret\r\n\r\n");
    assert_next_line(&instance, "{'route': '/spice', 'status': 400}");
    client_ask(instance.port, "secret /secret?secret HTTP/1.1\r\nHost: test\r\n\r\n");
    assert_next_line(&instance, "{'method': 'other', 'route': 'unmatched', 'status': 404}");
    assert_int_equal(instance_metric("puzzled_requests_total{route=\"unmatched\",status=\"404\"}"),
                     1);
}

static void an_unsafe_id_is_replaced(void **state) {
    (void)state;
    instance_t instance = instance_start("");
    reply_t response = client_ask(
        instance.port, "GET /healthz HTTP/1.1\r\nHost: test\r\nX-Request-Id: secret\"}\r\n\r\n");
    const char *id = strstr(response.head, "X-Request-Id: ") + strlen("X-Request-Id: ");
    assert_int_equal(strspn(id, "0123456789abcdef"), 16);
    char expected[64];
    snprintf(expected, sizeof expected, "{'id': '%.16s'}", id);
    assert_next_line(&instance, expected);
}

static void forwarded_addresses_need_a_trusted_proxy(void **state) {
    const char *request =
        "GET /healthz HTTP/1.1\r\nHost: test\r\nX-Forwarded-For: 192.0.2.1, 192.0.2.2\r\n\r\n";
    instance_t instance = instance_start("");
    client_ask(instance.port, request);
    assert_next_line(&instance, "{'client': '127.0.0.1'}");
    assert_int_equal(instance_teardown(state), 0);

    instance = instance_start("--trusted-proxies 127.0.0.0/8");
    client_ask(instance.port, request);
    assert_next_line(&instance, "{'client': '192.0.2.2'}");
}

static void the_log_can_be_switched_off(void **state) {
    (void)state;
    instance_t instance = instance_start("--log off");
    assert_answer(client_get(instance.port, "/healthz"), 200, "alive");
    kill(instance.pid, SIGTERM);
    assert_int_equal(fgetc(instance.log), EOF);
}

static void a_stalled_reader_costs_lines_and_no_requests(void **state) {
    (void)state;
    int socket = client_connect(instance_start("").port);
    /* More than the pipe, the backlog and the lines being written can hold together. */
    for (int i = 0; i < 8000; i++) {
        client_send(socket, "GET /healthz HTTP/1.1\r\nHost: test\r\nX-Request-Id: %0128d\r\n\r\n",
                    i);
        char reply[1024];
        assert_true(read(socket, reply, sizeof reply) > 0);
    }
    close(socket);
    assert_true(instance_metric("puzzled_log_lines_dropped_total") > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        instance_test(each_request_gives_a_line_without_its_text),
        instance_test(an_unsafe_id_is_replaced),
        instance_test(forwarded_addresses_need_a_trusted_proxy),
        instance_test(the_log_can_be_switched_off),
        instance_test(a_stalled_reader_costs_lines_and_no_requests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
