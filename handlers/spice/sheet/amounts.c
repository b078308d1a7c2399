#include "handlers/spice/sheet/amounts.h"

#include <strings.h>

#include "handlers/spice/sheet/survey.h"

enum {
    FEWEST_NULLS = 3 /* cards, before they are a way of writing and not work left unfinished */
};

static void offer_decimal(notice_t *notice, decimal_t decimal, decimal_t mark) {
    notice_fix(notice, json_pack("{ss}", "decimal", reading_decimal_name(decimal)), "Read it as %s",
               decimal == mark ? "a decimal" : "thousands");
}

/* What 1,000 or 1.000 means: by the request, then the column, then the other columns. Failing all,
 * a point is a decimal one, except between semicolons, where the comma usually is. */
static decimal_t decide_mark(amounts_t *amounts, const grid_row_t *row, size_t index,
                             decimal_t mark) {
    const reading_t *reading = amounts->reading;
    const column_t *column = &reading->columns[index];
    const char *cell = grid_cell(&reading->grid, row, index);
    const char *separator = reading->book->separator ? reading->book->separator : "";
    if (reading->options->decimal != SHEET_UNSET)
        return reading->decimal;
    decimal_t decimal = column->shows ? column->shows : reading->decimal;
    if (!decimal && mark == DECIMAL_POINT && strcmp(separator, "semicolon") != 0)
        decimal = DECIMAL_POINT;
    else if (decimal == mark)
        return decimal;
    if (!reading_decimal_name(decimal)) {
        problem_in_table(amounts->problem, PATH_KEY(NULL, "decimal"), row->line, column->name,
                         "On line %s, in column %s, %s could be a decimal or thousands, and the "
                         "other cells do not tell.",
                         line_of(reading, row).text, quoted(column->name).text, quoted(cell).text);
        /* Semicolons go with decimal commas, and the other separators with decimal points. */
        decimal_t likely = strcmp(separator, "semicolon") == 0 ? DECIMAL_COMMA : DECIMAL_POINT;
        offer_decimal(problem_notice(amounts->problem), likely, mark);
        offer_decimal(problem_notice(amounts->problem), DECIMAL_BOTH ^ likely, mark);
    } else if (!amounts->doubt_told && (decimal != mark || strcmp(separator, "comma") != 0)) {
        amounts->doubt_told = true;
        offer_decimal(warnings_add(reading->warnings, "decimal", "%s on line %s was read as %s.",
                                   quoted(cell).text, line_of(reading, row).text,
                                   decimal == mark ? "a decimal" : "thousands"),
                      DECIMAL_BOTH ^ decimal, mark);
    }
    return decimal;
}

/* (3) or 3-. On a card these can as well mean "optional" and "at most", so they are not read. */
static bool is_accountants_minus(const char *cell) {
    const char *sign = strrchr(cell, *cell == '(' ? ')' : '-');
    return sign && !sign[1] && strpbrk(cell, "0123456789");
}

static const char *complaint_of(const char *cell, cell_kind_t kind) {
    if (kind == CELL_NUMBER)
        return "stands in a column of pairs such as 2/2, which are no fractions";
    if (strcmp(cell, BOOK_NO_RESULT) == 0)
        return "marks a formula with no saved result: open the file in a spreadsheet and save it";
    return is_accountants_minus(cell)
               ? "may be a negative number, which needs its minus in front, as in -3"
               : "is not a number such as 2, -0.5 or 1/3";
}

/* 3x or x3 */
static cell_kind_t scan_copies(const char *cell, numeral_t *numeral) {
    const char *count = cell + strspn(cell, "xX");
    size_t size = strcspn(count, "xX");
    char digits[8] = "";
    if (size < sizeof digits && strlen(cell) == size + 1)
        memcpy(digits, count, size);
    return number_small(digits) >= 0 ? number_scan(digits, numeral) : CELL_TEXT;
}

/* An empty cell, as R, pandas or a database writes it. */
static bool is_null(const char *cell) {
    return strcasecmp(cell, "NA") == 0 || strcasecmp(cell, "n/a") == 0 ||
           strcasecmp(cell, "NaN") == 0 || strcasecmp(cell, "NULL") == 0;
}

static bool holds_counts(const column_t *column) {
    return column->role == ROLE_RESOURCE || column->role == ROLE_REWARD;
}

