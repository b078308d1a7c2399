#include "server/http/overflow.h"

#include <linux/tcp.h>
#include <sys/ioctl.h>

enum {
    /* Of the connection's memory, the library never uses quite all for the line. */
    FULL_BYTES = LIMIT_HEAD_BYTES - 768
};

bool overflow_is_announced(const char *format, va_list arguments) {
    return strstr(format, "(HTTP response code is %u") &&
           va_arg(arguments, unsigned) == MHD_HTTP_URI_TOO_LONG;
}

void overflow_count_request(client_t *client) {
    const union MHD_ConnectionInfo *head =
        MHD_get_connection_info(client->connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE);
    int64_t body_size = client->exchange.head.body_size;
    if (!head || body_size < 0 || client->bytes_counted < 0)
        client->bytes_counted = -1;
    else
        client->bytes_counted += (int64_t)head->header_size + body_size;
}

bool overflow_is_from(const client_t *client) {
    struct tcp_info tcp = {0};
    socklen_t size = sizeof tcp;
    int unread;
    return client->phase == PHASE_WAITING && client->bytes_counted >= 0 &&
           getsockopt(client->socket, IPPROTO_TCP, TCP_INFO, &tcp, &size) == 0 &&
           ioctl(client->socket, FIONREAD, &unread) == 0 &&
           (int64_t)tcp.tcpi_bytes_received - unread - client->bytes_counted >= FULL_BYTES;
}
