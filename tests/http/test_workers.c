/* Faults in workers, floods, and the drain. So that no test depends on the machine's speed, a long
 * solve is sized by trial, and its worker is held still with SIGSTOP before it begins. */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/http/instance.h"

#define BUSY_LONG "puzzled_busy_workers{lane=\"long\"}"
#define BUSY_QUICK "puzzled_busy_workers{lane=\"quick\"}"
#define QUEUED_LONG "puzzled_queue_depth{lane=\"long\"}"
#define QUEUED_QUICK "puzzled_queue_depth{lane=\"quick\"}"
#define RESTARTS(reason) "puzzled_worker_restarts_total{reason=\"" reason "\"}"

/* With --workers 1 there are two processes: one for a long solve, and one for quick ones. */
enum {
    PROCESSES = 2
};

#define PATIENT "--workers 1 --deadline 3600"

/* A simulation of this many games has been seen to count as long. */
static long long_games = 1 << 12;

typedef struct {
    int socket;
    pid_t worker;
} held_t;

/* The numbers are padded, so that all these requests look alike. */
static int start_simulation(int port, long games, int seed) {
    char body[200];
    snprintf(body, sizeof body,
             "{\"patterns\": [\"BBR\", \"RBB\"], \"game\": \"roulette\","
             " \"simulate\": {\"games\": %12ld, \"seed\": %2d}}",
             games, seed);
    return client_start_post(port, "/penney", body);
}

static int start_long_solve(int port, int seed) {
    return start_simulation(port, 8 * long_games, seed);
}

/* The first idle worker takes a job, and children are listed oldest first. */
static pid_t stop_worker(size_t index) {
    pid_t pids[PROCESSES];
    assert_int_equal(instance_workers(pids, PROCESSES), PROCESSES);
    kill(pids[index], SIGSTOP);
    for (int count = 0; process_state(pids[index]) != 'T';)
        pause_briefly(&count, "the worker to stop");
    return pids[index];
}

/* A question that last ran long takes a long slot at once, even if its worker is stopped. */
static held_t hold_long_solve(int port) {
    for (;; long_games *= 2) {
        for (int run = 0; run < 2; run++) /* a first run may be long only for being cold */
            assert_answer(client_finish(start_simulation(port, long_games, 0)), 200, "\"109/389\"");
        held_t held = {.worker = stop_worker(0)};
        held.socket = start_simulation(port, long_games, 0);
        for (int count = 0; !instance_metric(BUSY_LONG) && !instance_metric(BUSY_QUICK);)
            pause_briefly(&count, "the solve to be handed over");
        if (instance_metric(BUSY_LONG))
            return held;
        kill(held.worker, SIGCONT);
        client_finish(held.socket);
    }
}

static void assert_still_serves(int port) {
    assert_answer(client_post(port, "/pirates", QUICK_REQUEST), 200, QUICK_ANSWER);
    assert_answer(client_get(port, "/readyz"), 200, "ready");
    instance_await_metric("puzzled_workers", PROCESSES);
}

static void kill_in_mid_solve(int signal_number, int status, const char *code) {
    int port = instance_start(PATIENT).port;
    held_t held = hold_long_solve(port);
    kill(held.worker, signal_number);
    kill(held.worker, SIGCONT);
    assert_problem(client_finish(held.socket), status, code);
    assert_still_serves(port);
}

static void a_crash_costs_one_request(void **state) {
    (void)state;
    kill_in_mid_solve(SIGUSR1, 500, "internal"); /* fatal, but leaves no core file */
    assert_int_equal(instance_metric(RESTARTS("crash")), 1);
}

static void a_kill_from_outside_counts_as_out_of_memory(void **state) {
    (void)state;
    kill_in_mid_solve(SIGKILL, 422, "out_of_memory");
}

static void a_crash_spares_the_rest_of_its_batch(void **state) {
    (void)state;
    int port = instance_start(PATIENT).port;
    pid_t pids[] = {stop_worker(0), stop_worker(1)};
    int first = client_start_post(port, "/pirates", QUICK_REQUEST), others[5];
    instance_await_metric(BUSY_QUICK, 1);
    for (int i = 0; i < 5; i++)
        others[i] = client_start_post(port, "/pirates", QUICK_REQUEST);
    instance_await_metric(QUEUED_QUICK, 5);

    kill(pids[0], SIGUSR1);
    kill(pids[0], SIGCONT);
    assert_problem(client_finish(first), 500, "internal");
    instance_await_metric(QUEUED_QUICK, 0); /* all five are now the second worker's */
    kill(pids[1], SIGKILL);
    for (int i = 0; i < 5; i++)
        assert_answer(client_finish(others[i]), 200, QUICK_ANSWER);
}

