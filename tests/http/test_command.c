/* The binary as a command: its flags, its variables and its exit codes. */
#include "tests/http/instance.h"

static void assert_run(const char *variables, const char *flags, int code, const char *part) {
    buffer_t output = {0};
    assert_int_equal(instance_run(variables, flags, &output), code);
    const char *text = buffer_text(&output);
    if (!strstr(text, part))
        fail_msg("Expected %s in: %s", part, text);
    if (code != 0)
        assert_ptr_equal(strchr(text, '\n'), text + output.size - 1); /* one line */
    buffer_free(&output);
}

static void help_and_version_ignore_bad_settings(void **state) {
    (void)state;
    assert_run("PUZZLED_PORT=x", "--help", 0, "--trusted-proxies");
    assert_run("PUZZLED_PORT=x", "pirates -h", 0, "--trusted-proxies");
    assert_run("PUZZLED_PORT=x", "--version", 0, "puzzled " PUZZLED_VERSION "\n");
}

static void a_bad_setting_gives_one_line(void **state) {
    (void)state;
    assert_run("", "--port 65536", 2, "--port must be a number from 0 to 65535, not \"65536\"");
    assert_run("PUZZLED_MAX_BODY=lots", "", 2, "PUZZLED_MAX_BODY must be a size");
    assert_run("", "--deadline", 2, "--deadline needs a value");
    assert_run("", "--prot 80", 2, "unknown option \"--prot\"");
    assert_run("", "-p 80", 2, "unknown option \"-p\"");
    assert_run("", "--version=2", 2, "unknown option \"--version=2\"");
    assert_run("", "--port -1", 2, "--port must be");
    assert_run("", "limits", 2, "unknown puzzle \"limits\"; the puzzles are pirates, penney,");
    assert_run("", "--log 'a\nb'", 2, "a\\u000ab");
}

static void a_taken_port_gives_one_line(void **state) {
    (void)state;
    char setting[32];
    snprintf(setting, sizeof setting, "PUZZLED_PORT=%d", instance_start("").port);
    assert_run(setting, "", 1, "already in use");
}

static void the_health_check_tells_alive_from_gone(void **state) {
    char flags[64];
    snprintf(flags, sizeof flags, "--healthcheck --port %d", instance_start("").port);
    assert_run("", flags, 0, "");
    assert_int_equal(instance_teardown(state), 0);
    assert_run("", flags, 1, "cannot reach 127.0.0.1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        instance_test(help_and_version_ignore_bad_settings),
        instance_test(a_bad_setting_gives_one_line),
        instance_test(a_taken_port_gives_one_line),
        instance_test(the_health_check_tells_alive_from_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
