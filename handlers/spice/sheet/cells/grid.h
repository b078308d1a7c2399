/* A table as rows of text cells, before anything is known of their meaning. */
#pragma once

#include "handlers/answer/problem.h"

typedef struct {
    uint32_t first; /* its first cell, in `starts` */
    uint32_t line;  /* where it begins in the file, from 1 */
    uint16_t count; /* of its cells, empty ones included */
    bool commented; /* it starts with a # that is not in quotes */
} grid_row_t;

/* {0} is empty. No row is blank, and no cell has a space at either end. */
typedef struct {
    buffer_t text;    /* the cells, each with a NUL after it */
    uint32_t *starts; /* of each cell, in `text` */
    size_t cell_count, cell_capacity;
    grid_row_t *rows;
    size_t row_count, row_capacity;
    uint32_t swallowing_line; /* where a quoted cell starts that seems to hold whole rows, or 0 */
} grid_t;

/* Empty past the end of the row. */
static inline const char *grid_cell(const grid_t *grid, const grid_row_t *row, size_t column) {
    return column < row->count ? grid->text.data + grid->starts[row->first + column] : "";
}

/* A cell with such a byte at both ends needs no trimming. */
static inline bool grid_is_visible_ascii(char byte) {
    return byte > ' ' && byte <= '~';
}

/* How many cells the row has up to the last that holds anything. */
size_t grid_row_width(const grid_t *grid, const grid_row_t *row);
/* How many of them hold anything. */
size_t grid_row_filled(const grid_t *grid, const grid_row_t *row);

/* Adds the cell that lies from `start` to `end` in the text, trimmed, and writes its NUL. */
void grid_add_cell(grid_t *grid, char *start, char *end);

/* Copies a cell into the row that starts at cell `first`, for a grid that is filled only so. Cells
 * may come in any order. False if it holds anything and lies past the last column allowed. */
bool grid_set_cell(grid_t *grid, size_t first, size_t column, const char *text, size_t size);

/* For a grid that is rebuilt and may end up empty: its readers add offsets to `rows`, which so
 * must not be NULL. The old rows are the caller's to free. */
void grid_start_rows(grid_t *grid, size_t capacity);

void grid_add_row(grid_t *grid, grid_row_t row);
/* Makes a row of the cells from row.first on, unless they are all empty. */
bool grid_end_row(grid_t *grid, grid_row_t row, const path_t *at, problem_t *problem);

bool grid_row_has_number(const grid_t *grid, const grid_row_t *row);

void grid_free(grid_t *grid);