static void the_deadline_costs_one_request(void **state) {
    (void)state;
    int port = instance_start("--workers 1 --deadline 1").port;
    held_t held = hold_long_solve(port);
    assert_problem(client_finish(held.socket), 422, "deadline");
    assert_still_serves(port);
    assert_int_equal(instance_metric("puzzled_deadlines_total"), 1);
    for (int count = 0; process_state(held.worker);)
        pause_briefly(&count, "the worker to be reaped");
}

static void a_solve_that_never_got_to_run_is_busy_not_deadline(void **state) {
    (void)state;
    int port = instance_start("--workers 1 --deadline 0.2").port;
    pid_t idle = stop_worker(1);
    stop_worker(0);
    assert_problem(client_post(port, "/pirates", QUICK_REQUEST), 503, "busy");
    kill(idle, SIGCONT);
}

static void the_memory_cap_costs_one_request(void **state) {
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    print_message("The cap is off under AddressSanitizer; the plain build tests it.\n");
    skip();
#endif
    int port = instance_start(PATIENT " --memory 16M").port;
    const char *greedy = "{\"pirates\": 1e6, \"coins\": 1e15, \"rules\": {\"quorum\": 0.99}}";
    assert_problem(client_post(port, "/pirates", greedy), 422, "out_of_memory");
    assert_still_serves(port);
    assert_int_equal(instance_metric(RESTARTS("out_of_memory")), 1);
}

static void a_hang_up_frees_the_worker_and_the_place_in_the_queue(void **state) {
    (void)state;
    int port = instance_start(PATIENT).port;
    held_t held = hold_long_solve(port);
    int waiting = start_long_solve(port, 2);
    instance_await_metric(QUEUED_LONG, 1);
    close(waiting);
    instance_await_metric(QUEUED_LONG, 0);
    close(held.socket);
    instance_await_metric(RESTARTS("hang_up"), 1);
    instance_await_metric("puzzled_requests_total{route=\"/penney\",status=\"499\"}", 2);
    assert_still_serves(port);
}

static void a_hang_up_frees_a_place_in_the_quick_lane(void **state) {
    (void)state;
    int port = instance_start(PATIENT).port;
    pid_t worker = stop_worker(0);
    int running = client_start_post(port, "/pirates", QUICK_REQUEST);
    instance_await_metric(BUSY_QUICK, 1);
    int waiting = client_start_post(port, "/pirates", QUICK_REQUEST);
    instance_await_metric(QUEUED_QUICK, 1);
    close(waiting);
    instance_await_metric(QUEUED_QUICK, 0);
    kill(worker, SIGCONT);
    assert_answer(client_finish(running), 200, QUICK_ANSWER);
}

static void a_flood_fills_the_queue_and_starves_nobody(void **state) {
    (void)state;
    int port = instance_start(PATIENT " --queue 1").port;
    held_t held = hold_long_solve(port);
    int waiting = start_long_solve(port, 1), refused[8];
    instance_await_metric(QUEUED_LONG, 1);
    for (int i = 0; i < 8; i++) {
        refused[i] = start_long_solve(port, 2 + i);
        assert_still_serves(port);
    }
    for (int i = 0; i < 8; i++)
        assert_problem(client_finish(refused[i]), 503, "busy");

    /* Sent again, a request is known to be long, and costs no worker. */
    long restarts = instance_metric(RESTARTS("no_long_slot"));
    assert_problem(client_finish(start_long_solve(port, 9)), 503, "busy");
    assert_int_equal(instance_metric(RESTARTS("no_long_slot")), restarts);

    kill(held.worker, SIGCONT);
    assert_answer(client_finish(held.socket), 200, "\"109/389\"");
    assert_answer(client_finish(waiting), 200, "\"109/389\"");
}

