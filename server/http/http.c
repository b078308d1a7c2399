#include "server/http/http.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/memory.h"
#include "server/core/loop.h"
#include "server/http/head.h"
#include "server/http/overflow.h"
#include "server/http/reply.h"
#include "server/http/timeouts.h"
#include "server/pool/pool.h"
#include "server/telemetry/metrics.h"

enum {
    /* Suspending and resuming a connection costs four system calls, twice those of the request
     * itself. So for this long a solve is polled instead: libmicrohttpd asks again on each run. */
    POLL_SOLVE_MS = 20,
    ACCEPTS_PER_TURN = 64,
};

static struct {
    const settings_t *settings;
    const route_t *routes;
    struct MHD_Daemon *daemon;
    watch_t listener, sockets;
    LIST_HEAD(, client) clients;
    size_t client_count;
    size_t under_way;
    bool draining;
    bool is_polling;     /* the last run met a solve that is being polled */
    bool has_progressed; /* it also did something else, or an answer has come since */
} http;

static void wake(client_t *client) {
    http.has_progressed = true;
    if (client->exchange.is_suspended)
        MHD_resume_connection(client->connection);
    client->exchange.is_suspended = false;
}

static void on_solved(job_t *job) {
    client_t *client = job->context;
    client->phase = PHASE_SOLVED;
    wake(client);
}

static void submit(client_t *client) {
    exchange_t *exchange = &client->exchange;
    const head_t *head = &exchange->head;
    exchange->job = (job_t){
        .route = (uint32_t)(head->route - http.routes),
        .request = {exchange->body.data, exchange->body.size, head->query, head->content_type,
                    head->format},
        .done = on_solved,
        .context = client,
    };
    client_enter(client, PHASE_SOLVING);
    pool_submit(&exchange->job);
}

static void on_head(client_t *client, const char *method) {
    exchange_t *exchange = &client->exchange;
    client->phase = PHASE_UPLOAD;
    head_read(&exchange->head, client->connection, client->peer, method, http.settings,
              &exchange->problem);
    overflow_count_request(client);
    if (head_asks_solve(&exchange->head) && (exchange->is_late || client->is_surplus))
        problem_set(&exchange->problem, PROBLEM_BUSY, NULL, "%s",
                    exchange->is_late ? "The service is shutting down."
                                      : "There are too many connections. Try again shortly.");
}

/* Other refusals wait for the body's end, which keeps the connection usable. */
static void refuse_unreadable(client_t *client) {
    problem_code_t code = client->exchange.problem.code;
    if (code == PROBLEM_MALFORMED || code == PROBLEM_TOO_LARGE)
        reply_cut_short(client, http.settings);
}

static bool answer(client_t *client) {
    exchange_t *exchange = &client->exchange;
    const head_t *head = &exchange->head;
    if (client->phase == PHASE_SOLVED) {
        exchange_take_answer(exchange);
    } else if (exchange->problem.code == PROBLEM_NONE && head->route->show &&
               !head_has_method(head, "OPTIONS")) {
        page_request_t request = {head->path, head->format, http.draining, http.settings,
                                  http.routes};
        head->route->show(&request, &exchange->content, &exchange->problem);
    }
    http.has_progressed = true;
    return reply_send(client, http.draining || client->is_surplus, http.settings);
}

/* The whole request is in. False drops the connection. */
static bool on_complete_request(client_t *client) {
    exchange_t *exchange = &client->exchange;
    if (client->phase == PHASE_UPLOAD && exchange->problem.code == PROBLEM_NONE &&
        head_asks_solve(&exchange->head) && !exchange_tag_question(exchange))
        submit(client);
    if (client->phase == PHASE_UPLOAD || client->phase == PHASE_SOLVED)
        return answer(client);
    if (client->phase != PHASE_SOLVING)
        return false;
    if (loop_now() - client->phase_began_at < microseconds(POLL_SOLVE_MS)) {
        http.is_polling = true;
    } else {
        MHD_suspend_connection(client->connection);
        exchange->is_suspended = true;
    }
    return true;
}

static enum MHD_Result on_request(void *unused, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **context) {
    (void)unused, (void)connection, (void)url, (void)version;
    client_t *client = *context;
    if (client->phase == PHASE_HEAD) {
        on_head(client, method);
        refuse_unreadable(client);
    } else if (*upload_size) {
        if (client->phase == PHASE_UPLOAD) {
            exchange_take_body(&client->exchange, upload, *upload_size, http.settings);
            refuse_unreadable(client);
        }
        http.has_progressed |= client->exchange.bytes_in > LIMIT_SMALL_BYTES;
        *upload_size = 0;
    } else if (!on_complete_request(client)) {
        return MHD_NO;
    }
    return MHD_YES;
}

static void end_exchange(client_t *client, bool client_left) {
    client_left |= client->phase != PHASE_HEAD && client->phase != PHASE_UPLOAD;
    if (client->phase == PHASE_SOLVING)
        pool_cancel(&client->exchange.job);
    http.under_way -= client->exchange.began_at && !client->exchange.is_late;
    client_end_exchange(client, client_left);
    client->is_reused = true;
    if (client->phase != PHASE_LINGERING && client->phase != PHASE_CLOSING)
        client_enter(client, PHASE_WAITING);
}

