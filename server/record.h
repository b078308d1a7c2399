/* What is kept of a finished request, for the log and the metrics. Never its body. */
#pragma once

#include "server/routes.h"

/* nginx's status for a client that left before its answer. */
enum {
    STATUS_CLIENT_LEFT = 499
};

typedef struct {
    const char *id;
    const char *client;
    const char *method;
    const route_t *route; /* NULL if none matched */
    unsigned status;
    problem_code_t code;
    int64_t duration; /* microseconds */
    size_t bytes_in, bytes_out;
} record_t;

/* One of a fixed set, so that no client can add labels or write to the log. */
static inline const char *record_route_name(const route_t *route) {
    return route ? route->path : "unmatched";
}
