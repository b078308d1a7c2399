/* Showing how a table was read: `read`, and the preview. */
#include "base/count.h"
#include "handlers/spice/table/reading.h"
#include "handlers/text.h"
#include "handlers/writer.h"

enum {
    PREVIEW_ROWS = 10
};

static const char *const role_names[] = {
    [ROLE_OPEN] = "ignored",  [ROLE_IGNORED] = "ignored", [ROLE_POINTS] = "points",
    [ROLE_COST] = "cost",     [ROLE_NAME] = "name",       [ROLE_RESOURCE] = "resource",
    [ROLE_REWARD] = "reward", [ROLE_TAG] = "tag",
};

static const char *decimal_name(decimal_t decimal) {
    return decimal == DECIMAL_POINT ? "point" : decimal == DECIMAL_COMMA ? "comma" : NULL;
}

static void write_one(buffer_t *out, const char *key, const reading_t *reading, role_t role) {
    size_t column = reading_column_for(reading, role);
    write_string(out, key, column == NO_COLUMN ? NULL : reading->columns[column].name);
}

static void write_all(buffer_t *out, const char *key, const reading_t *reading, role_t role) {
    write_list(out, key);
    for (size_t i = 0; i < reading->column_count; i++)
        if (reading->columns[i].role == role)
            write_string(out, NULL, reading->columns[i].name);
    write_list_end(out);
}

static void write_rewards(buffer_t *out, const reading_t *reading) {
    const column_t *columns = reading->columns;
    write_object(out, "rewards");
    for (size_t i = 0; i < reading->column_count; i++) {
        if (columns[i].role != ROLE_REWARD)
            continue;
        buffer_t key = {0};
        for (size_t j = 0; j < i && !key.size; j++) /* a key may not repeat */
            if (columns[j].role == ROLE_REWARD && strcmp(columns[j].name, columns[i].name) == 0)
                buffer_printf(&key, "#%zu", i + 1);
        write_string(out, key.size ? buffer_text(&key) : columns[i].name, columns[i].reward_to);
        buffer_free(&key);
    }
    write_object_end(out);
}

static void write_read(const reading_t *reading, buffer_t *out) {
    write_object(out, "read");
    write_list(out, "columns");
    for (size_t i = 0; i < reading->column_count; i++)
        write_string(out, NULL, reading->columns[i].name);
    write_list_end(out);
    write_list(out, "roles");
    for (size_t i = 0; i < reading->column_count; i++)
        write_string(out, NULL, role_names[reading->columns[i].role]);
    write_list_end(out);
    write_one(out, "points", reading, ROLE_POINTS);
    write_one(out, "cost", reading, ROLE_COST);
    write_one(out, "name", reading, ROLE_NAME);
    write_all(out, "resources", reading, ROLE_RESOURCE);
    write_rewards(out, reading);
    write_all(out, "tags", reading, ROLE_TAG);
    write_all(out, "ignored", reading, ROLE_IGNORED);
    write_list(out, "skipped");
    for (size_t i = 0; i < reading->skipped.count; i++)
        write_integer(out, NULL, reading->skipped.items[i]);
    write_list_end(out);
    write_string(out, "encoding", reading->encoding);
    write_string(out, "separator", reading->separator);
    if (reading->header_line)
        write_integer(out, "header_line", reading->header_line);
    else
        write_null(out, "header_line");
    write_string(out, "decimal", decimal_name(reading->decimal));
    write_string(out, "notation", reading->notation);
    write_object_end(out);
}

/* Adds a row to the table unless `value` is empty, and empties it. */
static void add_fact(text_table_t *table, const char *label, buffer_t *value) {
    if (!value->size)
        return;
    text_cell(table, "%s", label);
    text_cell(table, "%s", buffer_text(value));
    text_row_end(table);
    value->size = 0;
}

