/* The one route table. It also yields 404, 405, OPTIONS and the labels of logs and metrics. */
#pragma once

#include "handlers/handler.h"
#include "server/pages.h"

typedef struct {
    const char *path; /* a final * stands for any rest */
    /* One of these is set: */
    handler_t *solve; /* POST, in a worker */
    page_t *show;     /* GET and HEAD, in the front, bypassing the queue and the buffers */
} route_t;

enum {
    ROUTE_COUNT = 12
};

extern const route_t routes[ROUTE_COUNT];

/* NULL if there is none. */
const route_t *route_find(const char *path);

/* The value of its Allow header. */
const char *route_methods(const route_t *route);

/* Sets `not_found`, listing the routes. */
void route_refuse_unknown(const char *path, problem_t *problem);
