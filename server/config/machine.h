/* What the machine, or the container, allows this process. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

typedef struct {
    int64_t cores; /* at least 1; a quota of 1.5 counts as 2 */
    int64_t memory_bytes;
    int64_t descriptors;
} machine_t;

/* Also raises the limit on open descriptors as far as it goes. */
machine_t machine_measure(void);

/* Lowers cores and memory to the limits of a cgroup (v1 or v2) and of those above it. `mount` is
 * /sys/fs/cgroup, and `group` is a path below it that starts with a slash. */
void machine_apply_cgroup(machine_t *machine, const char *mount, const char *group);

/* The microseconds for which a process has been ready to run but had no core, since it began. 0 if
 * the kernel does not say. */
int64_t machine_time_starved(pid_t pid);