static void describe_format(const reading_t *reading, buffer_t *value) {
    if (reading->encoding)
        buffer_printf(value, "%s, ", reading->encoding);
    if (!reading->separator)
        buffer_add_text(value, "JSON rows");
    else if (reading->header_line)
        buffer_printf(value, "%s as separator, header on line %s", reading->separator,
                      grouped(reading->header_line).text);
    else
        buffer_printf(value, "%s as separator, no header", reading->separator);
    if (decimal_name(reading->decimal))
        buffer_printf(value, ", decimal %s", decimal_name(reading->decimal));
    if (reading->notation)
        buffer_printf(value, ", costs in %s", reading->notation);
}

static void write_read_text(const reading_t *reading, buffer_t *out) {
    static const struct {
        role_t role;
        const char *label;
    } rows[] = {
        {ROLE_NAME, "Name"},          {ROLE_POINTS, "Points"},  {ROLE_COST, "Cost"},
        {ROLE_RESOURCE, "Resources"}, {ROLE_REWARD, "Rewards"}, {ROLE_TAG, "Tags"},
        {ROLE_IGNORED, "Ignored"},
    };
    text_table_t table = {.alignment = "l"};
    buffer_t value = {0};
    describe_format(reading, &value);
    add_fact(&table, "Read as", &value);
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        for (size_t i = 0; i < reading->column_count; i++) {
            const column_t *column = &reading->columns[i];
            if (column->role != rows[row].role)
                continue;
            buffer_printf(&value, "%s%s", value.size ? ", " : "", column->name);
            if (column->role == ROLE_REWARD)
                buffer_printf(&value, " (off %s)", column->reward_to);
        }
        add_fact(&table, rows[row].label, &value);
    }
    for (size_t i = 0; i < reading->skipped.count; i++) {
        buffer_add_text(&value, i ? ", " : reading->skipped.count > 1 ? "lines " : "line ");
        buffer_add_integer(&value, reading->skipped.items[i]);
    }
    add_fact(&table, "Skipped", &value);
    buffer_free(&value);
    text_table_finish(&table, out);
}

void spice_input_write_read(const spice_input_t *input, bool as_text, buffer_t *out) {
    if (input->reading)
        (as_text ? write_read_text : write_read)(input->reading, out);
}

static size_t preview_size(const grid_t *grid) {
    return grid->row_count < PREVIEW_ROWS ? grid->row_count : PREVIEW_ROWS;
}

static void write_rows(const reading_t *reading, buffer_t *out) {
    const grid_t *grid = &reading->grid;
    write_list(out, "rows");
    for (size_t row = 0; row < preview_size(grid); row++) {
        write_object(out, NULL);
        write_integer(out, "line", grid->rows[row].line);
        write_list(out, "cells");
        for (size_t i = 0; i < reading->column_count; i++)
            write_string(out, NULL, grid_cell(grid, &grid->rows[row], i));
        write_list_end(out);
        write_object_end(out);
    }
    write_list_end(out);
}

static void write_rows_text(const reading_t *reading, buffer_t *out) {
    const grid_t *grid = &reading->grid;
    text_table_t table = {.alignment = "rl"};
    text_cell(&table, "Line");
    for (size_t i = 0; i < reading->column_count; i++)
        text_cell(&table, "%s", reading->columns[i].name);
    text_row_end(&table);
    for (size_t row = 0; row < preview_size(grid); row++) {
        text_cell(&table, "%u", grid->rows[row].line);
        for (size_t i = 0; i < reading->column_count; i++)
            text_cell(&table, "%s", grid_cell(grid, &grid->rows[row], i));
        text_row_end(&table);
    }
    text_table_finish(&table, out);
}

void spice_input_write_preview(const spice_input_t *input, bool as_text, buffer_t *out) {
    if (as_text) {
        write_read_text(input->reading, out);
        text_blank_line(out);
        write_rows_text(input->reading, out);
        if (input->warnings.count)
            text_blank_line(out);
        spice_warnings_write(&input->warnings, true, out);
        return;
    }
    write_object(out, NULL);
    write_read(input->reading, out);
    spice_warnings_write(&input->warnings, false, out);
    write_rows(input->reading, out);
    write_object_end(out);
}
