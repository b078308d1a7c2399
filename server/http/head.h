/* Reading a request's line and headers, and refusing what they alone show to be wrong. */
#pragma once

#include <microhttpd.h>

#include "base/limits.h"
#include "server/http/etag.h"
#include "server/http/route.h"

/* The request line and the headers that matter here. */
typedef struct {
    buffer_t target; /* holds `path` and `query` */
    const char *path, *query;
    const char *method;            /* a known method, or "other" */
    const route_t *routes, *route; /* the table, and its row or NULL */
    const char *content_type;
    int64_t body_size;  /* as declared; -1 if it comes in chunks or is refused */
    const char *origin; /* the value for Access-Control-Allow-Origin, or NULL */
    buffer_t if_none_match;
    etag_t etag; /* of a question that is all in its URL */
    format_t format;
    char id[LIMIT_REQUEST_ID_BYTES + 1];
    char client[INET6_ADDRSTRLEN];
} head_t;

/* From the request line's raw target. Also makes an id, in case the client brings none. */
void head_begin(head_t *head, const route_t *routes, const char *target);

/* Sets `problem` if the request cannot be served. */
void head_read(head_t *head, struct MHD_Connection *connection, address_t peer, const char *method,
               const settings_t *settings, problem_t *problem);

bool head_has_method(const head_t *head, const char *method);
bool head_asks_solve(const head_t *head);

void head_refuse_size(problem_t *problem, const settings_t *settings);
void head_refuse_query(problem_t *problem);

void head_free(head_t *head);
