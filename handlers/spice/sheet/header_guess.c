/* The header is the row that best labels the columns of numbers below it: first by naming the
 * points, then by how many it labels. Titles, export details and group names label fewer. A row
 * that could be a card is never passed over for a header that does not name the points. */
#include "handlers/spice/sheet/header_guess.h"

#include <ctype.h>
#include <strings.h>

#include "handlers/spice/sheet/notices.h"

enum {
    HEADER_ROWS = 40, /* the header is among this many, comments aside */
    SAMPLE_ROWS = 120,
};

typedef struct {
    bool numeric[LIMIT_SPICE_TABLE_COLUMNS];
    size_t count;
} numeric_t;

/* A column is numeric if, from its first number on, text does not outnumber numbers. */
static void find_numeric(const grid_t *grid, numeric_t *numeric) {
    int lead[LIMIT_SPICE_TABLE_COLUMNS] = {0};
    size_t width = 0;
    for (size_t i = 0, sampled = 0; i < grid->row_count && sampled < SAMPLE_ROWS; i++) {
        const grid_row_t *row = &grid->rows[i];
        sampled += !row->commented;
        for (size_t column = 0; !row->commented && column < row->count; column++) {
            cell_kind_t kind = number_kind(grid_cell(grid, row, column));
            numeric->numeric[column] |= kind == CELL_NUMBER;
            lead[column] +=
                kind == CELL_NUMBER ? 1 : -(kind == CELL_TEXT && numeric->numeric[column]);
            width = column < width ? width : column + 1;
        }
    }
    for (size_t column = 0; column < width; column++) {
        numeric->numeric[column] &= lead[column] >= 0;
        numeric->count += numeric->numeric[column];
    }
}

typedef struct {
    size_t filled, numbers;
    size_t labels; /* text over numeric columns, other than a repeat of its neighbour */
    bool names_points, commented;
} look_t;

static bool names_points(const reading_t *reading, const char *cell) {
    const char *chosen = reading->options->columns.points;
    return vocabulary_meaning(cell) == MEANS_POINTS ||
           (chosen && *cell && strcasecmp(cell, chosen) == 0);
}

static look_t look_at(const reading_t *reading, const grid_row_t *row, const numeric_t *numeric) {
    const grid_t *grid = &reading->grid;
    look_t look = {.commented = row->commented};
    for (size_t column = 0; column < row->count; column++) {
        const char *cell = grid_cell(grid, row, column);
        cell_kind_t kind = number_kind(cell);
        look.filled += kind != CELL_EMPTY;
        look.numbers += kind == CELL_NUMBER;
        bool lone_x = kind == CELL_MISSING && !cell[1] && (*cell | 0x20) == 'x';
        if (kind == CELL_TEXT || lone_x)
            look.labels += (numeric->numeric[column] || !numeric->count) &&
                           (!column || strcmp(cell, grid_cell(grid, row, column - 1)) != 0);
    }
    for (size_t column = 0; look.labels && !look.names_points && column < row->count; column++)
        look.names_points = (numeric->numeric[column] || !look.numbers) &&
                            names_points(reading, grid_cell(grid, row, column));
    return look;
}

/* A header may start with #: as the name of its first column, or as a comment just above the cards.
 */
static bool is_mere_comment(const reading_t *reading, const grid_row_t *row) {
    const grid_t *grid = &reading->grid;
    if (!row->commented || strcmp(grid_cell(grid, row, 0), "#") == 0)
        return false;
    return row + 1 == grid->rows + grid->row_count || row[1].commented ||
           !grid_row_has_number(&reading->grid, row + 1);
}

/* In a tie the later row wins, as what comes between a title and the cards. But under a header that
 * names the points, or in a table without numbers, it is a row of units or a bad card. */
static bool beats(look_t later, look_t earlier, const numeric_t *numeric) {
    if (later.names_points != earlier.names_points)
        return later.names_points;
    if (later.labels != earlier.labels)
        return later.labels > earlier.labels;
    if (later.commented != earlier.commented)
        return earlier.commented;
    return !earlier.names_points && numeric->count;
}

