#include "server/pool/pool.h"

#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/wait.h>

#include "base/count.h"
#include "base/limits.h"
#include "base/memory.h"
#include "server/core/budget.h"
#include "server/pool/child.h"
#include "server/pool/failure.h"
#include "server/pool/known_long.h"
#include "server/pool/load.h"
#include "server/pool/queue.h"
#include "server/telemetry/metrics.h"

enum {
    QUICK_OVERLOAD_MS = 250,
    /* Below this, waking a second worker costs more than it saves. */
    SMALLEST_SHARE = 16,
};

static struct {
    const settings_t *settings;
    child_t *children;
    size_t child_count;
    size_t slots; /* of each kind */
    queue_t quick, slow;
    queue_t suspect; /* quick jobs that resemble a long one, and so give way to the others */
    bool last_start_failed;
} pool;

static size_t count_children(child_state_t state) {
    size_t count = 0;
    for (size_t i = 0; i < pool.child_count; i++)
        count += pool.children[i].state == state;
    return count;
}

static void enqueue(job_t *job) {
    size_t free_slots = pool.slots - count_children(CHILD_LONG);
    if (job->is_long && pool.slow.length >= (size_t)pool.settings->queue + free_slots) {
        failure_queue_full(job, pool.settings);
        job->done(job);
    } else if (job->is_long) {
        queue_add(&pool.slow, job);
    } else {
        bool is_suspect = !free_slots && known_long_holds(known_long_shape(job));
        queue_add(is_suspect ? &pool.suspect : &pool.quick, job);
    }
}

/* Takes a job off its worker, and returns it; NULL if it was cancelled. */
static job_t *take_job(child_t *child, size_t index) {
    job_t *job = child->batch[index];
    child->batch[index] = NULL;
    if (job)
        job->child = NULL;
    return job;
}

/* Puts the batch's jobs back in the queue, from `first` on. */
static void hand_back(child_t *child, size_t first) {
    while (child->batch_size > first) {
        job_t *job = take_job(child, --child->batch_size);
        if (job) {
            /* A killed worker may have sent part of an answer. */
            buffer_free(&job->answer);
            budget_release(&job->answer_claim);
            problem_free(&job->failure);
            enqueue(job);
        }
    }
}

static void start(child_t *child) {
    if (!child_start(child, pool.settings))
        pool.last_start_failed = true;
}

static void replace(child_t *child, restart_t reason) {
    metrics_count_restart(reason);
    if (child->pid)
        kill(child->pid, SIGKILL);
    hand_back(child, child->current);
    child_close(child);
    start(child);
}

static void take_long_slot(child_t *child) {
    child->state = CHILD_LONG;
    load_begin(child);
}

static void on_long(child_t *child) {
    hand_back(child, child->current + 1);
    job_t *job = child_current_job(child);
    if (!job) {
        replace(child, RESTART_HANG_UP);
        return;
    }
    job->is_long = job->ran_long = true;
    known_long_set(known_long_shape(job), true);
    if (child->state == CHILD_LONG)
        return;
    known_long_set(job->fingerprint, true);
    if (count_children(CHILD_LONG) < pool.slots)
        take_long_slot(child);
    else
        replace(child, RESTART_NO_SLOT);
}

static void on_note(child_t *child, wire_kind_t kind) {
    if (kind == WIRE_LONG) {
        on_long(child);
        return;
    }
    job_t *job = kind == WIRE_READY ? NULL : take_job(child, child->current++);
    if (kind != WIRE_ANSWER) {
        hand_back(child, child->current);
        child->batch_size = child->current = 0;
        child->state = CHILD_IDLE;
        pool.last_start_failed = false;
    }
    if (job) {
        known_long_set(job->fingerprint, job->ran_long);
        job->done(job);
    }
}

static void on_death(child_t *child, int status) {
    child->pid = 0; /* reaped, so no longer ours to signal */
    while (child_receive(child)) {
    }
    if (child->pid)
        return; /* its last notes had it replaced already */
    if (child->state == CHILD_STARTING) {
        child_close(child); /* the next tick tries again, which spares a tight loop */
        pool.last_start_failed = true;
        return;
    }
    job_t *culprit = NULL;
    if (child->batch_size - child->current == 1)
        culprit = take_job(child, child->current);
    /* Of several, any may be to blame, since answers wait in the worker until the batch ends. */
    for (size_t i = child->current; i < child->batch_size; i++)
        if (child->batch[i])
            child->batch[i]->runs_alone = true;
    replace(child, failure_is_memory(status) ? RESTART_MEMORY : RESTART_CRASH);
    if (culprit) {
        failure_death(culprit, status, pool.settings);
        culprit->done(culprit);
    }
}

void pool_reap(void) {
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;)
        for (size_t i = 0; i < pool.child_count; i++)
            if (pool.children[i].pid == pid)
                on_death(&pool.children[i], status);
}

void pool_submit(job_t *job) {
    if (!pool.children) {
        failure_shutdown(job, false, pool.settings);
        job->done(job);
        return;
    }
    job->submitted_at = loop_now();
    job->fingerprint = known_long_fingerprint(job);
    job->is_long = known_long_holds(job->fingerprint);
    enqueue(job);
}

