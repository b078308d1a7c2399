#include "server/pool/load.h"

#include <sys/param.h>

#include "base/limits.h"

void load_begin(child_t *child) {
    child->starved_before = machine_time_starved(child->pid);
}

void load_tick(const child_t *children, size_t count, size_t running_long) {
    static int64_t ticked_at;
    int64_t now = loop_now();
    for (size_t i = 0; running_long > 1 && i < count; i++) {
        job_t *job = child_current_job(&children[i]);
        if (job && children[i].state == CHILD_LONG)
            job->crowded += now - MAX(ticked_at, job->started_at);
    }
    ticked_at = now;
}

int64_t load_time_starved(const child_t *child, int64_t deadline_ms) {
    if (child->state == CHILD_LONG)
        return machine_time_starved(child->pid) - child->starved_before;
    /* It is still quick, so it has had a slice at most, give or take the timer's grain. */
    return microseconds(MAX(deadline_ms - INT64_C(2) * LIMIT_QUICK_SOLVE_MS, 0));
}
