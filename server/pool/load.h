/* How much of a job's time went to other work, so that a missed deadline is blamed rightly. */
#pragma once

#include "server/pool/child.h"

/* Call when the child takes a long slot. */
void load_begin(child_t *child);

/* Call on each tick. It adds to job->crowded for long jobs that run side by side. */
void load_tick(const child_t *children, size_t count, size_t running_long);

/* The microseconds for which the child's job has had no core, by the time of its deadline. */
int64_t load_time_starved(const child_t *child, int64_t deadline_ms);
