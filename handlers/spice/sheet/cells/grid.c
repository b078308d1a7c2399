#include "handlers/spice/sheet/cells/grid.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/cards/limits.h"
#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/cells/number.h"

size_t grid_row_width(const grid_t *grid, const grid_row_t *row) {
    size_t width = row->count;
    while (width && !*grid_cell(grid, row, width - 1))
        width--;
    return width;
}

size_t grid_row_filled(const grid_t *grid, const grid_row_t *row) {
    size_t filled = 0;
    for (size_t i = 0; i < row->count; i++)
        filled += *grid_cell(grid, row, i) != '\0';
    return filled;
}

/* Returns the new start, and writes the NUL. */
static char *trim(char *start, char *end) {
    ucs4_t character;
    *end = '\0';
    while (start < end) {
        const char *next = spelling_next(start, &character);
        if (!spelling_is_blank(character))
            break;
        start += next - start;
    }
    while (start < end) {
        char *last = end - 1;
        while (last > start && (*last & 0xC0) == 0x80)
            last--;
        spelling_next(last, &character);
        if (!spelling_is_blank(character))
            break;
        end = last;
    }
    *end = '\0';
    return start;
}

void grid_add_cell(grid_t *grid, char *start, char *end) {
    start = trim(start, end);
    grid->starts =
        memory_grow(grid->starts, &grid->cell_capacity, grid->cell_count + 1, sizeof *grid->starts);
    grid->starts[grid->cell_count++] = (uint32_t)(start - grid->text.data);
}

bool grid_set_cell(grid_t *grid, size_t first, size_t column, const char *text, size_t size) {
    if (!grid->text.size)
        buffer_add_char(&grid->text, '\0'); /* for all the empty cells */
    char *copy = memcpy(buffer_room(&grid->text, size), text, size);
    copy[size] = '\0';
    bool is_bare = size && grid_is_visible_ascii(*copy) && grid_is_visible_ascii(copy[size - 1]);
    uint32_t start = (uint32_t)((is_bare ? copy : trim(copy, copy + size)) - grid->text.data);
    if (!grid->text.data[start])
        return true;
    if (column >= LIMIT_SPICE_TABLE_COLUMNS)
        return false;
    grid->text.size += size + 1;
    grid->starts =
        memory_grow(grid->starts, &grid->cell_capacity, first + column + 1, sizeof *grid->starts);
    while (grid->cell_count <= first + column)
        grid->starts[grid->cell_count++] = 0;
    grid->starts[first + column] = start;
    return true;
}

void grid_start_rows(grid_t *grid, size_t capacity) {
    grid->rows = memory_alloc(capacity, sizeof *grid->rows);
    grid->row_count = 0;
    grid->row_capacity = capacity;
}

void grid_add_row(grid_t *grid, grid_row_t row) {
    if (grid->row_count == grid->row_capacity)
        grid->rows = memory_grow(grid->rows, &grid->row_capacity, grid->row_count + 1, sizeof row);
    grid->rows[grid->row_count++] = row;
}

bool grid_end_row(grid_t *grid, grid_row_t row, const path_t *at, problem_t *problem) {
    size_t count = grid->cell_count - row.first, width = count;
    while (width && !grid->text.data[grid->starts[row.first + width - 1]])
        width--;
    if (width > LIMIT_SPICE_TABLE_COLUMNS) {
        problem_over_limit(problem, at, LIMIT_SPICE_TABLE_COLUMNS,
                           "Line %u has %s columns, and a table may have at most %s.", row.line,
                           grouped((int64_t)width).text, grouped(LIMIT_SPICE_TABLE_COLUMNS).text);
        problem->line = row.line;
        return false;
    }
    row.count = (uint16_t)(width && count <= LIMIT_SPICE_TABLE_COLUMNS ? count : width);
    grid->cell_count = row.first + row.count;
    if (!width)
        return true;
    if (grid->row_count == LIMIT_SPICE_TABLE_ROWS)
        return problem_over_limit(problem, at, LIMIT_SPICE_TABLE_ROWS,
                                  "A table may have at most %s rows.",
                                  grouped(LIMIT_SPICE_TABLE_ROWS).text);
    grid_add_row(grid, row);
    return true;
}

bool grid_row_has_number(const grid_t *grid, const grid_row_t *row) {
    for (size_t i = row->count; i-- > 0;)
        if (number_kind(grid_cell(grid, row, i)) == CELL_NUMBER)
            return true;
    return false;
}

void grid_free(grid_t *grid) {
    free(grid->starts);
    free(grid->rows);
    buffer_free(&grid->text);
    *grid = (grid_t){0};
}
