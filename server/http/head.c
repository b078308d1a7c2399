#include "server/http/head.h"

#include <stdlib.h>
#include <sys/random.h>

#include "base/count.h"
#include "base/limits.h"
#include "base/random.h"
#include "server/config/cors.h"
#include "server/core/loop.h"
#include "server/http/accept.h"

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

typedef enum {
    CONTENT_LENGTH,
    TRANSFER_ENCODING,
    CONTENT_TYPE,
    CONTENT_ENCODING,
    ACCEPT,
    ORIGIN,
    IF_NONE_MATCH,
    REQUEST_ID,
    FORWARDED_FOR,
    HEADER_COUNT,
} header_t;

static const char *const header_names[HEADER_COUNT] = {
    "Content-Length", "Transfer-Encoding", "Content-Type", "Content-Encoding", "Accept",
    "Origin",         "If-None-Match",     "X-Request-Id", "X-Forwarded-For",
};

typedef struct {
    const char *last[HEADER_COUNT];
    unsigned count[HEADER_COUNT];
    buffer_t accept, if_none_match; /* lists, which may take several lines */
    bool has_broken_name;
} headers_t;

/* libmicrohttpd 0.9.75 adds a folded line to the header's name, which would hide a length. */
static bool is_broken_name(const char *name) {
    for (header_t header = CONTENT_LENGTH; header <= TRANSFER_ENCODING; header++) {
        size_t length = strlen(header_names[header]);
        if (strncasecmp(name, header_names[header], length) == 0 && name[length])
            return true;
    }
    return strpbrk(name, " \t") != NULL;
}

static void join(buffer_t *list, const char *line) {
    if (list->size)
        buffer_add_char(list, ',');
    buffer_add_text(list, line);
}

static enum MHD_Result collect(void *context, enum MHD_ValueKind kind, const char *name,
                               const char *value) {
    (void)kind;
    headers_t *headers = context;
    headers->has_broken_name |= is_broken_name(name);
    for (header_t header = 0; header < HEADER_COUNT; header++) {
        if (strcasecmp(name, header_names[header]) == 0) {
            headers->last[header] = value ? value : "";
            headers->count[header]++;
            if (header == ACCEPT || header == IF_NONE_MATCH)
                join(header == ACCEPT ? &headers->accept : &headers->if_none_match,
                     headers->last[header]);
            break;
        }
    }
    return MHD_YES;
}

static void make_id(char *id) {
    static random_t random;
    if (!random.state && getrandom(&random.state, sizeof random.state, GRND_NONBLOCK) < 0)
        random.state = (uint64_t)loop_now();
    uint64_t bits = random_next(&random);
    for (int digit = 0; digit < 16; digit++, bits >>= 4)
        *id++ = "0123456789abcdef"[bits & 15];
    *id = '\0';
}

static bool is_safe_id(const char *id) {
    size_t length = strspn(id, ALPHANUMERIC "-_.:=+/@");
    return length && length <= LIMIT_REQUEST_ID_BYTES && !id[length];
}

void head_begin(head_t *head, const route_t *routes, const char *target) {
    /* A proxy may send the absolute form, http://host/path. */
    const char *authority = *target == '/' ? NULL : strstr(target, "://");
    if (authority && strchr(authority + 3, '/'))
        target = strchr(authority + 3, '/');
    buffer_add_text(&head->target, target);
    char *path = buffer_text(&head->target), *mark = strchr(path, '?');
    if (mark)
        *mark = '\0';
    head->path = path;
    head->query = mark ? mark + 1 : "";
    head->routes = routes;
    head->route = route_find(routes, path);
    head->method = "other";
    make_id(head->id);
}

bool head_has_method(const head_t *head, const char *method) {
    return strcmp(head->method, method) == 0;
}

bool head_asks_solve(const head_t *head) {
    return head->route && head->route->solve &&
           (head_has_method(head, "POST") || head_has_method(head, "GET") ||
            head_has_method(head, "HEAD"));
}

void head_refuse_size(problem_t *problem, const settings_t *settings) {
    problem_set(problem, PROBLEM_TOO_LARGE, NULL, "What is sent may hold at most %s bytes.",
                grouped(settings->body_bytes).text);
    problem->limit = settings->body_bytes;
}

void head_refuse_query(problem_t *problem) {
    problem_set(problem, PROBLEM_QUERY_TOO_LONG, NULL,
                "The question is too long to fit in a link.");
    problem_advise(problem,
                   "A query may hold at most %s bytes. Use POST, with the question as the body.",
                   grouped(LIMIT_QUERY_BYTES).text);
    problem->limit = LIMIT_QUERY_BYTES;
}

