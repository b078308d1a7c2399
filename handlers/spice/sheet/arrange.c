#include "handlers/spice/sheet/arrange.h"

#include <stdlib.h>
#include <strings.h>

#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/notices.h"

enum {
    /* A table on its side has a row for each field of a card, and so not many. */
    MOST_TURNED_ROWS = 100,
    MOST_NAMES_LOOKED_UP = 16, /* in a row that may head another table */
};

static size_t first_filled(const grid_t *grid, const grid_row_t *row) {
    size_t column = 0;
    while (!*grid_cell(grid, row, column))
        column++;
    return column;
}

static bool could_name_points(const reading_t *reading, const char *cell, meaning_t least) {
    const char *chosen = reading->options->columns.points;
    meaning_t meaning = chosen ? MEANS_NOTHING : vocabulary_meaning(cell);
    return chosen ? strcasecmp(cell, chosen) == 0 : meaning >= least && meaning <= MEANS_POINTS;
}

static bool names_points_above(const reading_t *reading, const grid_row_t *end) {
    const grid_t *grid = &reading->grid;
    for (const grid_row_t *row = grid->rows; row < end; row++)
        for (size_t i = first_filled(grid, row) + 1; i < row->count; i++)
            if (could_name_points(reading, grid_cell(grid, row, i), MEANS_POINTS_LETTER))
                return true;
    return false;
}

/* Whether the points are named at the start of a long row of numbers, and not above it, as they
 * would be if that were a card called Score. */
static bool has_row_of_points(const reading_t *reading) {
    const grid_t *grid = &reading->grid;
    for (const grid_row_t *row = grid->rows; row < grid->rows + grid->row_count; row++) {
        size_t label = first_filled(grid, row), kinds[CELL_TEXT + 1] = {0};
        if (!could_name_points(reading, grid_cell(grid, row, label), MEANS_POINTS))
            continue;
        for (size_t i = label + 1; i < row->count; i++)
            kinds[number_kind(grid_cell(grid, row, i))]++;
        size_t numbers = kinds[CELL_NUMBER];
        return numbers > 1 && numbers > 4 * kinds[CELL_TEXT] && 2 * numbers >= grid->row_count &&
               !names_points_above(reading, row);
    }
    return false;
}

void arrange_turn(reading_t *reading) {
    const grid_t *grid = &reading->grid;
    if (grid->row_count < 2 || grid->row_count > MOST_TURNED_ROWS || !has_row_of_points(reading))
        return;
    const grid_row_t *top = grid->rows, *end = grid->rows + grid->row_count;
    while (grid_row_filled(grid, top) == 1)
        top++; /* a title */
    size_t width = 0;
    for (const grid_row_t *row = top; row < end; row++)
        width = row->count > width ? row->count : width;
    grid_t turned = {0};
    grid_start_rows(&turned, width);
    for (uint32_t column = 0; column < width; column++) {
        grid_row_t card = {.first = (uint32_t)turned.cell_count, .line = column + 1};
        for (const grid_row_t *row = top; row < end; row++) {
            const char *cell = row->commented ? "" : grid_cell(grid, row, column);
            grid_set_cell(&turned, card.first, (size_t)(row - top), cell, strlen(cell));
        }
        grid_end_row(&turned, card, NULL, NULL);
    }
    grid_free(&reading->grid);
    reading->grid = turned;
    reading->is_turned = true;
    notice_advise(warnings_add(reading->warnings, "header",
                               "The cards stand in columns, so each column was read as a line."),
                  "If they are in rows, give the header's line in header_line.");
}

/* The first column that is called so, or one past the named ones. */
static size_t find_points(const reading_t *reading) {
    size_t column = 0;
    while (column < reading->named_width && reading->columns[column].meaning != MEANS_POINTS)
        column++;
    return column;
}

/* How many columns lie from one column of points to the next, if all the names repeat so. */
static size_t find_period(const reading_t *reading) {
    const column_t *columns = reading->columns;
    size_t first = find_points(reading), width = reading->named_width;
    size_t second = first + 1;
    while (second < width && strcmp(columns[second].key, columns[first].key) != 0)
        second++;
    size_t period = second - first;
    if (second >= width || period < 2)
        return 0;
    for (size_t i = 0; i < width; i++)
        if (i >= period ? strcmp(columns[i].key, columns[i - period].key) != 0
                        : *columns[i].key && i + period >= width)
            return 0;
    return period;
}

