#include "server/http/reply.h"

#include <sys/socket.h>

#include "server/http/head.h"

static const char page_policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

typedef struct {
    struct {
        const char *name, *value;
    } items[16];
    size_t count;
} headers_t;

static void add(headers_t *headers, const char *name, const char *value) {
    headers->items[headers->count].name = name;
    headers->items[headers->count++].value = value;
}

static void add_cors(headers_t *headers, const head_t *head, unsigned status) {
    add(headers, "Access-Control-Allow-Origin", head->origin);
    add(headers, "Access-Control-Expose-Headers", "X-Request-Id, Retry-After");
    if (status == MHD_HTTP_NO_CONTENT) {
        add(headers, "Access-Control-Allow-Methods", route_methods(head->route));
        add(headers, "Access-Control-Allow-Headers", "Accept, Content-Type, X-Request-Id");
        add(headers, "Access-Control-Max-Age", "7200");
    }
}

static void list_headers(headers_t *headers, const exchange_t *exchange, bool then_close,
                         const settings_t *settings) {
    const head_t *head = &exchange->head;
    headers->count = 0;
    if (exchange->content.media_type)
        add(headers, "Content-Type", exchange->content.media_type);
    add(headers, "Vary", *settings->cors_origins ? "Accept, Origin" : "Accept");
    add(headers, "X-Content-Type-Options", "nosniff");
    add(headers, "X-Request-Id", head->id);
    if (exchange->content.file) {
        add(headers, "Content-Security-Policy", page_policy);
        add(headers, "Cache-Control", "no-cache");
        add(headers, "ETag", exchange->content.file->etag);
    }
    if (exchange->status == MHD_HTTP_METHOD_NOT_ALLOWED || exchange->status == MHD_HTTP_NO_CONTENT)
        add(headers, "Allow", route_methods(head->route));
    if (exchange->status == MHD_HTTP_SERVICE_UNAVAILABLE)
        add(headers, "Retry-After", "1");
    if (head->origin)
        add_cors(headers, head, exchange->status);
    if (then_close)
        add(headers, "Connection", "close");
}

/* Sets the status, and makes a problem the content. */
static void set_status(exchange_t *exchange) {
    const head_t *head = &exchange->head;
    content_t *content = &exchange->content;
    if (exchange->problem.code != PROBLEM_NONE) {
        exchange->status = problem_status(exchange->problem.code);
        format_t format = response_write_problem(&content->bytes, head->format, &exchange->problem);
        content->media_type = response_media_type(format, true);
    } else if (head_has_method(head, "OPTIONS")) {
        exchange->status = MHD_HTTP_NO_CONTENT;
    } else if (content->file && head->if_none_match &&
               strstr(head->if_none_match, content->file->etag)) {
        exchange->status = MHD_HTTP_NOT_MODIFIED;
    } else {
        exchange->status = problem_status(exchange->job.handled.code);
    }
}

bool reply_send(client_t *client, bool then_close, const settings_t *settings) {
    exchange_t *exchange = &client->exchange;
    set_status(exchange);
    client_enter(client, PHASE_DOWNLOAD);
    const embedded_t *file = exchange->content.file;
    struct MHD_Response *response = MHD_create_response_from_buffer(
        file ? file->size : exchange->content.bytes.size,
        file ? (char *)file->data : exchange->content.bytes.data, MHD_RESPMEM_PERSISTENT);
    if (!response)
        return false;
    headers_t headers;
    list_headers(&headers, exchange, then_close, settings);
    for (size_t i = 0; i < headers.count; i++)
        MHD_add_response_header(response, headers.items[i].name, headers.items[i].value);
    bool queued = MHD_queue_response(client->connection, exchange->status, response) == MHD_YES;
    MHD_destroy_response(response);
    return queued;
}

void reply_cut_short(client_t *client, const settings_t *settings) {
    exchange_t *exchange = &client->exchange;
    exchange_drop_body(exchange);
    set_status(exchange);
    client_enter(client, PHASE_LINGERING);
    headers_t headers;
    list_headers(&headers, exchange, true, settings);

    const buffer_t *body = &exchange->content.bytes;
    buffer_t out = {0};
    buffer_printf(&out, "HTTP/1.1 %u %s\r\n", exchange->status,
                  MHD_get_reason_phrase_for(exchange->status));
    for (size_t i = 0; i < headers.count; i++)
        buffer_printf(&out, "%s: %s\r\n", headers.items[i].name, headers.items[i].value);
    buffer_printf(&out, "Content-Length: %zu\r\n\r\n", body->size);
    if (!head_has_method(&exchange->head, "HEAD"))
        buffer_add(&out, body->data, body->size);
    /* It fits the socket's buffer, unless the client reads nothing anyway. */
    send(client->socket, out.data, out.size, MSG_DONTWAIT | MSG_NOSIGNAL);
    shutdown(client->socket, SHUT_WR);
    buffer_free(&out);
}
