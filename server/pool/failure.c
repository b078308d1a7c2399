#include "server/pool/failure.h"

#include <signal.h>
#include <sys/wait.h>

#include "base/memory.h"
#include "server/core/budget.h"
#include "server/core/loop.h"

void failure_queue_full(job_t *job, const settings_t *settings) {
    problem_set(&job->failure, PROBLEM_BUSY, NULL,
                "This is a long solve, and the queue for those is full. Try again shortly.");
    job->failure.limit = settings->queue;
}

void failure_late(job_t *job, bool ran, const settings_t *settings) {
    double seconds = (double)settings->deadline_ms / 1000;
    /* The question is to blame only if it had the machine for nearly the whole time. */
    int64_t slack = microseconds(settings->deadline_ms) / 10;
    if (!ran || job->started_at - job->submitted_at + job->starved >= slack)
        problem_set(&job->failure, PROBLEM_BUSY, NULL,
                    "Other work used up too much of the deadline of %g s. Try again shortly.",
                    seconds);
    else if (job->crowded >= slack)
        problem_set(
            &job->failure, PROBLEM_DEADLINE, NULL,
            "The solve passed its deadline of %g s while other long solves shared the machine. "
            "It may finish when the service is quieter.",
            seconds);
    else
        problem_set(&job->failure, PROBLEM_DEADLINE, NULL,
                    "The solve passed its deadline of %g s. Ask a smaller question.", seconds);
    job->failure.limit = settings->deadline_ms;
}

void failure_shutdown(job_t *job, bool ran, const settings_t *settings) {
    (void)ran, (void)settings;
    problem_set(&job->failure, PROBLEM_BUSY, NULL, "The service is shutting down.");
}

void failure_answer_too_large(job_t *job, size_t size) {
    problem_set(&job->failure, PROBLEM_OUT_OF_MEMORY, NULL,
                "The answer takes %s bytes, and this service can hold %s. Ask for less of it.",
                grouped((int64_t)size).text, grouped((int64_t)budget_largest_claim()).text);
    job->failure.limit = (int64_t)budget_largest_claim();
}

/* A SIGKILL that the front did not send is the kernel's answer to a full container. */
bool failure_is_memory(int status) {
    return WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL
                               : WEXITSTATUS(status) == MEMORY_EXHAUSTED_STATUS;
}

void failure_death(job_t *job, int status, const settings_t *settings) {
    if (failure_is_memory(status)) {
        problem_set(&job->failure, PROBLEM_OUT_OF_MEMORY, NULL,
                    "The solve ran out of memory (its cap is %s MiB). Ask a smaller question.",
                    grouped(settings->memory_bytes >> 20).text);
        job->failure.limit = settings->memory_bytes;
    } else {
        problem_set(&job->failure, PROBLEM_INTERNAL, NULL,
                    "The solve crashed (%s). This is a bug; please report the request.",
                    WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "early exit");
    }
}