void pool_cancel(job_t *job) {
    child_t *child = job->child;
    if (job->queue)
        queue_remove(job);
    for (size_t i = 0; child && i < child->batch_size; i++)
        if (child->batch[i] == job)
            take_job(child, i);
    /* A quick job will be over sooner than a new worker could start. */
    if (child && (child->state == CHILD_LONG || job->request.body_size > LIMIT_SMALL_BYTES))
        replace(child, RESTART_HANG_UP);
}

static bool can_share(const job_t *job) {
    return !job->is_long && !job->runs_alone && job->request.body_size <= LIMIT_SMALL_BYTES;
}

static void send_batch(child_t *child, queue_t *queue, size_t most) {
    int64_t now = loop_now();
    job_t *job = queue_next(queue, now);
    child->state = CHILD_QUICK;
    if (job->is_long)
        take_long_slot(child);
    most = can_share(job) ? MIN(most, CHILD_BATCH_JOBS) : 1;
    do {
        queue_remove(job);
        job->started_at = now;
        child_add_job(child, job);
        job = queue_next(queue, now);
    } while (child->batch_size < most && job && can_share(job));
    child_send_batch(child);
}

static size_t count_queued(void) {
    return pool.quick.length + pool.suspect.length + pool.slow.length;
}

void pool_dispatch(void) {
    for (size_t i = 0; i < pool.child_count && count_queued(); i++) {
        if (pool.children[i].state != CHILD_IDLE)
            continue;
        size_t quick_slots = pool.slots - count_children(CHILD_QUICK);
        if (pool.quick.length && quick_slots)
            send_batch(&pool.children[i], &pool.quick,
                       MAX(howmany(pool.quick.length, quick_slots), SMALLEST_SHARE));
        else if (pool.slow.length && count_children(CHILD_LONG) < pool.slots)
            send_batch(&pool.children[i], &pool.slow, 1);
        else if (pool.suspect.length && quick_slots)
            send_batch(&pool.children[i], &pool.suspect, SMALLEST_SHARE);
    }
}

/* Fails every job that was submitted before `cutoff`. */
static void expire(int64_t cutoff, void (*fail)(job_t *, bool ran, const settings_t *)) {
    for (child_t *child = pool.children; child < pool.children + pool.child_count; child++) {
        job_t *job = child_current_job(child);
        if (job ? job->submitted_at < cutoff
                : child->state == CHILD_QUICK && child->batch_sent_at < cutoff) {
            int64_t starved = load_time_starved(child, pool.settings->deadline_ms);
            take_job(child, child->current);
            replace(child, RESTART_DEADLINE);
            if (job) {
                job->starved = starved;
                fail(job, true, pool.settings);
                job->done(job);
            }
        }
    }
    queue_t *queues[] = {&pool.quick, &pool.suspect, &pool.slow};
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        for (job_t *job; (job = queue_oldest(queues[i])) && job->submitted_at < cutoff;) {
            queue_remove(job);
            fail(job, false, pool.settings);
            job->done(job);
        }
    }
}

void pool_tick(void) {
    load_tick(pool.children, pool.child_count, count_children(CHILD_LONG));
    expire(loop_now() - microseconds(pool.settings->deadline_ms), failure_late);
    for (size_t i = 0; i < pool.child_count; i++)
        if (pool.children[i].state == CHILD_ABSENT)
            start(&pool.children[i]);
}

pool_stats_t pool_stats(void) {
    size_t workers = pool.child_count - count_children(CHILD_ABSENT);
    return (pool_stats_t){
        .can_solve = !pool.last_start_failed || workers > count_children(CHILD_STARTING),
        .workers = workers,
        .busy_quick = count_children(CHILD_QUICK),
        .busy_long = count_children(CHILD_LONG),
        .queued_quick = pool.quick.length + pool.suspect.length,
        .queued_long = pool.slow.length,
    };
}

void pool_open(const settings_t *settings) {
    pool.settings = settings;
    pool.slots = (size_t)settings->workers;
    pool.child_count = 2 * pool.slots;
    pool.children = memory_zeroed(pool.child_count, sizeof *pool.children);
    queue_open(&pool.quick, microseconds(QUICK_OVERLOAD_MS));
    queue_open(&pool.suspect, microseconds(QUICK_OVERLOAD_MS));
    queue_open(&pool.slow, microseconds(settings->deadline_ms) / 2);
    for (size_t i = 0; i < pool.child_count; i++) {
        pool.children[i].on_note = on_note;
        if (!child_start(&pool.children[i], settings))
            err(EXIT_FAILURE, "cannot start a worker");
    }
    while (count_children(CHILD_STARTING))
        loop_turn(-1);
    if (!count_children(CHILD_IDLE))
        errx(EXIT_FAILURE, "the workers end as soon as they start");
}

void pool_close(void) {
    expire(INT64_MAX, failure_shutdown);
    for (child_t *child = pool.children; child < pool.children + pool.child_count; child++) {
        pid_t pid = child->pid;
        if (pid) {
            /* A stopped worker would never see its socket close. Sent any later, this could cancel
             * the SIGSTOP with which LeakSanitizer inspects an exiting worker, and hang it. */
            kill(pid, SIGCONT);
            child_close(child);
            waitpid(pid, NULL, 0);
        }
    }
    free(pool.children);
    pool.children = NULL;
    pool.child_count = 0;
}
