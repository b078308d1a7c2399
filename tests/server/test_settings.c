/* Settings, and the defaults that follow the machine and its cgroup. */
#include "base/count.h"
#include "server/config/settings.h"
#include "tests/support/testing.h"

#define MIB (INT64_C(1) << 20)

static const machine_t roomy = {.cores = 4, .memory_bytes = 16384 * MIB, .descriptors = 65536};

static bool read_flag(settings_t *settings, const machine_t *machine, const char *flag) {
    char *arguments[] = {"puzzled", (char *)flag, NULL};
    buffer_t error = {0};
    bool valid = settings_read(settings, flag ? 2 : 1, arguments, machine, &error);
    assert_int_equal(valid, error.size == 0);
    buffer_free(&error);
    return valid;
}

static settings_t settings_with(const machine_t *machine, const char *flag) {
    settings_t settings;
    assert_true(read_flag(&settings, machine, flag));
    return settings;
}

static void a_flag_beats_a_variable_beats_the_default(void **state) {
    (void)state;
    assert_int_equal(settings_with(&roomy, NULL).port, 8080);
    assert_string_equal(settings_with(&roomy, NULL).host, "127.0.0.1");
    setenv("PUZZLED_PORT", "81", true);
    assert_int_equal(settings_with(&roomy, NULL).port, 81);
    assert_int_equal(settings_with(&roomy, "--port=82").port, 82);
    setenv("PUZZLED_PORT", "tcp://192.0.2.1:80", true);
    assert_int_equal(settings_with(&roomy, NULL).port, 8080);
    unsetenv("PUZZLED_PORT");
}

static void sizes_and_times_take_units(void **state) {
    (void)state;
    assert_int_equal(settings_with(&roomy, "--memory=1.5G").memory_bytes, 1536 * MIB);
    assert_int_equal(settings_with(&roomy, "--memory=64MiB").memory_bytes, 64 * MIB);
    assert_int_equal(settings_with(&roomy, "--max-body=2048").body_bytes, 2048);
    assert_int_equal(settings_with(&roomy, "--deadline=0.25").deadline_ms, 250);
    assert_int_equal(settings_with(&roomy, "--deadline=30s").deadline_ms, 30000);
    assert_int_equal(settings_with(&roomy, "--deadline=500ms").deadline_ms, 500);
}

static void bad_values_are_refused(void **state) {
    (void)state;
    static const char *const flags[] = {
        "--port=-1",
        "--port=",
        "--port=80x",
        "--port=0x50",
        "--port=1e3",
        "--workers=0",
        "--workers=1.5",
        "--workers=2K",
        "--deadline=nan",
        "--deadline=1.2.3",
        "--deadline=1m",
        "--memory=512",
        "--memory=1T",
        "--host=",
        "--log=maybe",
        "--buffers=16M",
        "--connections=70000",
        "--cors-origins=example.org",
        "--cors-origins=https://example.org/",
        "--trusted-proxies=10.0.0.0/33",
        "--trusted-proxies=10.0.0.0/",
        "--trusted-proxies=nginx",
    };
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (read_flag(&(settings_t){0}, &roomy, flags[i]))
            fail_msg("%s was accepted", flags[i]);
}

static void defaults_fit_the_machine(void **state) {
    (void)state;
    assert_int_equal(settings_with(&roomy, NULL).workers, 4);
    assert_int_equal(settings_with(&roomy, NULL).memory_bytes, 1024 * MIB);
    for (int64_t memory = 128 * MIB; memory <= 8192 * MIB; memory += 64 * MIB) {
        settings_t fitted = settings_with(&(machine_t){8, memory, 1024}, NULL);
        assert_true(fitted.workers * fitted.memory_bytes + fitted.buffer_bytes < memory);
        assert_true(fitted.connections < 1024);
    }
}

static void assert_cgroup(const char *mount, const char *group, int64_t cores, int64_t memory) {
    machine_t machine = roomy;
    machine_apply_cgroup(&machine, mount, group);
    assert_int_equal(machine.cores, cores);
    assert_int_equal(machine.memory_bytes, memory);
}

static void the_tightest_cgroup_counts(void **state) {
    (void)state;
    assert_cgroup("tests/server/samples/v2", "/pod/container", 2, 512 * MIB);
    assert_cgroup("tests/server/samples/v2", "/", 4, roomy.memory_bytes);
    assert_cgroup("tests/server/samples/v1", "/not/mounted/here", 1, 256 * MIB);
}

int main(void) {
    clearenv();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flag_beats_a_variable_beats_the_default),
        cmocka_unit_test(sizes_and_times_take_units),
        cmocka_unit_test(bad_values_are_refused),
        cmocka_unit_test(defaults_fit_the_machine),
        cmocka_unit_test(the_tightest_cgroup_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
