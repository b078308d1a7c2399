/* Reading a request's line and headers, and refusing what they alone show to be wrong. */
#pragma once

#include <microhttpd.h>

#include "base/limits.h"
#include "server/http/route.h"

/* The request line and the headers that matter here. */
typedef struct {
    buffer_t target; /* holds `path` and `query` */
    const char *path, *query;
    const char *method;            /* a known method, or "other" */
    const route_t *routes, *route; /* the table, and its row or NULL */
    const char *content_type;
    const char *origin;        /* the value for Access-Control-Allow-Origin, or NULL */
    const char *if_none_match; /* NULL if none */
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
