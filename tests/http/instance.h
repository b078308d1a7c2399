/* The real binary (the variable PUZZLED names it) as a child of the test, one at a time. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "tests/http/client.h"
#include "tests/support/testing.h"

#define QUICK_REQUEST "{\"pirates\": 5, \"coins\": 100}"
#define QUICK_ANSWER "\"allocation\":[98,0,1,0,1]"

typedef struct {
    pid_t pid;
    int port;
    FILE *log;    /* its standard output, a pipe */
    FILE *errors; /* and its standard error */
} instance_t;

/* Serves on a free loopback port, with these further flags, separated by spaces. */
instance_t instance_start(const char *flags);

/* Waits for it to end, and returns its status from waitpid(). */
int instance_wait(void);

/* A cmocka teardown: sends SIGTERM if it still runs, and fails unless it then exits with 0. */
int instance_teardown(void **state);
#define instance_test(test) cmocka_unit_test_teardown(test, instance_teardown)

/* Runs the binary to its end, after any NAME=value settings. Returns its exit code, and adds both
 * its outputs to `output`. */
int instance_run(const char *variables, const char *flags, buffer_t *output);

/* The value of the sample with exactly this name and labels; 0 if there is none. */
long instance_metric(const char *sample);
void instance_await_metric(const char *sample, long value);

/* Returns how many there are. */
size_t instance_workers(pid_t *pids, size_t most);
/* 'R', 'S', 'T', 'Z' and so on, or 0 if the process is gone. */
char process_state(pid_t pid);

/* Sleeps a moment, and fails the test after too many. Start *count at 0. */
void pause_briefly(int *count, const char *awaited);
