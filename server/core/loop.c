#include "server/core/loop.h"

#include <err.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    EVENTS_PER_TURN = 64
};

static int epoll = -1;

void loop_open(void) {
    epoll = epoll_create1(EPOLL_CLOEXEC);
    if (epoll < 0)
        err(EXIT_FAILURE, "cannot start the event loop");
}

void loop_close(void) {
    close(epoll);
}

void loop_watch(watch_t *watch, uint32_t events) {
    if (events == watch->events)
        return;
    int change = !events ? EPOLL_CTL_DEL : watch->events ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
    struct epoll_event event = {.events = events, .data.ptr = watch};
    if (epoll_ctl(epoll, change, watch->descriptor, &event) < 0)
        err(EXIT_FAILURE, "cannot watch a descriptor");
    watch->events = events;
}

void loop_turn(int timeout_ms) {
    struct epoll_event events[EVENTS_PER_TURN];
    int count = epoll_wait(epoll, events, EVENTS_PER_TURN, timeout_ms);
    for (int i = 0; i < count; i++) {
        watch_t *watch = events[i].data.ptr;
        if (watch->events && watch->ready) /* an earlier call may have stopped it */
            watch->ready(watch->context, events[i].events);
    }
}

int64_t loop_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}
