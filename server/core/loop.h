/* The front's one event loop, and its clock. */
#pragma once

#include <stdint.h>
#include <sys/epoll.h>

typedef struct {
    int descriptor;
    void (*ready)(void *context, uint32_t events); /* NULL if waking the loop is enough */
    void *context;
    uint32_t events; /* those now watched for */
} watch_t;

void loop_open(void);
void loop_close(void);

/* Starts or changes watching; no events stops it. The watch must not move meanwhile. */
void loop_watch(watch_t *watch, uint32_t events);

/* Waits for events, and calls the watches that have some. */
void loop_turn(int timeout_ms);

/* Monotonic microseconds. */
int64_t loop_now(void);

static inline int64_t microseconds(int64_t milliseconds) {
    return milliseconds * 1000;
}
