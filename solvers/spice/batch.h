/* Jobs that are alike, whose work cannot be told from their size: badly scaled cells make a program
 * tens of times slower. So a few are done first, and the rest are judged by those. Work is counted
 * (see lp_effort_t), not timed, so the same question always gets the same verdict. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    /* Does one job, and returns its work in microseconds: 0 if a short cut spared it all. */
    double (*run)(void *context, size_t job);
    void *context;
    size_t count, done;
    size_t worked;         /* how many of those took any work */
    double spent, dearest; /* on all of them, and on one */
} spice_batch_t;

/* Does a few jobs, or all if they take little work. */
void spice_batch_sample(spice_batch_t *batch);

/* Does one more, which there must be. */
void spice_batch_run_next(spice_batch_t *batch);

/* Does the other jobs. False if it stopped after `work` more microseconds. */
bool spice_batch_finish(spice_batch_t *batch, double work);

/* The likely work of one job that has no short cut, and of all that are left. */
double spice_batch_each(const spice_batch_t *batch);
double spice_batch_left(const spice_batch_t *batch);
/* By how much the latter may be out. */
double spice_batch_doubt(const spice_batch_t *batch);
