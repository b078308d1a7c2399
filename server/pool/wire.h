/* What the front and a worker say over their socket. Both are the same binary, so structs go as
 * they are.
 *
 * The front sends a batch of jobs, and no more until the batch has ended. The worker answers them
 * in order, and may end the batch early, which hands the rest back. Batching shares the cost of
 * system calls and context switches, which dwarfs that of a small solve. */
#pragma once

#include <inttypes.h>

/* The worker's end of the socket, and the argument that makes the binary a worker. */
#define WIRE_DESCRIPTOR 3
#define WIRE_WORKER_FLAG "--worker"
/* The argument after it: the cap on memory, the deadline in ms, and the largest answer. */
#define WIRE_LIMITS "%" PRId64 ",%" PRId64 ",%" PRId64

/* Followed by `size` bytes of jobs. */
typedef struct {
    uint64_t size;
} wire_batch_t;

/* Followed by the query and the content type, each with its NUL, and the body. */
typedef struct {
    uint32_t route;
    uint32_t format; /* a format_t */
    uint64_t body_size;
} wire_job_t;

typedef enum {
    WIRE_READY,       /* the worker has started */
    WIRE_ANSWER,      /* to the next job */
    WIRE_LAST_ANSWER, /* and the batch ends */
    WIRE_LONG,        /* the next job has used up its slice, and will be the batch's last */
} wire_kind_t;

/* Followed by `size` bytes of answer. */
typedef struct {
    uint16_t kind;
    uint16_t format; /* a format_t */
    uint32_t code;   /* a problem_code_t */
    uint64_t size;
} wire_note_t;
