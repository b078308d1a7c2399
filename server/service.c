#include "server/service.h"

#include <err.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/allowance.h"
#include "base/limits.h"
#include "server/core/budget.h"
#include "server/core/loop.h"
#include "server/http/endpoint.h"
#include "server/http/etag.h"
#include "server/http/http.h"
#include "server/pool/pool.h"
#include "server/routes.h"
#include "server/telemetry/log.h"

enum {
    /* How often deadlines are checked, and so how far one may be overrun. */
    TICK_MS = 25,
    IDLE_TICK_MS = 1000,
    /* Larger buffers get their own mappings, which go back to the system when freed. */
    MAPPED_BYTES = 256 << 10,
    /* The memory of fewer closed connections than this is not worth returning. */
    TRIM_CONNECTIONS = 64,
};

typedef struct {
    const settings_t *settings;
    watch_t signals;
    int64_t stop_by; /* 0 until the drain begins */
} service_t;

static void on_signal(void *context, uint32_t events) {
    (void)events;
    service_t *service = context;
    struct signalfd_siginfo signal;
    while (read(service->signals.descriptor, &signal, sizeof signal) == sizeof signal) {
        if (signal.ssi_signo == SIGCHLD) {
            pool_reap();
        } else if (!service->stop_by) {
            service->stop_by =
                loop_now() + microseconds(service->settings->deadline_ms + LIMIT_STALL_MS);
            http_drain();
        } else if (signal.ssi_signo == SIGINT) {
            service->stop_by = loop_now(); /* a second Ctrl-C */
        }
    }
}

static void watch_signals(service_t *service) {
    sigset_t handled;
    sigemptyset(&handled);
    sigaddset(&handled, SIGTERM);
    sigaddset(&handled, SIGINT);
    sigaddset(&handled, SIGCHLD);
    sigprocmask(SIG_BLOCK, &handled, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* if it was inherited as ignored, exit statuses would be lost */
    int descriptor = signalfd(-1, &handled, SFD_NONBLOCK | SFD_CLOEXEC);
    if (descriptor < 0)
        err(EXIT_FAILURE, "cannot watch for signals");
    service->signals = (watch_t){.descriptor = descriptor, .ready = on_signal, .context = service};
    loop_watch(&service->signals, EPOLLIN);
}

static bool has_drained(const service_t *service) {
    return service->stop_by && (!http_requests_under_way() || loop_now() >= service->stop_by);
}

/* free() keeps the memory of closed connections, so return it whenever half of them have gone. */
static void return_memory(void) {
    static size_t peak;
    size_t open = http_connections();
    peak = MAX(peak, open);
    if (peak - open >= MAX(peak / 2, TRIM_CONNECTIONS)) {
        malloc_trim(0);
        peak = open;
    }
}

static void serve(const service_t *service) {
    for (int64_t next_tick = 0; !has_drained(service);) {
        loop_turn(http_sleep_ms(http_requests_under_way() ? TICK_MS : IDLE_TICK_MS));
        if (loop_now() >= next_tick) {
            pool_tick();
            http_tick();
            return_memory();
            next_tick = loop_now() + microseconds(TICK_MS);
        }
        pool_dispatch(); /* the workers start on their next batch while the answers go out */
        http_run();
        pool_dispatch();
    }
}

void service_run(const settings_t *settings) {
    mallopt(M_MMAP_THRESHOLD, MAPPED_BYTES);
    buffer_t url = {0};
    int listener = endpoint_listen(settings, &url);
    service_t service = {.settings = settings};
    loop_open();
    watch_signals(&service);
    budget_open((size_t)settings->buffer_bytes);
    allowance_set((allowance_t){settings->deadline_ms, (int64_t)budget_largest_claim()});
    pool_open(settings);
    etag_open();
    http_open(settings, routes, listener);
    if (settings->log)
        log_open();
    fprintf(stderr,
            "puzzled %s is listening on %s\n"
            "Open that in a browser, or try:\n"
            "  curl '%s/pirates?pirates=5&coins=100'\n",
            PUZZLED_VERSION, buffer_text(&url), buffer_text(&url));
    buffer_free(&url);

    serve(&service);

    pool_close();
    http_close();
    log_close();
    loop_close();
}
