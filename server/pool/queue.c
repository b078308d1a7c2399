#include "server/pool/queue.h"

void queue_open(queue_t *queue, int64_t overloaded_after) {
    *queue = (queue_t){.overloaded_after = overloaded_after};
    TAILQ_INIT(&queue->jobs);
}

void queue_add(queue_t *queue, job_t *job) {
    /* A new job belongs at the end, and one handed back near the start. */
    job_t *newest = TAILQ_LAST(&queue->jobs, job_list);
    if (!newest || newest->submitted_at <= job->submitted_at) {
        TAILQ_INSERT_TAIL(&queue->jobs, job, link);
    } else {
        job_t *later = TAILQ_FIRST(&queue->jobs);
        while (later->submitted_at < job->submitted_at)
            later = TAILQ_NEXT(later, link);
        TAILQ_INSERT_BEFORE(later, job, link);
    }
    job->queue = queue;
    queue->length++;
}

void queue_remove(job_t *job) {
    TAILQ_REMOVE(&job->queue->jobs, job, link);
    job->queue->length--;
    job->queue = NULL;
}

job_t *queue_oldest(const queue_t *queue) {
    return TAILQ_FIRST(&queue->jobs);
}

job_t *queue_next(const queue_t *queue, int64_t now) {
    job_t *oldest = queue_oldest(queue);
    if (oldest && now - oldest->submitted_at > queue->overloaded_after)
        return TAILQ_LAST(&queue->jobs, job_list);
    return oldest;
}
