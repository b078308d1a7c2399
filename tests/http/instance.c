#include "tests/http/instance.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static instance_t current;

static pid_t launch(const char *variables, const char *flags, int output, int errors) {
    const char *binary = getenv("PUZZLED");
    char command[1024];
    snprintf(command, sizeof command, "exec env %s %s %s", variables,
             binary ? binary : "build/puzzled", flags);
    pid_t pid = fork();
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setpgid(0, 0); /* so that a test can signal the group, as a terminal does */
        dup2(output, STDOUT_FILENO);
        dup2(errors, STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    return pid;
}

/* Returns the end to read. */
static FILE *open_pipe(int *write_end) {
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    *write_end = ends[1];
    return fdopen(ends[0], "r");
}

instance_t instance_start(const char *flags) {
    char line[512];
    int log, errors;
    current = (instance_t){.log = open_pipe(&log), .errors = open_pipe(&errors)};
    snprintf(line, sizeof line, "--port 0 %s", flags);
    current.pid = launch("", line, log, errors);
    close(log);
    close(errors);
    if (!fgets(line, sizeof line, current.errors) || !strstr(line, "listening on"))
        fail_msg("It did not start: %s", line);
    current.port = (int)strtol(strrchr(line, ':') + 1, NULL, 10);
    return current;
}

int instance_wait(void) {
    int status;
    for (int count = 0; waitpid(current.pid, &status, WNOHANG) == 0;)
        pause_briefly(&count, "the service to exit");
    fclose(current.log);
    fclose(current.errors);
    current.pid = 0;
    return status;
}

int instance_teardown(void **state) {
    (void)state;
    if (!current.pid)
        return 0;
    kill(current.pid, SIGTERM);
    return instance_wait();
}

int instance_run(const char *variables, const char *flags, buffer_t *output) {
    int write_end, status;
    FILE *both = open_pipe(&write_end);
    pid_t pid = launch(variables, flags, write_end, write_end);
    close(write_end);
    for (int byte; (byte = fgetc(both)) != EOF;)
        buffer_add_char(output, (char)byte);
    fclose(both);
    waitpid(pid, &status, 0);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

long instance_metric(const char *sample) {
    char start[256];
    snprintf(start, sizeof start, "\n%s ", sample);
    reply_t response = client_get(current.port, "/metrics");
    assert_answer(response, 200, "puzzled_log_lines_dropped_total"); /* the last: none is cut off */
    const char *line = strstr(response.body, start);
    return line ? strtol(line + strlen(start), NULL, 10) : 0;
}

void instance_await_metric(const char *sample, long value) {
    for (int count = 0; instance_metric(sample) != value;)
        pause_briefly(&count, sample);
}

/* False if the file is gone. */
static bool read_line(const char *path, char *line, int size) {
    FILE *file = fopen(path, "re");
    bool found = file && fgets(line, size, file);
    if (file)
        fclose(file);
    return found;
}

size_t instance_workers(pid_t *pids, size_t most) {
    char path[64], line[1024] = "";
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", current.pid, current.pid);
    read_line(path, line, sizeof line);
    size_t count = 0;
    for (char *at = line; count < most && (pids[count] = (pid_t)strtol(at, &at, 10));)
        count++;
    return count;
}

char process_state(pid_t pid) {
    char path[64], line[1024];
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    return read_line(path, line, sizeof line) ? strrchr(line, ')')[2] : 0;
}

void pause_briefly(int *count, const char *awaited) {
    if (++*count > 15000)
        fail_msg("Gave up waiting for %s", awaited);
    usleep(2000);
}
