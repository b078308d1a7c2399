#include "handlers/answer/report.h"

enum {
    LONGEST_FRACTION = 40, /* in a cell */
    WRAPPED_DIGITS = 90,
};

static bool is_data(const report_t *report) {
    return !report->renderer->line;
}

static void print_line(report_t *report, block_t kind, const char *text, size_t size) {
    report->renderer->line(report->out, report->last, kind, text, size);
    report->last = kind;
}

static void print_long_numbers(report_t *report) {
    const char *digits = report->long_numbers.data;
    for (; report->printed_count < report->long_number_count; digits++) {
        buffer_t line = {0};
        buffer_printf(&line, "[%zu] ", ++report->printed_count);
        for (size_t indent = line.size, size; *digits; digits += size) {
            size = strnlen(digits, WRAPPED_DIGITS);
            buffer_add(&line, digits, size);
            print_line(report, BLOCK_DISPLAY, line.data, line.size);
            memset(line.data, ' ', line.size = indent);
        }
        buffer_free(&line);
    }
}

static void end_table(report_t *report) {
    if (!report->in_table)
        return;
    report->in_table = false;
    bool has_rows = strchr(buffer_text(&report->cells), ROW_END);
    if (!has_rows && !is_data(report))
        return;
    buffer_add_char(&report->cells, ROW_END);
    const table_t table = {buffer_text(&report->cells), report->align.data, report->align.size,
                           report->has_headings};
    report->renderer->table(report->out, report->last, &table);
    report->last = BLOCK_TABLE;
    print_long_numbers(report);
    report->last = BLOCK_TABLE;
}

static void add_line(report_t *report, block_t kind, const char *format, va_list arguments) {
    end_table(report);
    if (is_data(report))
        return;
    report->scratch.size = 0;
    buffer_vprintf(&report->scratch, format, arguments);
    print_line(report, kind, report->scratch.data, report->scratch.size);
}

void report_title(report_t *report, const char *format, ...) {
    WITH_ARGUMENTS(format, add_line(report, BLOCK_TITLE, format, arguments));
}

void report_line(report_t *report, const char *format, ...) {
    WITH_ARGUMENTS(format, add_line(report, BLOCK_LINE, format, arguments));
}

void report_display(report_t *report, const char *format, ...) {
    WITH_ARGUMENTS(format, add_line(report, BLOCK_DISPLAY, format, arguments));
}

void report_break(report_t *report) {
    end_table(report);
    if (report->last != BLOCK_NONE && report->last != BLOCK_TITLE)
        report->last = BLOCK_TABLE;
}

bool report_table(report_t *report, const char *part) {
    end_table(report);
    report->cells.size = report->align.size = report->shown.size = report->long_numbers.size = 0;
    report->has_headings = false;
    report->in_table = !is_data(report) || (part && strcmp(part, report->part) == 0);
    report->found_part |= report->in_table;
    return report->in_table;
}

bool report_data(report_t *report, const char *part) {
    return is_data(report) && report_table(report, part);
}

void report_column(report_t *report, char align, const char *heading, const char *name) {
    const char *text = is_data(report) ? name : heading;
    report->column = report->shown.size;
    buffer_add_char(&report->shown, text != NULL);
    if (!text)
        return;
    buffer_add_char(&report->align, align);
    report->has_headings |= *text != '\0';
    report_text(report, text);
}

void report_columns(report_t *report, const char *align, ...) {
    va_list headings;
    va_start(headings, align);
    buffer_t name = {0};
    for (const char *heading; (heading = va_arg(headings, const char *)); align += align[1] != 0) {
        name.size = 0;
        for (const char *letter = heading; *letter; letter++)
            buffer_add_char(&name, *letter == ' ' ? '_' : *letter);
        report_column(report, *align, heading, buffer_text(&name));
    }
    buffer_free(&name);
    va_end(headings);
}

void report_row(report_t *report) {
    report->column = 0;
    if (report->in_table)
        buffer_add_char(&report->cells, ROW_END);
}

void report_facts(report_t *report) {
    report_table(report, NULL);
    report_columns(report, "l", "", "", NULL);
}

void report_fact(report_t *report, const char *label) {
    report_row(report);
    report_text(report, label);
}

/* The buffer that the next cell goes to, or NULL if it is not shown. */
static buffer_t *next_cell(report_t *report) {
    size_t column = report->column++;
    if (!report->in_table || column >= report->shown.size || !report->shown.data[column])
        return NULL;
    buffer_add_char(&report->cells, CELL_START);
    return &report->cells;
}

void report_text(report_t *report, const char *text) {
    buffer_t *cell = next_cell(report);
    if (cell)
        report->renderer->escape(cell, text, strlen(text));
}

void report_format(report_t *report, const char *format, ...) {
    report->scratch.size = 0;
    BUFFER_FORMAT(&report->scratch, format);
    report_text(report, buffer_text(&report->scratch));
}

void report_integer(report_t *report, int64_t number) {
    buffer_t *cell = next_cell(report);
    if (cell)
        buffer_add_integer(cell, number);
}

void report_none(report_t *report, const char *word) {
    report_text(report, is_data(report) ? "" : word);
}

static void add_digits(buffer_t *cell, digits_t number, number_style_t style) {
    bool is_percent = style == NUMBER_PERCENT;
    number.scale += 2 * is_percent;
    if (style == NUMBER_SIGNED && number.significand > 0)
        buffer_add_char(cell, '+');
    exact_add_digits(cell, number, style == NUMBER_TYPED ? EXACT_DIGITS : is_percent ? 4 : 6);
    if (is_percent)
        buffer_add_char(cell, '%');
}

void report_digits(report_t *report, digits_t number, number_style_t style) {
    buffer_t *cell = next_cell(report);
    if (cell)
        add_digits(cell, number, is_data(report) ? NUMBER_TYPED : style);
}

void report_number(report_t *report, const fmpq_t number, number_style_t style) {
    if (is_data(report) || style >= NUMBER_PERCENT) {
        report_digits(report, exact_digits_of(number), style);
        return;
    }
    buffer_t *cell = next_cell(report);
    if (!cell)
        return;
    size_t start = cell->size;
    exact_add_fraction(cell, number);
    if (cell->size - start > LONGEST_FRACTION) {
        buffer_add(&report->long_numbers, buffer_text(cell) + start, cell->size - start + 1);
        cell->size = start;
        add_digits(cell, exact_digits_of(number), NUMBER_DECIMAL);
        buffer_printf(cell, " [%zu]", ++report->long_number_count);
    } else if (style == NUMBER_BOTH && !fmpz_is_one(fmpq_denref(number))) {
        buffer_add_text(cell, " (");
        add_digits(cell, exact_digits_of(number), NUMBER_DECIMAL);
        buffer_add_char(cell, ')');
    }
}

void report_finish(report_t *report) {
    end_table(report);
    buffer_free(&report->cells);
    buffer_free(&report->align);
    buffer_free(&report->scratch);
    buffer_free(&report->shown);
    buffer_free(&report->long_numbers);
}
