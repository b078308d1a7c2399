/* Whom a missed deadline is blamed on: the question, or the load. */
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/pool/failure.h"
#include "server/pool/known_long.h"
#include "tests/support/testing.h"

enum {
    SECOND = 1000000
};

static void assert_late(job_t job, bool ran, problem_code_t code, bool blames_size) {
    failure_late(&job, ran, &(settings_t){.deadline_ms = 10000});
    assert_int_equal(job.failure.code, code);
    assert_int_equal(job.failure.limit, 10000);
    assert_int_equal(strstr(buffer_text(&job.failure.notice.reason), "smaller") != NULL,
                     blames_size);
    problem_free(&job.failure);
}

static void only_a_solve_that_had_the_machine_is_too_large(void **state) {
    (void)state;
    assert_late((job_t){0}, true, PROBLEM_DEADLINE, true);
    assert_late((job_t){.starved = SECOND / 2, .crowded = SECOND / 2}, true, PROBLEM_DEADLINE,
                true);
    assert_late((job_t){.crowded = SECOND}, true, PROBLEM_DEADLINE, false);
    assert_late((job_t){0}, false, PROBLEM_BUSY, false);
    assert_late((job_t){.started_at = SECOND}, true, PROBLEM_BUSY, false);
    assert_late((job_t){.starved = SECOND}, true, PROBLEM_BUSY, false);
    assert_late((job_t){.started_at = SECOND / 2, .starved = SECOND / 2}, true, PROBLEM_BUSY,
                false);
}

static void a_process_that_shares_a_core_is_starved(void **state) {
    (void)state;
    if (access("/proc/self/schedstat", R_OK) != 0) {
        print_message("This kernel keeps no scheduling statistics.\n");
        skip();
    }
    cpu_set_t one = {0};
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    pid_t rival = fork();
    if (rival == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        for (;;)
            getpid();
    }
    assert_true(rival > 0);
    alarm(60);
    while (machine_time_starved(rival) < SECOND / 50)
        getpid();
    alarm(0);
    kill(rival, SIGKILL);
    waitpid(rival, NULL, 0);
    assert_int_equal(machine_time_starved(rival), 0); /* it is gone */
}

static uint64_t shape_of(const char *query) {
    return known_long_shape(&(job_t){.request = {.query = query}});
}

static void queries_look_alike_only_if_their_words_do(void **state) {
    (void)state;
    assert_int_equal(shape_of("patterns=HHT&simulate.seed=1"),
                     shape_of("patterns=THT&simulate.seed=2"));
    assert_int_not_equal(shape_of("patterns=HHT&simulate.seed=1"), shape_of("patterns=HHT"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_solve_that_had_the_machine_is_too_large),
        cmocka_unit_test(a_process_that_shares_a_core_is_starved),
        cmocka_unit_test(queries_look_alike_only_if_their_words_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
