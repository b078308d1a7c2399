#include "server/config/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Up to two numbers from a file. One that is missing, "max" or -1 is not positive. */
typedef struct {
    int64_t first, second;
} pair_t;

static pair_t read_pair(const char *mount, const char *controller, const char *group,
                        const char *name) {
    char path[2 * PATH_MAX], line[64] = "";
    snprintf(path, sizeof path, "%s%s%s/%s", mount, controller, group, name);
    FILE *file = fopen(path, "re");
    if (file) {
        if (!fgets(line, sizeof line, file))
            line[0] = '\0';
        fclose(file);
    }
    char *rest;
    int64_t first = strtoll(line, &rest, 10);
    return (pair_t){first, strtoll(rest, NULL, 10)};
}

static void lower(int64_t *value, int64_t limit) {
    if (limit > 0 && limit < *value)
        *value = limit;
}

static void lower_cores(machine_t *machine, int64_t quota, int64_t period) {
    if (quota > 0 && period > 0)
        lower(&machine->cores, (quota + period - 1) / period);
}

void machine_apply_cgroup(machine_t *machine, const char *mount, const char *group) {
    char level[PATH_MAX];
    snprintf(level, sizeof level, "%s", group);
    for (;;) {
        pair_t quota = read_pair(mount, "", level, "cpu.max");
        lower_cores(machine, quota.first, quota.second);
        lower_cores(machine, read_pair(mount, "/cpu", level, "cpu.cfs_quota_us").first,
                    read_pair(mount, "/cpu", level, "cpu.cfs_period_us").first);
        lower(&machine->memory_bytes, read_pair(mount, "", level, "memory.max").first);
        lower(&machine->memory_bytes,
              read_pair(mount, "/memory", level, "memory.limit_in_bytes").first);
        char *slash = strrchr(level, '/');
        if (!slash)
            return;
        *slash = '\0';
    }
}

static void apply_own_cgroups(machine_t *machine) {
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file)
        return;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        const char *group = strchr(line, '/');
        if (group && (strstr(line, "::") || strstr(line, ":memory:") || strstr(line, ":cpu")))
            machine_apply_cgroup(machine, "/sys/fs/cgroup", group);
    }
    fclose(file);
}

machine_t machine_measure(void) {
    machine_t machine = {
        .cores = sysconf(_SC_NPROCESSORS_ONLN),
        .memory_bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE),
        .descriptors = INT_MAX,
    };
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        lower(&machine.cores, CPU_COUNT(&allowed));
    apply_own_cgroups(&machine);

    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        struct rlimit raised = {files.rlim_max, files.rlim_max};
        lower(&machine.descriptors,
              (int64_t)(setrlimit(RLIMIT_NOFILE, &raised) == 0 ? files.rlim_max : files.rlim_cur));
    }
    return machine;
}

int64_t machine_time_starved(pid_t pid) {
    char process[16];
    snprintf(process, sizeof process, "/%d", pid);
    return read_pair("/proc", "", process, "schedstat").second / 1000;
}
