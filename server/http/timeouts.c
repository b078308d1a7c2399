#include "server/http/timeouts.h"

#include <netinet/tcp.h>
#include <poll.h>
#include <sys/param.h>
#include <sys/socket.h>

#include "base/limits.h"
#include "server/http/reply.h"

enum {
    /* Time for a refused client to finish sending and read why. */
    LINGER_MS = 2000,
    HANG_UP_AFTER_MS = 200,
    /* A job waits this long in the quick lane only behind a flood. */
    QUICK_HANG_UP_AFTER_MS = 1000,
};

void timeouts_disconnect(client_t *client) {
    shutdown(client->socket, SHUT_RDWR);
    client_enter(client, PHASE_CLOSING);
}

static bool has_stopped_reading(const client_t *client) {
    struct tcp_info tcp;
    socklen_t size = sizeof tcp;
    return getsockopt(client->socket, IPPROTO_TCP, TCP_INFO, &tcp, &size) == 0 &&
           tcp.tcpi_last_data_sent > LIMIT_STALL_MS;
}

static void enforce_upload(client_t *client, int64_t now, const settings_t *settings) {
    exchange_t *exchange = &client->exchange;
    int64_t earned_ms = (int64_t)exchange->bytes_in * 1000 / LIMIT_SLOWEST_UPLOAD_BYTES_PER_SECOND;
    int64_t allowed_ms = MIN(settings->transfer_ms, LIMIT_STALL_MS + earned_ms);
    if ((now - exchange->began_at) / 1000 <= allowed_ms)
        return;
    problem_set(&exchange->problem, PROBLEM_TOO_SLOW, NULL,
                "The question had not all arrived after %.1f s.", (double)allowed_ms / 1000);
    problem_advise(&exchange->problem, "Send it faster, and check its Content-Length.");
    reply_cut_short(client, settings);
}

void timeouts_enforce(client_t *client, int64_t now, const settings_t *settings) {
    int64_t spent_ms = (now - client->phase_began_at) / 1000;
    switch (client->phase) {
    case PHASE_WAITING:
        if (spent_ms > (client->is_surplus  ? LINGER_MS
                        : client->is_reused ? LIMIT_IDLE_MS
                                            : settings->transfer_ms))
            timeouts_disconnect(client);
        break;
    case PHASE_HEAD:
    case PHASE_UPLOAD:
        enforce_upload(client, now, settings);
        break;
    case PHASE_DOWNLOAD:
        if (spent_ms > settings->transfer_ms ||
            (spent_ms > LIMIT_STALL_MS && has_stopped_reading(client))) {
            /* A reset, so that the kernel drops what it holds for this client too. */
            const struct linger reset = {.l_onoff = 1};
            setsockopt(client->socket, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
            timeouts_disconnect(client);
        }
        break;
    case PHASE_LINGERING:
        if (spent_ms > LINGER_MS)
            timeouts_disconnect(client);
        break;
    default:
        break;
    }
}

bool timeouts_client_left(const client_t *client, int64_t now) {
    int64_t after_ms = client->exchange.job.is_long ? HANG_UP_AFTER_MS : QUICK_HANG_UP_AFTER_MS;
    return client->phase == PHASE_SOLVING && (now - client->phase_began_at) / 1000 > after_ms &&
           poll(&(struct pollfd){client->socket, POLLRDHUP, 0}, 1, 0) > 0;
}
