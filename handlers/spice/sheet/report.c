/* How a table was read, and its preview, for people. */
#include "base/count.h"
#include "handlers/spice/sheet/reading.h"
#include "handlers/spice/sheet/sheet.h"

/* Adds a row unless `value` is empty, and empties it. */
static void add_fact(report_t *report, const char *label, buffer_t *value) {
    if (!value->size)
        return;
    report_fact(report, label);
    report_text(report, buffer_text(value));
    value->size = 0;
}

static void describe_format(const sheet_t *sheet, buffer_t *value) {
    const book_t *book = sheet->book;
    if (book->encoding)
        buffer_printf(value, "%s, ", book->encoding);
    if (book->separator)
        buffer_printf(value, "%s as separator", book->separator);
    else
        buffer_add_text(value,
                        book->format == BOOK_JSON ? "JSON rows" : book_format_names[book->format]);
    if (sheet->header_line)
        buffer_printf(value, ", header on line %s", grouped(sheet->header_line).text);
    else if (book->format != BOOK_JSON)
        buffer_add_text(value, ", no header");
    if (reading_decimal_name(sheet->decimal))
        buffer_printf(value, ", decimal %s", reading_decimal_name(sheet->decimal));
    if (sheet->notation)
        buffer_printf(value, ", costs in %s", sheet->notation);
}

void sheet_report(report_t *report, const sheet_t *sheet) {
    static const struct {
        role_t role;
        const char *label;
    } rows[] = {
        {ROLE_NAME, "Name"},          {ROLE_POINTS, "Points"},      {ROLE_COST, "Cost"},
        {ROLE_PART, "Cost in parts"}, {ROLE_RESOURCE, "Resources"}, {ROLE_REWARD, "Rewards"},
        {ROLE_TAG, "Tags"},           {ROLE_WEIGHT, "Weight"},      {ROLE_IGNORED, "Ignored"},
    };
    report_facts(report);
    buffer_t value = {0};
    describe_format(sheet, &value);
    add_fact(report, "Read as", &value);
    for (size_t i = 0; sheet->book->count > 1 && i < json_array_size(sheet->sheets_read); i++)
        buffer_printf(&value, "%s%s", i ? ", " : "",
                      json_string_value(json_array_get(sheet->sheets_read, i)));
    add_fact(report, "Sheet", &value);
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        for (size_t i = 0; i < sheet->column_count; i++) {
            const column_t *column = &sheet->columns[i];
            if (column->role != rows[row].role)
                continue;
            buffer_printf(&value, "%s%s", value.size ? ", " : "", column->name);
            if (column->role == ROLE_REWARD)
                buffer_printf(&value, " (off %s)", column->reward_to);
        }
        add_fact(report, rows[row].label, &value);
    }
    for (size_t i = 0; i < sheet->skipped_count; i++) {
        buffer_add_text(&value, i ? ", " : sheet->skipped_count > 1 ? "lines " : "line ");
        buffer_add_integer(&value, sheet->skipped[i]);
    }
    add_fact(report, "Skipped", &value);
    buffer_free(&value);
}

void sheet_report_columns(report_t *report, const sheet_t *sheet) {
    for (size_t i = 0; i < sheet->column_count; i++)
        report_column(report, 'l', sheet->columns[i].name, sheet->columns[i].name);
}

/* A number that was read goes back as a decimal, whatever its first spelling. */
static void add_cell(report_t *report, const sheet_t *sheet, const column_t *column,
                     const char *cell) {
    bool is_read = column->role == ROLE_POINTS || column->role == ROLE_RESOURCE ||
                   column->role == ROLE_REWARD || column->role == ROLE_WEIGHT;
    bool is_chosen = sheet->options->decimal != SHEET_UNSET;
    decimal_t mark = column->shows && !is_chosen ? column->shows : sheet->decimal;
    numeral_t numeral;
    fmpq_t value;
    fmpq_init(value);
    if (is_read && number_scan(cell, &numeral) == CELL_NUMBER &&
        number_value(&numeral, mark ? mark : DECIMAL_POINT, value) == RATIONAL_OK)
        report_number(report, value, NUMBER_TYPED);
    else
        report_text(report, cell);
    fmpq_clear(value);
}

void sheet_report_card(report_t *report, const sheet_t *sheet, size_t card) {
    const grid_row_t *row = &sheet->grid.rows[sheet->card_rows[card]];
    for (size_t i = 0; i < sheet->column_count; i++)
        add_cell(report, sheet, &sheet->columns[i], grid_cell(&sheet->grid, row, i));
}

void sheet_preview_report(report_t *report, const void *answer) {
    const sheet_t *sheet = answer;
    const grid_t *grid = &sheet->grid;
    sheet_report(report, sheet);
    report_table(report, "cards");
    report_column(report, 'r', "Line", "line");
    sheet_report_columns(report, sheet);
    for (size_t row = 0; row < grid->row_count && row < PREVIEW_ROWS; row++) {
        report_row(report);
        report_integer(report, grid->rows[row].line);
        for (size_t i = 0; i < sheet->column_count; i++)
            report_text(report, grid_cell(grid, &grid->rows[row], i));
    }
}
