/* What a client is told when its job ends without an answer. Each sets job->failure. */
#pragma once

#include "server/config/settings.h"
#include "server/pool/job.h"

void failure_queue_full(job_t *job, const settings_t *settings);

/* `ran` says whether the job was in a worker, rather than in the queue. */
void failure_late(job_t *job, bool ran, const settings_t *settings);
void failure_shutdown(job_t *job, bool ran, const settings_t *settings);

void failure_answer_too_large(job_t *job, size_t size);

/* `status` is the dead worker's, from waitpid(). */
bool failure_is_memory(int status);
void failure_death(job_t *job, int status, const settings_t *settings);
