/* From a sheet to named columns and the rows under them. */
#include "base/memory.h"
#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/arrange.h"
#include "handlers/spice/sheet/formats/json_rows.h"
#include "handlers/spice/sheet/groups.h"
#include "handlers/spice/sheet/header_guess.h"

/* If every row with a number starts with #, those are ids or colours, and not comments. */
static void settle_hashes(reading_t *reading) {
    grid_t *grid = &reading->grid;
    for (size_t i = 0; i < grid->row_count; i++)
        if (!grid->rows[i].commented && grid_row_has_number(&reading->grid, &grid->rows[i]))
            return;
    for (grid_row_t *row = grid->rows; row < grid->rows + grid->row_count; row++)
        if (row->commented && grid_cell(grid, row, 0)[1] != ' ')
            row->commented = !grid_row_has_number(&reading->grid, row);
}

static bool find_given(const reading_t *reading, header_t *header, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "header_line");
    int64_t line = reading->options->header_line;
    for (size_t i = 0; i < reading->grid.row_count; i++)
        if (reading->grid.rows[i].line == line)
            header->row = &reading->grid.rows[i];
    return header->row || !line ||
           problem_invalid(problem, at,
                           "No row starts on line %s. Give the header's line, or 0 for none.",
                           grouped(line).text) ||
           problem_fix(problem, path_patch(at, json_null()), "Let the header be found");
}

static const char *label_of(const grid_t *grid, const header_t *header, size_t column) {
    if (!header->row || column < header->shift)
        return "";
    const char *label = grid_cell(grid, header->row, column - header->shift);
    if (!*label && header->upper)
        return grid_cell(grid, header->upper, column);
    /* NumPy writes its header as a comment. */
    bool hash_is_marker = !column && header->row->commented && label[1] &&
                          *grid_cell(grid, header->row, 1) != '#' &&
                          vocabulary_meaning(label) != MEANS_COPIES;
    return label + hash_is_marker;
}

static void name_columns(reading_t *reading, const header_t *header) {
    reading->columns = memory_zeroed(reading->column_count, sizeof *reading->columns);
    buffer_t text = {0};
    for (size_t i = 0; i < reading->column_count; i++) {
        column_t *column = &reading->columns[i];
        const char *label = label_of(&reading->grid, header, i);
        spelling_key(&text, label);
        column->key = memory_copy_text(text.data, text.size);
        column->meaning =
            reading->book->format == BOOK_JSON ? groups_meaning(label) : vocabulary_meaning(label);
        if (*spelling_of(&text, label, strlen(label), SPELLING_SHOWN))
            reading->named_width = i + 1;
        else
            buffer_printf(&text, "#%zu", i + 1);
        column->name = memory_copy_text(text.data, text.size);
    }
    buffer_free(&text);
}

/* An answer in CSV is the user's file with worth, surplus and more added, and may come back so. */
static void mark_results(reading_t *reading) {
    column_t *columns = reading->columns;
    for (size_t i = 1; i < reading->column_count; i++) {
        const char *name = columns[i].name;
        if (strcmp(columns[i - 1].name, "worth") == 0 && strcmp(name, "surplus") == 0)
            columns[i - 1].meaning = columns[i].meaning = MEANS_DERIVED;
        else if (columns[i - 1].meaning == MEANS_DERIVED &&
                 (strncmp(name, "repair", 6) == 0 || strcmp(name, "guess_surplus") == 0))
            columns[i].meaning = MEANS_DERIVED;
    }
}

/* "Total food cost" sums up columns such as Seed and Fish, unless each resource has such. */
static void mark_total_cost(reading_t *reading) {
    column_t *cost = NULL;
    size_t costs = 0;
    for (size_t i = 0; i < reading->column_count; i++) {
        column_t *column = &reading->columns[i];
        if (column->meaning == MEANS_DERIVED_LIKE && strncmp(column->key, "total", 5) == 0 &&
            vocabulary_speaks_of_cost(column->name) && !costs++)
            cost = column;
    }
    if (costs == 1)
        cost->meaning = MEANS_DERIVED;
}

/* A merged heading is stored in its first cell, and reaches to the next heading. */
static void mark_under_cost(reading_t *reading, const grid_row_t *headings) {
    bool under_cost = false;
    for (size_t i = 0; i < reading->column_count; i++) {
        const char *heading = grid_cell(&reading->grid, headings, i);
        under_cost = *heading ? vocabulary_speaks_of_cost(heading) : under_cost;
        reading->columns[i].under_cost = under_cost;
    }
}

static bool take_grid(reading_t *reading, book_sheet_t *sheet, problem_t *problem) {
    if (sheet->json.layout)
        json_rows_fill(reading->book, sheet, reading->at);
    reading->sheet = sheet;
    reading->grid = sheet->grid;
    *problem = sheet->fault;
    sheet->grid = (grid_t){0};
    sheet->fault = (problem_t){0};
    return !problem->code;
}

bool header_read(reading_t *reading, book_sheet_t *sheet, problem_t *problem) {
    grid_t *grid = &reading->grid;
    header_t header = {0};
    if (!take_grid(reading, sheet, problem) || !grid->row_count)
        return !problem->code;
    settle_hashes(reading);
    /* Line 0 holds the names that were gathered from JSON's keys, or from several sheets. */
    bool is_gathered = !grid->rows->line || reading->book->format == BOOK_JSON;
    if (is_gathered) {
        header.row = grid->rows->line ? NULL : grid->rows;
    } else if (reading->options->header_line == SHEET_UNSET) {
        arrange_turn(reading);
        header = header_guess(reading);
    } else if (!find_given(reading, &header, problem)) {
        return false;
    }

    size_t first = header.row ? (size_t)(header.row - grid->rows) : 0;
    for (size_t i = first - (header.upper != NULL); i < grid->row_count; i++) {
        const grid_row_t *row = &grid->rows[i];
        if (row->count > reading->column_count && (!row->commented || row == header.row) &&
            grid_row_width(grid, row) > reading->column_count)
            reading->column_count = grid_row_width(grid, row);
    }
    name_columns(reading, &header);
    mark_results(reading);
    mark_total_cost(reading);
    if (first)
        mark_under_cost(reading, header.row - 1);
    if (header.row) {
        reading->header_line = header.row->line;
        reading->header_width = header.row->count + header.shift;
        grid->row_count -= first + 1;
        memmove(grid->rows, grid->rows + first + 1, grid->row_count * sizeof *grid->rows);
    }
    if (header.row && !is_gathered) {
        arrange_cut(reading);
        arrange_fold(reading);
    }
    return true;
}
