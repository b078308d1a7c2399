#include "handlers/limits.h"

#include "base/count.h"
#include "base/limits.h"
#include "handlers/problem.h"
#include "handlers/spice/input/limits.h"
#include "handlers/text.h"
#include "handlers/writer.h"
#include "solvers/penney/limits.h"
#include "solvers/pirates/limits.h"
#include "solvers/spice/limits.h"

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

    {"pirates", "amount", LIMIT_PIRATES_AMOUNT},
    {"pirates", "crew", LIMIT_PIRATES_CREW},
    {"pirates", "crew_other_rules", LIMIT_PIRATES_CREW_OTHER_RULES},
    {"pirates", "crew_one_by_one", LIMIT_PIRATES_CREW_ONE_BY_ONE},
    {"pirates", "crew_with_rounds", LIMIT_PIRATES_CREW_WITH_ROUNDS},
    {"pirates", "ranks", LIMIT_PIRATES_RANKS},

    {"penney", "work", LIMIT_PENNEY_WORK},
    {"penney", "faces", LIMIT_PENNEY_FACES},
    {"penney", "cards", LIMIT_PENNEY_CARDS},
    {"penney", "players", LIMIT_PENNEY_PLAYERS},
    {"penney", "length", LIMIT_PENNEY_LENGTH},
    {"penney", "symbols", LIMIT_PENNEY_SYMBOLS},
    {"penney", "tosses", LIMIT_PENNEY_TOSSES},
    {"penney", "timeline", LIMIT_PENNEY_TIMELINE},
    {"penney", "candidates", LIMIT_PENNEY_CANDIDATES},
    {"penney", "equally_good", LIMIT_PENNEY_EQUALLY_GOOD},
    {"penney", "table_patterns", LIMIT_PENNEY_TABLE_PATTERNS},
    {"penney", "table_digits", LIMIT_PENNEY_TABLE_DIGITS},
    {"penney", "openings", LIMIT_PENNEY_OPENINGS},
    {"penney", "fair_openings", LIMIT_PENNEY_FAIR_OPENINGS},
    {"penney", "simulated_tosses", LIMIT_PENNEY_SIMULATED_TOSSES},
    {"penney", "sample", LIMIT_PENNEY_SAMPLE},

    {"spice", "terms", LIMIT_SPICE_TERMS},
    {"spice", "name_bytes", LIMIT_SPICE_NAME_BYTES},
    {"spice", "cost_bytes", LIMIT_SPICE_COST_BYTES},
    {"spice", "cards", LIMIT_SPICE_CARDS},
    {"spice", "cells", LIMIT_SPICE_CELLS},
    {"spice", "denominator_digits", LIMIT_SPICE_DENOMINATOR_DIGITS},
    {"spice", "denominator_digits_times_cards", LIMIT_SPICE_DENOMINATOR_DIGITS_TIMES_CARDS},
    {"spice", "denominator_digits_always", LIMIT_SPICE_DENOMINATOR_DIGITS_ALWAYS},
    {"spice", "table_rows", LIMIT_SPICE_TABLE_ROWS},
    {"spice", "table_columns", LIMIT_SPICE_TABLE_COLUMNS},
    {"spice", "table_cells", LIMIT_SPICE_TABLE_CELLS},
    {"spice", "where_values", LIMIT_SPICE_WHERE_VALUES},

    {"spice", "offers", LIMIT_SPICE_OFFERS},
    {"spice", "long_cells", LIMIT_SPICE_LONG_CELLS},
    {"spice", "span_work", LIMIT_SPICE_SPAN_WORK},
    {"spice", "listed_bytes", LIMIT_SPICE_LISTED_BYTES},
};

enum {
    FIXED_COUNT = COUNT_OF(fixed)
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