static void requests_that_resemble_a_long_one_give_way(void **state) {
    (void)state;
    instance_t instance = instance_start(PATIENT " --queue 0");
    int port = instance.port, flood[4];
    held_t held = hold_long_solve(port);
    pid_t other = stop_worker(1);
    int first = client_start_post(port, "/pirates", QUICK_REQUEST);
    instance_await_metric(BUSY_QUICK, 1);
    /* Neither the oldest nor the newest. */
    int quick = -1;
    for (int i = 0; i < 4; i++) {
        if (i == 2)
            quick = client_start_post(port, "/pirates", QUICK_REQUEST);
        flood[i] = start_long_solve(port, 1 + i);
        instance_await_metric(QUEUED_QUICK, i + 1 + (i >= 2));
    }
    kill(other, SIGCONT);
    assert_answer(client_finish(first), 200, QUICK_ANSWER);
    assert_answer(client_finish(quick), 200, QUICK_ANSWER);
    for (int i = 0; i < 4; i++)
        assert_problem(client_finish(flood[i]), 503, "busy");
    kill(held.worker, SIGCONT);
    assert_answer(client_finish(held.socket), 200, "\"109/389\"");
    char line[1024];
    do
        assert_non_null(fgets(line, sizeof line, instance.log));
    while (!strstr(line, "/pirates") && !strstr(line, "busy"));
    assert_non_null(strstr(line, "/pirates"));
    assert_non_null(fgets(line, sizeof line, instance.log));
    assert_non_null(strstr(line, "/pirates"));
}

static void batched_answers_reach_their_own_clients(void **state) {
    (void)state;
    enum {
        CLIENTS = 300
    };
    int port = instance_start("--log off --deadline 3600").port, sockets[CLIENTS];
    char text[100];
    for (int i = 0; i < CLIENTS; i++) {
        /* Some answers are large, and some solves outlast a tick and so cut their batch short. */
        snprintf(text, sizeof text, "{\"pirates\": %d, \"coins\": %d, \"rules\": {\"greed\": 2}}",
                 i % 25 ? 3 : 100000, 1000000 + i);
        sockets[i] = client_start_post(port, "/pirates", text);
    }
    for (int i = 0; i < CLIENTS; i++) {
        snprintf(text, sizeof text, "\"coins\":%d,", 1000000 + i);
        assert_answer(client_finish(sockets[i]), 200, text);
    }
}

static void a_drain_finishes_solves_and_refuses_new_ones(void **state) {
    (void)state;
    instance_t instance = instance_start(PATIENT);
    held_t held = hold_long_solve(instance.port);
    kill(-instance.pid, SIGTERM); /* the whole group, workers included */
    for (int count = 0; client_get(instance.port, "/readyz").status != 503;)
        pause_briefly(&count, "/readyz to fail");
    assert_problem(client_post(instance.port, "/pirates", QUICK_REQUEST), 503, "busy");
    assert_answer(client_get(instance.port, "/healthz"), 200, "alive");

    kill(held.worker, SIGCONT);
    reply_t response = client_finish(held.socket);
    assert_answer(response, 200, "\"109/389\"");
    assert_header(response, "Connection: close");
    assert_int_equal(instance_wait(), 0);
}

static void a_second_interrupt_ends_the_drain(void **state) {
    (void)state;
    instance_t instance = instance_start(PATIENT);
    held_t held = hold_long_solve(instance.port);
    kill(instance.pid, SIGINT);
    for (int count = 0; client_get(instance.port, "/readyz").status != 503;)
        pause_briefly(&count, "/readyz to fail");
    kill(instance.pid, SIGINT);
    assert_problem(client_finish(held.socket), 503, "busy");
    assert_int_equal(instance_wait(), 0);
}

static void workers_die_with_the_front(void **state) {
    (void)state;
    instance_t instance = instance_start(PATIENT);
    held_t held = hold_long_solve(instance.port);
    kill(instance.pid, SIGKILL);
    assert_true(WIFSIGNALED(instance_wait()));
    for (int count = 0; process_state(held.worker) && process_state(held.worker) != 'Z';)
        pause_briefly(&count, "the worker to die");
    close(held.socket);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        instance_test(a_crash_costs_one_request),
        instance_test(a_kill_from_outside_counts_as_out_of_memory),
        instance_test(a_crash_spares_the_rest_of_its_batch),
        instance_test(the_deadline_costs_one_request),
        instance_test(a_solve_that_never_got_to_run_is_busy_not_deadline),
        instance_test(the_memory_cap_costs_one_request),
        instance_test(a_hang_up_frees_the_worker_and_the_place_in_the_queue),
        instance_test(a_hang_up_frees_a_place_in_the_quick_lane),
        instance_test(a_flood_fills_the_queue_and_starves_nobody),
        instance_test(requests_that_resemble_a_long_one_give_way),
        instance_test(batched_answers_reach_their_own_clients),
        instance_test(a_drain_finishes_solves_and_refuses_new_ones),
        instance_test(a_second_interrupt_ends_the_drain),
        instance_test(workers_die_with_the_front),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
