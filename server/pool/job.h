/* One solve, from its body's last byte to its answer. */
#pragma once

#include <sys/queue.h>

#include "handlers/handler.h"

typedef struct job {
    /* Set by the caller, and left alone until `done` is called or the job is cancelled. */
    uint32_t route; /* its index in the table */
    request_t request;
    void (*done)(struct job *job);
    void *context;

    /* The outcome: the worker's answer or problem, or else a failure that the front saw. */
    handled_t handled;
    buffer_t answer;
    size_t answer_claim; /* on the budget; the caller releases it */
    problem_t failure;

    /* The pool's. */
    int64_t submitted_at, started_at;
    int64_t starved; /* microseconds since then without a core; known once it is late */
    int64_t crowded; /* and beside other long solves, which share caches and perhaps a core */
    uint64_t fingerprint;
    bool is_long;            /* it needs a long slot */
    bool ran_long;           /* and has shown so itself, not just by its fingerprint */
    bool runs_alone;         /* it was in a batch whose worker crashed, and may be to blame */
    struct job_queue *queue; /* where it waits, or NULL */
    struct child *child;     /* where it runs, or NULL */
    TAILQ_ENTRY(job) link;
} job_t;
