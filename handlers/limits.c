#include "handlers/limits.h"

#include "handlers/problem.h"
#include "handlers/text.h"
#include "handlers/writer.h"
#include "solvers/limits.h"

/* A group's rows stand together, and the first group continues the settings. */
static const limit_t fixed[] = {
    {"service", "quick_solve_ms", LIMIT_QUICK_SOLVE_MS},
    {"service", "small_bytes", LIMIT_SMALL_BYTES},
    {"service", "head_bytes", LIMIT_HEAD_BYTES},
    {"service", "stall_ms", LIMIT_STALL_MS},
    {"service", "slowest_upload_bytes_per_second", LIMIT_SLOWEST_UPLOAD_BYTES_PER_SECOND},
    {"service", "idle_ms", LIMIT_IDLE_MS},
    {"service", "surplus_connections", LIMIT_SURPLUS_CONNECTIONS},
    {"service", "request_id_bytes", LIMIT_REQUEST_ID_BYTES},
    {"service", "log_backlog_bytes", LIMIT_LOG_BACKLOG_BYTES},

    {"request", "json_values", LIMIT_JSON_VALUES},
    {"request", "json_depth", LIMIT_JSON_DEPTH},
    {"request", "rational_digits", LIMIT_RATIONAL_DIGITS},
};

enum {
    FIXED_COUNT = sizeof fixed / sizeof *fixed
};

static void write_json(const limit_t *settings, size_t count, buffer_t *out) {
    write_object(out, NULL);
    write_string(out, "version", PUZZLED_VERSION);
    const char *group = NULL;
    for (size_t i = 0; i < count + FIXED_COUNT; i++) {
        const limit_t *limit = i < count ? &settings[i] : &fixed[i - count];
        if (!group || strcmp(group, limit->group) != 0) {
            if (group)
                write_object_end(out);
            group = limit->group;
            write_object(out, group);
        }
        write_integer(out, limit->name, limit->value);
    }
    write_object_end(out);
    write_object_end(out);
    buffer_add_char(out, '\n');
}

static void write_text(const limit_t *settings, size_t count, buffer_t *out) {
    text_line(out, "puzzled %s", PUZZLED_VERSION);
    text_blank_line(out);
    text_table_t table = {.alignment = "llr"};
    for (size_t i = 0; i < count + FIXED_COUNT; i++) {
        const limit_t *limit = i < count ? &settings[i] : &fixed[i - count];
        text_cell(&table, "%s", limit->group);
        text_cell(&table, "%s", limit->name);
        text_cell(&table, "%s", grouped(limit->value).text);
        text_row_end(&table);
    }
    text_table_finish(&table, out);
}

void limits_write(const limit_t *settings, size_t count, bool as_text, buffer_t *out) {
    (as_text ? write_text : write_json)(settings, count, out);
}
