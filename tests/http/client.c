#include "tests/http/client.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdio.h>
#include <sys/param.h>
#include <sys/time.h>
#include <unistd.h>

#include "tests/support/testing.h"

/* Only a hung service takes this long. */
enum {
    PATIENCE_SECONDS = 60
};

int client_connect(int port) {
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    assert_int_equal(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
    return connection;
}

bool client_send_bytes(int socket, const void *bytes, size_t size) {
    return send(socket, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

void client_send(int socket, const char *format, ...) {
    buffer_t text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    assert_true(client_send_bytes(socket, text.data, text.size));
    buffer_free(&text);
}

int client_start_post(int port, const char *path, const char *body) {
    int socket = client_connect(port);
    client_send(socket, "POST %s HTTP/1.1\r\nHost: test\r\nContent-Length: %zu\r\n\r\n%s", path,
                strlen(body), body);
    return socket;
}

/* 0 at the connection's end. */
static size_t receive(int socket, char *into, size_t size) {
    ssize_t got = recv(socket, into, size, 0);
    if (got < 0 && errno == EAGAIN)
        fail_msg("The service sent nothing for %d s", PATIENCE_SECONDS);
    return got > 0 ? (size_t)got : 0;
}

reply_t client_read(int socket) {
    reply_t response = {0};
    for (size_t size = 0; size < 4 || strcmp(response.head + size - 4, "\r\n\r\n") != 0; size++) {
        assert_true(size + 1 < sizeof response.head);
        if (!receive(socket, response.head + size, 1))
            return response;
    }
    response.status = (int)strtol(response.head + strlen("HTTP/1.1 "), NULL, 10);
    const char *length = strcasestr(response.head, "Content-Length:");
    size_t declared = length ? strtoul(strchr(length, ':') + 1, NULL, 10) : 0;
    char rest[65536];
    for (size_t got = 1; got && response.body_size < declared; response.body_size += got) {
        size_t room = sizeof response.body - 1 - MIN(response.body_size, sizeof response.body - 1);
        got = receive(socket, room ? response.body + response.body_size : rest,
                      MIN(declared - response.body_size, room ? room : sizeof rest));
    }
    return response;
}

reply_t client_finish(int socket) {
    reply_t response = client_read(socket);
    close(socket);
    return response;
}

size_t client_drain(int socket) {
    char bytes[65536];
    size_t total = 0;
    for (size_t got; (got = receive(socket, bytes, sizeof bytes));)
        total += got;
    close(socket);
    return total;
}

reply_t client_get(int port, const char *path) {
    int socket = client_connect(port);
    client_send(socket, "GET %s HTTP/1.1\r\nHost: test\r\n\r\n", path);
    return client_finish(socket);
}

reply_t client_post(int port, const char *path, const char *body) {
    return client_finish(client_start_post(port, path, body));
}

reply_t client_ask(int port, const char *request) {
    int socket = client_connect(port);
    client_send(socket, "%s", request);
    return client_finish(socket);
}

void assert_answer(reply_t response, int status, const char *part_of_body) {
    if (response.status != status || !strstr(response.body, part_of_body))
        fail_msg("Expected %d with %s, but got\n%s%.400s", status, part_of_body, response.head,
                 response.body);
}

void assert_problem(reply_t response, int status, const char *code) {
    char member[64];
    snprintf(member, sizeof member, "\"code\":\"%s\"", code);
    assert_answer(response, status, member);
    assert_header(response, "Content-Type: application/problem+json");
    assert_non_null(strstr(response.head, " GMT\r\n")); /* the Date */
    if (status == 503)
        assert_header(response, "Retry-After: 1");
}

void assert_header(reply_t response, const char *line) {
    char whole[512];
    snprintf(whole, sizeof whole, "\r\n%s\r\n", line);
    if (!strstr(response.head, whole))
        fail_msg("Expected %s in\n%s", line, response.head);
}
