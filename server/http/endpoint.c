#include "server/http/endpoint.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

#include "handlers/answer/phrase.h"

enum {
    HEALTH_SECONDS = 3
};

typedef struct {
    struct sockaddr_storage address;
    socklen_t size;
} endpoint_t;

static _Noreturn void give_up(const char *action, const settings_t *settings, const char *reason) {
    buffer_t line = {0};
    phrase_add_escaped(&line, settings->host, strlen(settings->host), "");
    fprintf(stderr, "puzzled: cannot %s %s port %d: %s\n", action, buffer_text(&line),
            (int)settings->port, reason);
    buffer_free(&line);
    exit(EXIT_FAILURE);
}

static endpoint_t resolve(const settings_t *settings, const char *action) {
    char port[8];
    snprintf(port, sizeof port, "%d", (int)settings->port);
    struct addrinfo *found;
    int error =
        getaddrinfo(settings->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (error)
        give_up(action, settings, gai_strerror(error));
    endpoint_t endpoint = {.size = found->ai_addrlen};
    memcpy(&endpoint.address, found->ai_addr, found->ai_addrlen);
    freeaddrinfo(found);
    return endpoint;
}

static void add_url(int listener, buffer_t *url) {
    endpoint_t bound = {.size = sizeof bound.address};
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    getsockname(listener, (struct sockaddr *)&bound.address, &bound.size);
    getnameinfo((struct sockaddr *)&bound.address, bound.size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    buffer_printf(url, strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s", host, port);
}

int endpoint_listen(const settings_t *settings, buffer_t *url) {
    endpoint_t endpoint = resolve(settings, "listen on");
    int listener =
        socket(endpoint.address.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    const int on = 1;
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) < 0 ||
        setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) < 0 ||
        bind(listener, (struct sockaddr *)&endpoint.address, endpoint.size) < 0 ||
        listen(listener, SOMAXCONN) < 0)
        give_up("listen on", settings,
                errno == EADDRINUSE
                    ? "it is already in use; pick another with --port or PUZZLED_PORT"
                    : strerror(errno));
    add_url(listener, url);
    return listener;
}

void endpoint_check_health(const settings_t *settings) {
    static const char request[] = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
                                  "Connection: close\r\n\r\n";
    static const char healthy[] = "HTTP/1.1 200";
    /* Linux takes a connection to "all interfaces" to mean loopback. */
    endpoint_t endpoint = resolve(settings, "reach");
    int connection = socket(endpoint.address.ss_family, SOCK_STREAM, 0);
    const struct timeval patience = {.tv_sec = HEALTH_SECONDS};
    char reply[1024] = "";
    if (connection < 0 ||
        setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) < 0 ||
        setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) < 0 ||
        connect(connection, (struct sockaddr *)&endpoint.address, endpoint.size) < 0 ||
        send(connection, request, strlen(request), MSG_NOSIGNAL) < 0 ||
        recv(connection, reply, sizeof reply, MSG_WAITALL) < 0)
        give_up("reach", settings, strerror(errno));
    if (strncmp(reply, healthy, strlen(healthy)) != 0)
        give_up("reach", settings, "/healthz did not answer 200");
}
