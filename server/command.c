#include "server/command.h"

#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/allowance.h"
#include "server/core/budget.h"
#include "server/core/loop.h"
#include "server/http/accept.h"
#include "server/http/head.h"
#include "server/pool/failure.h"
#include "server/pool/worker.h"
#include "server/routes.h"

enum {
    READ_BYTES = 65536
};

static const handler_t *find_puzzle(const char *name, buffer_t *error) {
    buffer_t path = {0};
    buffer_printf(&path, "/%s", name + (*name == '/'));
    const route_t *found = route_find(routes, buffer_text(&path));
    buffer_free(&path);
    if (found && found->solve)
        return found->solve;
    buffer_printf(error, "unknown puzzle %s; the puzzles are", quoted(name).text);
    for (const route_t *route = routes; route->solve; route++)
        buffer_printf(error, "%s %s", route == routes ? "" : ",", route->path + 1);
    return NULL;
}

/* So a file with "=" in its name can be given as ./a=b.csv */
static bool is_pair(const char *word) {
    return strchr(word, '=') && isalpha((unsigned char)*word) && word[strcspn(word, "./=")] != '/';
}

/* Encodes what a query would read otherwise, so that the value arrives as it was typed. */
static void add_pair(buffer_t *query, const char *word) {
    if (query->size)
        buffer_add_char(query, '&');
    for (; *word; word++)
        buffer_printf(query, strchr("%&+", *word) ? "%%%02X" : "%c", *word);
}

static bool read_words(char **words, buffer_t *query, const char **file, problem_t *problem) {
    for (; *words; words++) {
        if (is_pair(*words)) {
            add_pair(query, *words);
        } else if (*file) {
            problem_invalid(problem, NULL, "Only one file can be sent, not %s and %s.",
                            quoted(*file).text, quoted(*words).text);
            return problem_advise(problem,
                                  "Write a field as NAME=VALUE, in quotes if it has spaces.");
        } else {
            *file = *words;
        }
    }
    return true;
}

static bool read_body(const char *name, buffer_t *body, const settings_t *settings,
                      problem_t *problem) {
    FILE *file = strcmp(name, "-") == 0 ? stdin : fopen(name, "re");
    while (file && !feof(file) && !ferror(file) && body->size <= (size_t)settings->body_bytes) {
        char *room = buffer_room(body, READ_BYTES);
        body->size += fread(room, 1, READ_BYTES, file);
    }
    if (!file || ferror(file))
        problem_invalid(problem, NULL, "The file %s cannot be read: %s.", quoted(name).text,
                        strerror(errno));
    else if (body->size > (size_t)settings->body_bytes)
        head_refuse_size(problem, settings);
    if (file)
        fclose(file);
    return problem->code == PROBLEM_NONE;
}

static int print_failure(job_t *job) {
    buffer_t text = {0};
    response_write_problem(&text, job->request.format, &job->failure);
    fwrite(text.data, 1, text.size, stderr);
    buffer_free(&text);
    problem_free(&job->failure);
    return EXIT_FAILURE;
}

static void set_alarm(int64_t ms) {
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {ms / 1000, ms % 1000 * 1000}}, NULL);
}

static int solve(const handler_t *handler, job_t *job, const settings_t *settings) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* Libraries print their last words on standard output, which belongs to the answer. */
    FILE *out = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    worker_cap_memory((uint64_t)settings->memory_bytes);
    handler_setup();

    signal(SIGALRM, SIG_DFL);
    set_alarm(settings->deadline_ms);
    bool answered = handler_run(handler, &job->request, &job->answer).code == PROBLEM_NONE;
    set_alarm(0); /* a slow reader is not a slow solve */

    if (job->answer.size > budget_largest_claim()) {
        failure_answer_too_large(job, job->answer.size);
        return print_failure(job);
    }
    FILE *to = answered ? out : stderr;
    if (!to || fwrite(job->answer.data, 1, job->answer.size, to) < job->answer.size || fflush(to))
        err(EXIT_FAILURE, "cannot write the answer");
    return answered ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* As in the service, the solve has a process of its own, so that this one can say how it ended. */
static int solve_apart(const handler_t *handler, job_t *job, const settings_t *settings) {
    signal(SIGCHLD, SIG_DFL); /* if it was inherited as ignored, the status would be lost */
    pid_t pid = fork();
    if (pid == 0)
        _exit(solve(handler, job, settings));
    int status;
    struct rusage used;
    if (pid < 0 || wait4(pid, &status, 0, &used) < 0)
        err(EXIT_FAILURE, "cannot start the solve");
    if (WIFEXITED(status) && WEXITSTATUS(status) <= EXIT_FAILURE)
        return WEXITSTATUS(status);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE)
        return EXIT_FAILURE; /* the reader has seen enough */
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        struct timeval cpu;
        timeradd(&used.ru_utime, &used.ru_stime, &cpu);
        job->starved = microseconds(settings->deadline_ms - cpu.tv_sec * 1000) - cpu.tv_usec;
        failure_late(job, true, settings);
    } else {
        failure_death(job, status, settings);
    }
    return print_failure(job);
}

int command_ask(const settings_t *settings, buffer_t *error) {
    budget_open((size_t)settings->buffer_bytes);
    allowance_set((allowance_t){settings->deadline_ms, (int64_t)budget_largest_claim()});
    const handler_t *handler = find_puzzle(settings->words[0], error);
    if (!handler)
        return EXIT_USAGE;
    buffer_t query = {0}, body = {0};
    const char *file = NULL;
    job_t job = {0};
    bool is_read = read_words(settings->words + 1, &query, &file, &job.failure) &&
                   (!file || read_body(file, &body, settings, &job.failure));
    const char *pairs = buffer_text(&query);
    job.request = (request_t){buffer_text(&body), body.size, pairs, "",
                              accept_query_format(pairs, FORMAT_TEXT)};
    int status = is_read ? solve_apart(handler, &job, settings) : print_failure(&job);
    buffer_free(&query);
    buffer_free(&body);
    return status;
}
