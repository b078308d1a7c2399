/* Jobs that wait for a worker, oldest first. */
#pragma once

#include "server/pool/job.h"

typedef struct job_queue {
    TAILQ_HEAD(job_list, job) jobs;
    size_t length;
    int64_t overloaded_after; /* microseconds that the oldest job may wait */
} queue_t;

void queue_open(queue_t *queue, int64_t overloaded_after);
void queue_add(queue_t *queue, job_t *job);
void queue_remove(job_t *job);

/* These give NULL if the queue is empty. */
job_t *queue_oldest(const queue_t *queue);

/* The oldest job, but the newest under overload. Serving in order would then start every job with
 * its time nearly spent, and finish none. */
job_t *queue_next(const queue_t *queue, int64_t now);