static void begin_exchange(client_t *client, const char *target) {
    client_enter(client, PHASE_HEAD);
    client->exchange.began_at = client->phase_began_at;
    client->exchange.is_late = http.draining;
    http.under_way += !http.draining;
    head_begin(&client->exchange.head, http.routes, target);
}

/* The only callback that sees the target before it is decoded. */
static void *on_request_line(void *unused, const char *target, struct MHD_Connection *connection) {
    (void)unused;
    client_t *client =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    begin_exchange(client, target ? target : "");
    /* Next the library would list the query's pairs in the connection's memory, and drop the
     * connection at about 500 of them. We have our copy, so leave it none. */
    char *mark = target ? strchr(target, '?') : NULL;
    if (mark)
        mark[1] = '\0';
    return client;
}

static void on_library_message(void *unused, const char *format, va_list arguments) {
    (void)unused;
    if (!overflow_is_announced(format, arguments))
        return;
    for (client_t *client = LIST_FIRST(&http.clients); client; client = LIST_NEXT(client, link)) {
        if (overflow_is_from(client)) {
            begin_exchange(client, "");
            head_refuse_query(&client->exchange.problem);
            reply_cut_short(client, http.settings);
        }
    }
}

static void on_completed(void *unused, struct MHD_Connection *connection, void **context,
                         enum MHD_RequestTerminationCode how) {
    (void)unused, (void)connection;
    if (*context)
        end_exchange(*context, how != MHD_REQUEST_TERMINATED_WITH_ERROR);
    *context = NULL;
}

static void on_connection(void *unused, struct MHD_Connection *connection, void **context,
                          enum MHD_ConnectionNotificationCode event) {
    (void)unused;
    client_t *client = *context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = client = memory_zeroed(1, sizeof *client);
        client->connection = connection;
        client->socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        client->peer = address_of_socket(
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
        address_format(&client->peer, client->peer_text);
        client->is_surplus = ++http.client_count > (size_t)http.settings->connections;
        client_enter(client, PHASE_WAITING);
        LIST_INSERT_HEAD(&http.clients, client, link);
    } else {
        end_exchange(client, true);
        LIST_REMOVE(client, link);
        http.client_count--;
        free(client);
    }
    metrics_set_connections(http.client_count);
}

/* Accepting here means that a client beyond the limit is closed, rather than left to hang. */
static void on_listener(void *unused, uint32_t events) {
    (void)unused, (void)events;
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        struct sockaddr_storage peer;
        socklen_t size = sizeof peer;
        int socket = accept4(http.listener.descriptor, (struct sockaddr *)&peer, &size,
                             SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (socket < 0) {
            if (errno != EAGAIN && errno != ECONNABORTED)
                loop_watch(&http.listener, 0); /* out of descriptors or memory: rest for a tick */
            return;
        }
        MHD_add_connection(http.daemon, socket, (struct sockaddr *)&peer, size);
    }
}

void http_open(const settings_t *settings, const route_t *routes, int listener) {
    http.routes = routes;
    http.settings = settings;
    /* clang-format off */
    http.daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_NO_LISTEN_SOCKET | MHD_USE_ERROR_LOG,
        0, NULL, NULL, on_request, NULL,
        MHD_OPTION_EXTERNAL_LOGGER, on_library_message, NULL,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)settings->connections + LIMIT_SURPLUS_CONNECTIONS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)LIMIT_HEAD_BYTES,
        MHD_OPTION_END);
    /* clang-format on */
    if (!http.daemon)
        errx(EXIT_FAILURE, "cannot start libmicrohttpd");
    http.sockets.descriptor = MHD_get_daemon_info(http.daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    http.listener = (watch_t){.descriptor = listener, .ready = on_listener};
    loop_watch(&http.sockets, EPOLLIN);
    loop_watch(&http.listener, EPOLLIN);
}

int http_sleep_ms(int longest_ms) {
    MHD_UNSIGNED_LONG_LONG ms;
    if (MHD_get_timeout(http.daemon, &ms) == MHD_NO || ms > 0)
        return longest_ms;
    /* It counts a polled solve as work to do, but the worker's answer will wake the loop. */
    return http.is_polling && !http.has_progressed;
}

void http_run(void) {
    http.is_polling = http.has_progressed = false;
    MHD_run(http.daemon);
}

void http_tick(void) {
    int64_t now = loop_now();
    for (client_t *client = LIST_FIRST(&http.clients); client; client = LIST_NEXT(client, link)) {
        if (timeouts_client_left(client, now)) {
            pool_cancel(&client->exchange.job);
            timeouts_disconnect(client);
            wake(client);
        }
        timeouts_enforce(client, now, http.settings);
    }
    loop_watch(&http.listener, EPOLLIN);
}

void http_drain(void) {
    http.draining = true;
}

size_t http_requests_under_way(void) {
    return http.under_way;
}

size_t http_connections(void) {
    return http.client_count;
}

void http_close(void) {
    /* Whoever has got this far is told `busy`, rather than cut off. */
    on_listener(NULL, 0);
    close(http.listener.descriptor);
    for (int run = 0; run < 3; run++) /* to read, to answer, and to send */
        http_run();
    MHD_stop_daemon(http.daemon);
}
