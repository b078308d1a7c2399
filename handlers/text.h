/* Aligned text for terminals. Whatever passes through here has its control characters escaped, so
 * users' text cannot move the cursor or forge a line. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* C0 and C1 controls, line separators, and the marks that reverse the direction of text. */
bool text_is_control(uint32_t character);

/* One line, and its line end. */
void text_line(buffer_t *out, const char *format, ...) PRINTF_LIKE(2);
void text_blank_line(buffer_t *out);

/* Cells are added row by row, then written in columns by their width on screen. Start with
 * `text_table_t table = {.alignment = "lr"}`. */
typedef struct {
    const char *alignment; /* 'l' or 'r' for each column; the last letter serves the rest */
    buffer_t cells;        /* a tab opens each cell, and a line end closes each row */
} text_table_t;

void text_cell(text_table_t *table, const char *format, ...) PRINTF_LIKE(2);
/* Opens a cell, and returns the buffer to add its text to. Nothing is escaped: numbers only. */
buffer_t *text_number_cell(text_table_t *table);
void text_row_end(text_table_t *table);
/* Writes the table and releases it. */
void text_table_finish(text_table_t *table, buffer_t *out);
