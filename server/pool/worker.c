#include "server/pool/worker.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/allowance.h"
#include "base/limits.h"
#include "base/memory.h"
#include "server/pool/wire.h"

enum {
    TICKS_PER_SLICE = 3,
    FIRST_READ_BYTES = 65536,
    /* Freed memory is kept this long, which spares a run of large solves their page faults. */
    KEEP_MEMORY_MS = 1000,
    KEEP_MEMORY_BYTES = 32 << 20,
};

static const handler_t *(*find_handler)(size_t route);

/* A timer ticks with the CPU time used, so timing a job costs no system call. Its signal handler
 * may send the outbox only while a job runs, which is when nothing else touches it. */
static buffer_t outbox;
static atomic_uint ticks;
static atomic_int ticks_until_long; /* 0 between jobs, and once a job has been reported */

static void send_all(const void *bytes, size_t size) {
    for (const char *at = bytes; size;) {
        ssize_t sent = write(WIRE_DESCRIPTOR, at, size);
        if (sent < 0 && errno != EINTR)
            _exit(EXIT_SUCCESS); /* the front is gone */
        if (sent > 0) {
            at += sent;
            size -= (size_t)sent;
        }
    }
}

static void send_outbox(void) {
    send_all(outbox.data, outbox.size);
    outbox.size = 0;
}

static void on_tick(int signal_number) {
    (void)signal_number;
    int saved_errno = errno;
    ticks++;
    if (ticks_until_long > 0 && --ticks_until_long == 0) {
        send_outbox();
        send_all(&(wire_note_t){.kind = WIRE_LONG}, sizeof(wire_note_t));
    }
    errno = saved_errno;
}

/* False once the front has closed the socket. */
static bool receive_batch(buffer_t *inbox) {
    inbox->size = 0;
    for (size_t needed = sizeof(wire_batch_t); inbox->size < needed;) {
        size_t room = inbox->size ? needed - inbox->size : FIRST_READ_BYTES;
        ssize_t got = read(WIRE_DESCRIPTOR, buffer_room(inbox, room), room);
        if (got <= 0)
            return false;
        inbox->size += (size_t)got;
        if (inbox->size >= sizeof(wire_batch_t))
            needed = sizeof(wire_batch_t) + ((const wire_batch_t *)inbox->data)->size;
    }
    return true;
}

/* Runs the job at *at, and moves past it. */
static handled_t run_job(const char **at, buffer_t *answer) {
    wire_job_t job;
    memcpy(&job, *at, sizeof job);
    request_t request = {.query = *at + sizeof job, .body_size = job.body_size};
    request.content_type = strchr(request.query, '\0') + 1;
    request.body = strchr(request.content_type, '\0') + 1;
    request.format = job.format;
    *at = request.body + request.body_size;

    ticks_until_long = TICKS_PER_SLICE;
    handled_t handled = handler_run(find_handler(job.route), &request, answer);
    ticks_until_long = 0;
    return handled;
}

/* Ends at the first tick, so that no answer or job waits long behind others. Returns whether the
 * work was heavy: a second tick means that one job ran for a whole one. */
static bool run_batch(const buffer_t *inbox, buffer_t *answer) {
    unsigned ticks_at_start = ticks;
    const char *at = inbox->data + sizeof(wire_batch_t);
    for (bool last = false; !last;) {
        handled_t handled = run_job(&at, answer);
        last = at == inbox->data + inbox->size || ticks != ticks_at_start;
        wire_note_t note = {last ? WIRE_LAST_ANSWER : WIRE_ANSWER, (uint16_t)handled.format,
                            handled.code, answer->size};
        buffer_add(&outbox, &note, sizeof note);
        if (answer->size <= LIMIT_SMALL_BYTES) {
            buffer_add(&outbox, answer->data, answer->size);
        } else {
            send_outbox();
            send_all(answer->data, answer->size);
        }
    }
    send_outbox();
    return ticks - ticks_at_start > 1;
}

void worker_cap_memory(uint64_t bytes) {
#ifdef __SANITIZE_ADDRESS__
    (void)bytes; /* the sanitizer's shadow memory would count */
#else
    /* Heap and private mappings, so the libraries' code does not count. */
    setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
    mallopt(M_MMAP_THRESHOLD, KEEP_MEMORY_BYTES / 4);
    mallopt(M_TRIM_THRESHOLD, KEEP_MEMORY_BYTES);
#endif
}

static void set_up_signals(void) {
    /* A signal to the whole group must not break the front's drain. Both arrive blocked. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    struct timeval tick = {.tv_usec = LIMIT_QUICK_SOLVE_MS * 1000 / TICKS_PER_SLICE};
    setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
}

static bool stays_idle(void) {
    return poll(&(struct pollfd){WIRE_DESCRIPTOR, POLLIN, 0}, 1, KEEP_MEMORY_MS) == 0;
}

int worker_main(const char *limits, const handler_t *(*handler_of)(size_t route)) {
    int64_t memory_bytes;
    allowance_t allowance;
    if (sscanf(limits, WIRE_LIMITS, &memory_bytes, &allowance.deadline_ms,
               &allowance.answer_bytes) != 3)
        return EXIT_FAILURE;
    allowance_set(allowance);
    find_handler = handler_of;
    prctl(PR_SET_NAME, "puzzled-worker");
    set_up_signals();
    worker_cap_memory((uint64_t)memory_bytes);
    handler_setup();
    send_all(&(wire_note_t){.kind = WIRE_READY}, sizeof(wire_note_t));

    buffer_t inbox = {0}, answer = {0};
    while (receive_batch(&inbox)) {
        if (run_batch(&inbox, &answer)) {
            /* What one request leaves behind must not count against the next one's cap. */
            buffer_free(&inbox);
            buffer_free(&answer);
            memory_release_caches();
            if (stays_idle())
                malloc_trim(0);
        }
    }
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    buffer_free(&inbox);
    buffer_free(&answer);
    buffer_free(&outbox);
    memory_release_caches();
    return EXIT_SUCCESS;
}
