/* Runs jobs in worker processes, so that a crash, a deadline or a memory cap costs one request.
 *
 * Every job starts as quick. One that outlasts its slice of CPU time becomes long, and only
 * `workers` long jobs run at once, with as many processes again left for quick ones. A long job
 * beyond that is killed, and starts again when a slot is free; solves are pure, so that is safe. */
#pragma once

#include "server/config/settings.h"
#include "server/pool/job.h"
#include "server/telemetry/metrics.h"

/* Returns once a worker is ready, or exits with a message. */
void pool_open(const settings_t *settings);
/* Fails the remaining jobs, and any later ones, as `busy`, and waits for the workers to exit. */
void pool_close(void);

/* job->done may be called before this returns. */
void pool_submit(job_t *job);
/* Frees the job's place or its worker. job->done is not called. */
void pool_cancel(job_t *job);

/* Hands waiting jobs to idle workers. Call it once per turn of the loop, so that batches form. */
void pool_dispatch(void);
/* Enforces deadlines, and retries workers that would not start. */
void pool_tick(void);
/* Call on SIGCHLD. It reaps any child, as PID 1 must. */
void pool_reap(void);

pool_stats_t pool_stats(void);