static const grid_row_t *guess_row(const reading_t *reading, const numeric_t *numeric) {
    const grid_t *grid = &reading->grid;
    const grid_row_t *best = NULL, *end = grid->rows + grid->row_count;
    look_t best_look = {0};
    bool past_a_card = false;
    size_t seen = 0;
    for (const grid_row_t *row = grid->rows; row < end && seen < HEADER_ROWS; row++) {
        if (is_mere_comment(reading, row))
            continue;
        seen++;
        look_t look = look_at(reading, row, numeric);
        if (look.filled < 2)
            continue;
        if (!look.names_points && (past_a_card || look.labels <= look.numbers)) {
            past_a_card |= !row->commented && 2 * look.numbers > numeric->count;
        } else if (beats(look, best_look, numeric)) {
            best = row;
            best_look = look;
        }
    }
    return best;
}

/* Whether `other` holds only names, one of them for a numeric column that `row` leaves blank. */
static bool completes(const reading_t *reading, const grid_row_t *row, const grid_row_t *other,
                      const numeric_t *numeric) {
    const grid_t *grid = &reading->grid;
    if (other < grid->rows || other >= grid->rows + grid->row_count || other->commented ||
        grid_row_has_number(&reading->grid, other))
        return false;
    for (size_t column = 1; column < other->count; column++)
        if (numeric->numeric[column] && !*grid_cell(grid, row, column) &&
            number_kind(grid_cell(grid, other, column)) == CELL_TEXT)
            return true;
    return false;
}

/* R's write.table() numbers the rows 1, 2, 3 in a first column that has no cell in the header. */
static bool lacks_index_cell(const grid_t *grid, const grid_row_t *header) {
    const grid_row_t *end = grid->rows + grid->row_count;
    meaning_t last = vocabulary_meaning(grid_cell(grid, header, header->count - 1U));
    for (const grid_row_t *row = header + 1; row < end; row++)
        if (row->count != header->count + 1 ||
            number_small(grid_cell(grid, row, 0)) != row - header ||
            (last == MEANS_POINTS &&
             number_kind(grid_cell(grid, row, header->count)) != CELL_NUMBER))
            return false;
    return end - header > 2 && *grid_cell(grid, header, 0) &&
           grid_row_width(grid, header + 1) > header->count &&
           vocabulary_meaning(grid_cell(grid, header, 0)) != MEANS_ID;
}

/* In a list of two columns, a first card with a bad number looks like a header. It is given away by
 * names that mean nothing, one of them spelt with just the characters of the costs below it. */
static bool is_bad_card(const grid_t *grid, const grid_row_t *row) {
    const char *cost = grid_cell(grid, row, 0);
    if (row != grid->rows || grid_row_width(grid, row) != 2 || vocabulary_meaning(cost) ||
        vocabulary_meaning(grid_cell(grid, row, 1)))
        return false;
    bool below[256] = {false};
    for (size_t i = 1; i < grid->row_count && i < SAMPLE_ROWS; i++)
        for (const char *at = grid_cell(grid, &grid->rows[i], 0); *at; at++)
            below[toupper((unsigned char)*at)] = true;
    if (isupper((unsigned char)cost[0]) && islower((unsigned char)cost[1]))
        return false;
    while (*cost && below[toupper((unsigned char)*cost)])
        cost++;
    return !*cost;
}

header_t header_guess(const reading_t *reading) {
    numeric_t numeric = {0};
    find_numeric(&reading->grid, &numeric);
    const grid_row_t *row = guess_row(reading, &numeric);
    if (!row || is_bad_card(&reading->grid, row)) {
        notice_advise(
            warnings_add(reading->warnings, "header",
                         "No header was found, so the columns are called #1, #2 and so on."),
            "If there is one, give its line in header_line.");
        return (header_t){0};
    }
    if (reading->book->separator && lacks_index_cell(&reading->grid, row)) {
        warnings_add(
            reading->warnings, "header",
            "The header is one cell short, so the first column was taken for row numbers.");
        return (header_t){.row = row, .shift = 1};
    }
    header_t header = {.row = row};
    if (completes(reading, row, row + 1, &numeric))
        header = (header_t){.upper = row, .row = row + 1};
    else if (row > reading->grid.rows && completes(reading, row, row - 1, &numeric))
        header.upper = row - 1;
    if (header.upper)
        warnings_add(reading->warnings, "header", "Lines %u and %s were read as one header.",
                     header.upper->line, line_of(reading, header.row).text);
    lines_t titles = {0};
    for (row = reading->grid.rows; row < (header.upper ? header.upper : header.row); row++)
        if (!row->commented)
            lines_add(&titles, row);
    notice_advise(lines_warn(&titles, reading, "title", "left out, as a title above the header."),
                  "If the header is elsewhere, give its line in header_line.");
    return header;
}
