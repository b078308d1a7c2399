/* What a route is, and finding a path's. The table itself is server/routes.c. */
#pragma once

#include "base/embedded.h"
#include "handlers/handler.h"
#include "server/config/settings.h"

typedef struct {
    const char *path;
    format_t format;
    bool draining;
    const settings_t *settings;
    const struct route *routes;
} page_request_t;

typedef struct {
    const char *media_type;
    const embedded_t *file; /* sent in place of `bytes`, if set */
    buffer_t bytes;
} content_t;

/* Fills `content`, or sets `problem`. */
typedef void page_t(const page_request_t *request, content_t *content, problem_t *problem);

/* A table ends with {0}. */
typedef struct route {
    const char *path; /* a final * stands for any rest */
    /* One of these is set: */
    const handler_t *solve; /* GET, HEAD and POST, in a worker */
    page_t *show;           /* GET and HEAD, in the front, bypassing the queue and the buffers */
} route_t;

/* NULL if there is none. The path may end in a slash. */
const route_t *route_find(const route_t *routes, const char *path);

/* The value of its Allow header. */
const char *route_methods(const route_t *route);

/* Sets `not_found`, listing the routes. */
void route_refuse_unknown(const route_t *routes, const char *path, problem_t *problem);
