/* What is kept of a finished request, for the log and the metrics. Never its body. */
#pragma once

#include "handlers/answer/problem.h"

/* nginx's status for a client that left before its answer. */
enum {
    STATUS_CLIENT_LEFT = 499
};

typedef struct {
    const char *id;
    const char *client;
    const char *method;
    const char *route; /* a string constant, so that no client can add labels or write to the log */
    unsigned status;
    problem_code_t code;
    int64_t duration; /* microseconds */
    size_t bytes_in, bytes_out;
} record_t;