void arrange_fold(reading_t *reading) {
    grid_t *grid = &reading->grid;
    size_t period = find_period(reading), rows = grid->row_count;
    if (!period || rows * (reading->named_width / period + 1) > LIMIT_SPICE_TABLE_ROWS)
        return;
    grid_row_t *whole = grid->rows;
    grid_start_rows(grid, rows);
    for (size_t left = 0; left < reading->named_width; left += period) {
        for (const grid_row_t *row = whole; row < whole + rows; row++) {
            size_t rest = row->count > left ? row->count - left : 0;
            grid_row_t part = {row->first + (uint32_t)left, row->line,
                               (uint16_t)(rest < period ? rest : period), row->commented};
            if (grid_row_width(grid, &part))
                grid_add_row(grid, part);
        }
    }
    free(whole);
    reading_drop_columns(reading, period);
    warnings_add(reading->warnings, "header",
                 "Tables with the same columns stand side by side, and were read as one list.");
}

bool arrange_repeats_header(const reading_t *reading, const grid_row_t *row) {
    buffer_t key = {0};
    bool same = reading->named_width > 0;
    for (size_t i = reading->named_width > 2; same && i < reading->named_width; i++)
        same =
            !strcmp(spelling_key(&key, grid_cell(&reading->grid, row, i)), reading->columns[i].key);
    buffer_free(&key);
    return same;
}

/* A card with bad cells must not pass for one. So two of its names stand over numbers, and it
 * follows a gap or names the points; or one usual name does, past a gap and in a narrower table. */
static bool is_other_header(const reading_t *reading, const grid_row_t *row,
                            const grid_row_t *last_card) {
    const grid_t *grid = &reading->grid;
    bool has_gap = row->line - last_card->line > (uint32_t)(row - last_card);
    bool is_usual = false, names_points = false;
    const char *last = "";
    size_t names = 0;
    for (size_t i = 0; i < row->count && names < MOST_NAMES_LOOKED_UP; i++) {
        const char *cell = grid_cell(grid, row, i);
        if (number_kind(cell) != CELL_TEXT || strpbrk(cell, "0123456789") || !strcmp(cell, last) ||
            number_kind(grid_cell(grid, row + 1, i)) != CELL_NUMBER)
            continue;
        meaning_t meaning = vocabulary_meaning(last = cell);
        is_usual |= meaning != MEANS_NOTHING;
        names_points |= meaning == MEANS_POINTS || meaning == MEANS_POINTS_LIKE;
        names++;
    }
    bool heads = names > 1
                     ? has_gap || names_points
                     : has_gap && is_usual && grid_row_width(grid, row) < reading->named_width;
    return heads && !arrange_repeats_header(reading, row);
}

void arrange_cut(reading_t *reading) {
    grid_t *grid = &reading->grid;
    const grid_row_t *last_card = NULL;
    size_t points = find_points(reading); /* the quickest place to find a number */
    for (size_t i = 0; i + 1 < grid->row_count; i++) {
        const grid_row_t *row = &grid->rows[i];
        if (row->commented)
            continue;
        if (number_small(grid_cell(grid, row, points)) >= 0 || grid_row_has_number(grid, row))
            last_card = row;
        if (!last_card || last_card == row || !is_other_header(reading, row, last_card))
            continue;
        notice_t *notice = warnings_add(reading->warnings, "header",
                                        "Line %s heads a table with other columns, and all from "
                                        "there on was left out.",
                                        line_of(reading, row).text);
        if (!reading->is_turned && json_array_size(reading->book->asked) < 2)
            notice_fix(notice,
                       json_pack("{sIss*}", "header_line", (json_int_t)row->line, "sheet",
                                 reading->book->count > 1 ? reading->sheet->name : NULL),
                       "Read that table instead");
        grid->row_count = i;
        return;
    }
}
