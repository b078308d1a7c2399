#include "handlers/spice/sheet/rates.h"

#include "handlers/spice/sheet/notices.h"

/* Such a row is called so and gives a point at most, or
 * it has neither the name nor the points that `card` has. */
static bool is_rates(const reading_t *reading, const grid_row_t *row, const grid_row_t *card) {
    bool lacks[MEANS_SHEET + 1] = {false}, scores = false;
    for (size_t i = 0; i < reading->column_count; i++) {
        const char *cell = grid_cell(&reading->grid, row, i);
        meaning_t meaning = reading->columns[i].meaning;
        lacks[meaning] |= !*cell && *grid_cell(&reading->grid, card, i);
        scores |= meaning == MEANS_POINTS && *cell && number_small(cell) != 1;
    }
    return (lacks[MEANS_NAME] && lacks[MEANS_POINTS]) ||
           (!scores && vocabulary_names_rates(reading_label(reading, row)));
}

/* "wood, 2" under a table that has a column wood. */
static bool is_one_rate(const reading_t *reading, const grid_row_t *row) {
    size_t twin;
    return reading->named_width > 2 && grid_row_filled(&reading->grid, row) == 2 &&
           reading_find_column(reading, reading_label(reading, row), &twin) != NO_COLUMN;
}

/* Where the rates under the cards begin: as one row, or as a row for each after a gap. */
static size_t find_last_rates(const reading_t *reading) {
    const grid_row_t *rows = reading->grid.rows;
    size_t end = reading->grid.row_count;
    for (size_t i = end - 1; i && end - i < reading->column_count && is_one_rate(reading, &rows[i]);
         i--)
        if (rows[i].line > rows[i - 1].line + 1)
            return i;
    return end - is_rates(reading, &rows[end - 1], &rows[end - 1]);
}

void rates_drop(reading_t *reading) {
    grid_t *grid = &reading->grid;
    if (grid->row_count < 3 || !reading->header_line)
        return;
    lines_t rates = {0};
    if (is_rates(reading, grid->rows, grid->rows + 1)) {
        lines_add(&rates, grid->rows);
        memmove(grid->rows, grid->rows + 1, --grid->row_count * sizeof *grid->rows);
    }
    size_t end = grid->row_count;
    grid->row_count = find_last_rates(reading);
    for (size_t i = grid->row_count; i < end; i++)
        lines_add(&rates, &grid->rows[i]);
    lines_warn(&rates, reading, "note",
               "left out, as the resources' values or units. If it is a card, give it a name of "
               "its own.");
}
