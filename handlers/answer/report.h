/* An answer for people: paragraphs and named tables, in no format. A view calls these in the order
 * of reading, and one of the renderers (renderer.h) prints it, with its own escaping. Text and
 * Markdown show it all. CSV is one named table, with decimals for every number. */
#pragma once

#include "handlers/answer/exact.h"
#include "handlers/answer/renderer.h"

/* The insides are report.c's. Start with {.renderer, .out}, and `.part` for CSV. */
typedef struct {
    const renderer_t *renderer;
    buffer_t *out;
    const char *part;
    bool found_part;

    block_t last;
    bool in_table;
    buffer_t cells, align, scratch;
    buffer_t shown; /* a 0 or a 1 for each column that was declared */
    size_t column;
    bool has_headings;
    buffer_t long_numbers; /* each with a NUL after it */
    size_t long_number_count, printed_count;
} report_t;

/* Prints what is pending, and releases the report. */
void report_finish(report_t *report);

/* Opens a section. */
void report_title(report_t *report, const char *format, ...) PRINTF_LIKE(2);
/* A line of the paragraph in hand, or of a new one after a table or a break. */
void report_line(report_t *report, const char *format, ...) PRINTF_LIKE(2);
/* A line whose spacing matters, such as an equation. It is set in, in fixed width. */
void report_display(report_t *report, const char *format, ...) PRINTF_LIKE(2);
void report_break(report_t *report);

/* Opens a table, which lasts until anything else begins. `part` names it for CSV, or is NULL. False
 * if this renderer does not show it, so that a long one need not be written. */
bool report_table(report_t *report, const char *part);
/* The same for a table that only CSV shows, where people are better served by another. */
bool report_data(report_t *report, const char *part);

/* `align` is 'l' or 'r'. People see the heading and CSV the name; NULL hides the column from one.
 */
void report_column(report_t *report, char align, const char *heading, const char *name);
/* Several, named as they are headed, with _ for a space. The last letter of `align` serves the
 * rest.
 */
void report_columns(report_t *report, const char *align, ...) __attribute__((sentinel));

/* Starts a row, which may have fewer cells than there are columns. */
void report_row(report_t *report);

/* A table of labels and values for people, and a row of it, which wants one more cell. */
void report_facts(report_t *report);
void report_fact(report_t *report, const char *label);

/* How people see a number. A fraction too long for a cell stands in full under its table. */
typedef enum {
    NUMBER_FRACTION, /* 2/3 */
    NUMBER_BOTH,     /* 13/2 (6.5), or 8 */
    NUMBER_PERCENT,  /* 66.67% */
    NUMBER_DECIMAL,  /* 0.666667 */
    NUMBER_SIGNED,   /* +0.666667 */
    NUMBER_TYPED,    /* to 15 digits, so that a user's own number reads as it was sent */
} number_style_t;

/* The rest each add one cell. */

void report_text(report_t *report, const char *text);
void report_format(report_t *report, const char *format, ...) PRINTF_LIKE(2);
void report_integer(report_t *report, int64_t number);
void report_number(report_t *report, const fmpq_t number, number_style_t style);
/* In one of the styles from NUMBER_PERCENT on. */
void report_digits(report_t *report, digits_t number, number_style_t style);
/* Where there is no number: a word such as "never" for people, and nothing in CSV. */
void report_none(report_t *report, const char *word);
