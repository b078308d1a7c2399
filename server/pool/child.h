/* The front's side of one worker: its process, its socket, and the batch that it holds. Nothing
 * here blocks. What to do about each event is the pool's business. */
#pragma once

#include <sys/types.h>

#include "server/config/settings.h"
#include "server/core/loop.h"
#include "server/pool/job.h"
#include "server/pool/wire.h"

enum {
    CHILD_BATCH_JOBS = 128
};

typedef enum {
    CHILD_ABSENT,
    CHILD_STARTING,
    CHILD_IDLE,
    CHILD_QUICK,
    CHILD_LONG,
} child_state_t;

typedef struct child {
    child_state_t state;
    pid_t pid;
    watch_t socket;

    /* Called after each whole note. An answer is in the current job by then. */
    void (*on_note)(struct child *child, wire_kind_t kind);

    job_t *batch[CHILD_BATCH_JOBS]; /* NULL where a job was cancelled */
    size_t batch_size;
    int64_t starved_before; /* machine_time_starved(), when it took a long slot */
    int64_t batch_sent_at;
    size_t current; /* the first job without an answer */

    buffer_t outgoing;
    const char *large_body; /* follows `outgoing`, straight from the job */
    size_t large_body_size;
    size_t sent;

    wire_note_t note;
    size_t received; /* of the note and its answer */
} child_t;

/* False, with errno set, if the system refuses. */
bool child_start(child_t *child, const settings_t *settings);

/* Closes the socket, which ends an idle worker. The caller has taken its jobs back. */
void child_close(child_t *child);

/* Only the last job of a batch may have a large body. */
void child_add_job(child_t *child, job_t *job);
void child_send_batch(child_t *child);

/* Takes in what has arrived. Returns whether there was anything. */
bool child_receive(child_t *child);

/* NULL if there is none, or it was cancelled. */
job_t *child_current_job(const child_t *child);