void head_free(head_t *head) {
    buffer_free(&head->target);
    buffer_free(&head->if_none_match);
}

/* What libmicrohttpd lets through although a proxy might frame it otherwise; NULL if nothing. */
static const char *framing_fault(const head_t *head, const headers_t *headers) {
    const char *encoding = headers->last[TRANSFER_ENCODING];
    if (headers->count[CONTENT_LENGTH] + headers->count[TRANSFER_ENCODING] > 1)
        return "Send one Content-Length or one Transfer-Encoding, not several.";
    if (encoding && strcasecmp(encoding, "chunked") != 0)
        return "The only Transfer-Encoding accepted is chunked.";
    if (headers->has_broken_name)
        return "A header may not be folded, or have a space in its name.";
    if (strstr(head->path, "%00") || strstr(head->query, "%00"))
        return "The URL may not hold %00.";
    return NULL;
}

static void check_route(const head_t *head, const headers_t *headers, problem_t *problem) {
    const char *encoding = headers->last[CONTENT_ENCODING];
    if (!head->route) {
        route_refuse_unknown(head->routes, head->path, problem);
    } else if (!strstr(route_methods(head->route), head->method)) {
        problem_set(problem, PROBLEM_METHOD_NOT_ALLOWED, NULL, "%s cannot be asked in this way.",
                    head->route->path);
        problem_advise(problem, "It takes %s.", head->route->solve ? "GET or POST" : "GET");
    } else if (!head_asks_solve(head)) {
        return;
    } else if (!head_has_method(head, "POST") && strlen(head->query) > LIMIT_QUERY_BYTES) {
        head_refuse_query(problem);
    } else if (strncasecmp(head->content_type, "multipart/", strlen("multipart/")) == 0) {
        problem_set(problem, PROBLEM_UNSUPPORTED_MEDIA_TYPE, NULL,
                    "A file must be sent by itself, not inside a form.");
        problem_advise(problem, "With curl, use --data-binary @file in place of -F.");
    } else if (encoding && strcasecmp(encoding, "identity") != 0) {
        problem_set(problem, PROBLEM_UNSUPPORTED_MEDIA_TYPE, NULL,
                    "A question must be sent uncompressed.");
        problem_advise(problem, "Leave out Content-Encoding.");
    }
}

static void identify(head_t *head, address_t peer, const headers_t *headers,
                     const settings_t *settings) {
    const char *id = headers->last[REQUEST_ID], *forwarded_for = headers->last[FORWARDED_FOR];
    if (id && is_safe_id(id))
        memcpy(head->id, id, strlen(id) + 1);
    if (forwarded_for) {
        address_t address = address_of_client(peer, forwarded_for, &settings->trusted_proxies);
        address_format(&address, head->client);
    }
}

void head_read(head_t *head, struct MHD_Connection *connection, address_t peer, const char *method,
               const settings_t *settings, problem_t *problem) {
    static const char *const methods[] = {"POST", "GET",    "HEAD", "OPTIONS",
                                          "PUT",  "DELETE", "PATCH"};

    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (strcmp(method, methods[i]) == 0)
            head->method = methods[i];

    headers_t headers = {0};
    MHD_get_connection_values(connection, MHD_HEADER_KIND, collect, &headers);
    identify(head, peer, &headers, settings);
    head->content_type = headers.last[CONTENT_TYPE] ? headers.last[CONTENT_TYPE] : "";
    format_t accepted =
        headers.accept.size ? accept_format(buffer_text(&headers.accept)) : FORMAT_JSON;
    buffer_free(&headers.accept);
    head->format = accept_query_format(head->query, accepted);
    head->origin = cors_allowed_origin(settings->cors_origins, headers.last[ORIGIN]);
    head->if_none_match = headers.if_none_match;

    const char *fault = framing_fault(head, &headers), *length = headers.last[CONTENT_LENGTH];
    uint64_t body_size = length ? strtoull(length, NULL, 10) : 0;
    bool is_too_large = body_size > (uint64_t)settings->body_bytes;
    head->body_size = headers.last[TRANSFER_ENCODING] || is_too_large ? -1 : (int64_t)body_size;
    if (fault) {
        problem_set(problem, PROBLEM_MALFORMED, NULL, "The request was not sent properly.");
        problem_advise(problem, "%s", fault);
    } else if (is_too_large) {
        head_refuse_size(problem, settings);
    } else {
        check_route(head, &headers, problem);
    }
}
