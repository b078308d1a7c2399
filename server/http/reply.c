#include "server/http/reply.h"

#include <stdio.h>
#include <sys/socket.h>
#include <time.h>

#include "server/http/accept.h"
#include "server/http/head.h"

static const char page_policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

typedef struct {
    struct {
        const char *name, *value;
    } items[20];
    size_t count;
    char disposition[96];
} headers_t;

static void add(headers_t *headers, const char *name, const char *value) {
    headers->items[headers->count].name = name;
    headers->items[headers->count++].value = value;
}

static void add_cors(headers_t *headers, const head_t *head, unsigned status) {
    add(headers, "Access-Control-Allow-Origin", head->origin);
    add(headers, "Access-Control-Expose-Headers",
        "Content-Disposition, ETag, Retry-After, X-Request-Id");
    if (status == MHD_HTTP_NO_CONTENT) {
        add(headers, "Access-Control-Allow-Methods", route_methods(head->route));
        add(headers, "Access-Control-Allow-Headers",
            "Accept, Authorization, Content-Type, If-None-Match, X-Request-Id");
        add(headers, "Access-Control-Max-Age", "7200");
    }
}

/* Such as penney-table-replies.csv. The handler has accepted the part, so it is a plain word. */
static void add_file_name(headers_t *headers, const head_t *head) {
    const char *part = accept_query_value(head->query, "part");
    int length = (int)strspn(part, "abcdefghijklmnopqrstuvwxyz_");
    snprintf(headers->disposition, sizeof headers->disposition,
             "attachment; filename=\"%s%s%.*s.csv\"", head->route->path + 1, length ? "-" : "",
             length, part);
    for (char *slash; (slash = strchr(headers->disposition, '/'));)
        *slash = '-';
    add(headers, "Content-Disposition", headers->disposition);
}

/* That of what is being sent, or "". */
static const char *tag_of(const exchange_t *exchange) {
    return exchange->content.file ? exchange->content.file->etag : exchange->head.etag.text;
}

static void add_caching(headers_t *headers, const exchange_t *exchange) {
    if (exchange->status >= MHD_HTTP_BAD_REQUEST || !*tag_of(exchange)) {
        add(headers, "Cache-Control", "no-store");
        return;
    }
    /* The page's files must change together. An answer may outlive its build by some minutes. */
    add(headers, "Cache-Control", exchange->content.file ? "no-cache" : "max-age=600");
    add(headers, "ETag", tag_of(exchange));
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
    add_caching(headers, exchange);
    if (exchange->content.file)
        add(headers, "Content-Security-Policy", page_policy);
    if (exchange->status == MHD_HTTP_OK && exchange->job.handled.format == FORMAT_CSV)
        add_file_name(headers, head);
    if (exchange->status == MHD_HTTP_METHOD_NOT_ALLOWED || exchange->status == MHD_HTTP_NO_CONTENT)
        add(headers, "Allow", route_methods(head->route));
    if (exchange->status == MHD_HTTP_SERVICE_UNAVAILABLE)
        add(headers, "Retry-After", "1");
    if (head->origin)
        add_cors(headers, head, exchange->status);
    if (then_close)
        add(headers, "Connection", "close");
}

/* "*" stands for any answer, but not for a problem, so it takes a solve to tell. */
static bool client_has_it(exchange_t *exchange) {
    if (!exchange->head.if_none_match.size || !*tag_of(exchange) ||
        exchange->job.handled.code != PROBLEM_NONE)
        return false;
    const char *list = buffer_text(&exchange->head.if_none_match);
    return strcmp(list, "*") == 0 || etag_is_listed(list, tag_of(exchange));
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
    } else if (client_has_it(exchange)) {
        exchange->status = MHD_HTTP_NOT_MODIFIED;
    } else {
        exchange->status = problem_status(exchange->job.handled.code);
    }
}

static ssize_t read_nothing(void *unused, uint64_t position, char *into, size_t size) {
    (void)unused, (void)position, (void)into, (void)size;
    return MHD_CONTENT_READER_END_OF_STREAM;
}

static struct MHD_Response *make_response(const exchange_t *exchange) {
    const content_t *content = &exchange->content;
    if (content->file)
        return MHD_create_response_from_buffer(content->file->size, (char *)content->file->data,
                                               MHD_RESPMEM_PERSISTENT);
    /* A 304 may state no length but the answer's, which is unknown without a solve. libmicrohttpd
     * leaves it out only if it may close the connection. Told to use chunks, 0.9.75 sends one. */
    if (exchange->status == MHD_HTTP_NOT_MODIFIED && !content->bytes.size) {
        struct MHD_Response *response =
            MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 1, read_nothing, NULL, NULL);
        if (response)
            MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
        return response;
    }
    return MHD_create_response_from_buffer(content->bytes.size, content->bytes.data,
                                           MHD_RESPMEM_PERSISTENT);
}

bool reply_send(client_t *client, bool then_close, const settings_t *settings) {
    exchange_t *exchange = &client->exchange;
    set_status(exchange);
    client_enter(client, PHASE_DOWNLOAD);
    struct MHD_Response *response = make_response(exchange);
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
    char date[32];
    strftime(date, sizeof date, "%a, %d %b %Y %T GMT",
             gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    add(&headers, "Date", date);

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