/* Whether nulls are the file's way to write none. Beside a 0 or an empty cell, on few cards, or
 * for all of a card's counts, they rather mean that a cost is not known. */
static bool are_nulls_none(const reading_t *reading) {
    const grid_t *grid = &reading->grid;
    columns_t counts = {0};
    for (size_t i = 0; i < reading->column_count; i++)
        if (holds_counts(&reading->columns[i]))
            columns_add(&counts, i);
    bool has_null[LIMIT_SPICE_TABLE_COLUMNS] = {0}, has_none[LIMIT_SPICE_TABLE_COLUMNS] = {0};
    size_t mixed = 0;
    for (const grid_row_t *row = grid->rows; row < grid->rows + grid->row_count; row++) {
        size_t nulls = 0;
        for (size_t i = 0; i < counts.count; i++) {
            const char *cell = grid_cell(grid, row, counts.items[i]);
            if (is_null(cell)) {
                has_null[i] = true;
                nulls++;
            }
            has_none[i] |= !cell[strspn(cell, "0.,-")];
            if (has_null[i] && has_none[i])
                return false;
        }
        mixed += nulls && nulls < counts.count;
    }
    return mixed >= FEWEST_NULLS && 4 * mixed >= grid->row_count;
}

static bool takes_for_none(amounts_t *amounts, const grid_row_t *row) {
    if (amounts->nulls == NULLS_UNSEEN)
        amounts->nulls = are_nulls_none(amounts->reading) ? NULLS_ARE_NONE : NULLS_ARE_UNKNOWN;
    if (amounts->nulls == NULLS_ARE_NONE && amounts->last_null != row)
        lines_add(&amounts->null_counts, amounts->last_null = row);
    return amounts->nulls == NULLS_ARE_NONE;
}

amount_t amounts_read_unusual(amounts_t *amounts, const grid_row_t *row, size_t index,
                              fmpq_t value) {
    const column_t *column = &amounts->reading->columns[index];
    const char *cell = grid_cell(&amounts->reading->grid, row, index);
    if (column->role != ROLE_POINTS && column->chosen && survey_is_ticks(column) &&
        number_of_tick(cell) >= 0) {
        fmpq_set_si(value, number_of_tick(cell), 1);
        return AMOUNT_READ;
    }
    if (holds_counts(column) && is_null(cell) && !amounts->reading->options->skip_bad_rows &&
        takes_for_none(amounts, row))
        return AMOUNT_BLANK;
    numeral_t numeral;
    cell_kind_t kind = number_scan(cell, &numeral);
    if (kind == CELL_TEXT && column->role == ROLE_POINTS)
        kind = survey_scan_worded_points(column, cell, &numeral);
    else if (kind == CELL_TEXT && column->role == ROLE_WEIGHT)
        kind = scan_copies(cell, &numeral);
    else if (kind == CELL_TEXT && notation_is_free(cell))
        return AMOUNT_BLANK;
    else if (kind == CELL_TEXT)
        kind = survey_scan_worded_count(column, cell, &numeral);
    if (kind != CELL_DASH && (kind != CELL_NUMBER || (column->has_pairs && strchr(cell, '/')))) {
        amounts->complaint = complaint_of(cell, kind);
        return AMOUNT_BAD;
    }
    if (kind == CELL_DASH && column->role == ROLE_POINTS)
        lines_add(&amounts->dashed_points, row);
    decimal_t decimal =
        numeral.doubtful ? decide_mark(amounts, row, index, numeral.doubtful) : DECIMAL_POINT;
    if (!reading_decimal_name(decimal))
        return AMOUNT_REFUSED;
    rational_status_t status = number_value(&numeral, decimal, value);
    if (status == RATIONAL_OK)
        return AMOUNT_READ;
    fmpq_zero(value);
    amounts->complaint = rational_complaint(status);
    return AMOUNT_BAD;
}

void amounts_warn(const amounts_t *amounts) {
    const reading_t *reading = amounts->reading;
    lines_warn(&amounts->dashed_points, reading, "dash", "given 0 points for a dash.");
    lines_warn(&amounts->null_counts, reading, "null_counts",
               "read with 0 for a count such as NA or NULL.");
    if (reading->decimal == DECIMAL_BOTH)
        warnings_add(reading->warnings, "decimal",
                     "Some numbers have a decimal point and others a decimal comma.");
}
