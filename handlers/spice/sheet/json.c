/* How a table was read, and its preview, as JSON. */
#include "handlers/answer/dump.h"
#include "handlers/spice/sheet/reading.h"
#include "handlers/spice/sheet/sheet.h"

static const char *name_for(const sheet_t *sheet, role_t role) {
    size_t column = reading_column_for(sheet, role);
    return column == NO_COLUMN ? NULL : sheet->columns[column].name;
}

static json_t *names_for(const sheet_t *sheet, role_t role) {
    json_t *names = json_array();
    for (size_t i = 0; i < sheet->column_count; i++)
        if (sheet->columns[i].role == role)
            json_array_append_new(names, json_string(sheet->columns[i].name));
    return names;
}

json_t *sheet_json(const sheet_t *sheet) {
    json_t *names = json_array(), *roles = json_array(), *rewards = json_object();
    for (size_t i = 0; i < sheet->column_count; i++) {
        const column_t *column = &sheet->columns[i];
        json_array_append_new(names, json_string(column->name));
        json_array_append_new(roles, json_string(reading_role_name(column->role)));
        if (column->role != ROLE_REWARD)
            continue;
        char position[24];
        snprintf(position, sizeof position, "#%zu", i + 1);
        json_object_set_new(rewards,
                            json_object_get(rewards, column->name) ? position : column->name,
                            json_string(column->reward_to));
    }
    const book_t *book = sheet->book;
    json_t *sheets = json_array();
    for (size_t i = 0; book->format != BOOK_TEXT && i < book->count; i++)
        json_array_append_new(sheets, json_string(book->sheets[i].name));
    /* clang-format off */
    return json_pack("{so so ss? ss? ss? so so so so so ss? ss? so? ss? ss? ss? ss so so so}",
        "columns", names,
        "roles", roles,
        "points", name_for(sheet, ROLE_POINTS),
        "cost", name_for(sheet, ROLE_COST),
        "name", name_for(sheet, ROLE_NAME),
        "resources", names_for(sheet, ROLE_RESOURCE),
        "rewards", rewards,
        "tags", names_for(sheet, ROLE_TAG),
        "ignored", names_for(sheet, ROLE_IGNORED),
        "skipped", dump_later(dump_integers, sheet->skipped, sheet->skipped_count),
        "encoding", book->encoding,
        "separator", book->separator,
        "header_line", sheet->header_line ? json_integer(sheet->header_line) : NULL,
        "decimal", reading_decimal_name(sheet->decimal),
        "notation", sheet->notation,
        "weight", name_for(sheet, ROLE_WEIGHT),
        "format", book_format_names[book->format],
        "sheet", book->format == BOOK_TEXT ? json_array() : json_incref(sheet->sheets_read),
        "sheets", sheets,
        "parts", names_for(sheet, ROLE_PART));
    /* clang-format on */
}

json_t *sheet_preview_json(const void *answer) {
    const sheet_t *sheet = answer;
    const grid_t *grid = &sheet->grid;
    json_t *rows = json_array();
    for (size_t row = 0; row < grid->row_count && row < PREVIEW_ROWS; row++) {
        json_t *cells = json_array();
        for (size_t i = 0; i < sheet->column_count; i++)
            json_array_append_new(cells, json_string(grid_cell(grid, &grid->rows[row], i)));
        json_array_append_new(
            rows, json_pack("{sIso}", "line", (json_int_t)grid->rows[row].line, "cells", cells));
    }
    return json_pack("{soso}", "read", sheet_json(sheet), "rows", rows);
}
