/* What a format must do to print a report (report.h). */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

typedef enum {
    BLOCK_NONE,
    BLOCK_TITLE,
    BLOCK_LINE,
    BLOCK_DISPLAY,
    BLOCK_TABLE, /* or a break */
} block_t;

/* No escaped text holds these. */
enum {
    CELL_START = '\x1F',
    ROW_END = '\x1E',
};

typedef struct {
    const char *cells; /* escaped, and ending with a NUL. The first row is the headings */
    const char *align; /* 'l' or 'r' for each column */
    size_t column_count;
    bool has_headings; /* they are not all empty */
} table_t;

typedef struct {
    void (*escape)(buffer_t *out, const char *text, size_t size);
    /* Prints a line, not yet escaped, after a block of the kind `last`. NULL for a format that is
     * one table of data. */
    void (*line)(buffer_t *out, block_t last, block_t kind, const char *text, size_t size);
    void (*table)(buffer_t *out, block_t last, const table_t *table);
} renderer_t;

extern const renderer_t text_renderer, markdown_renderer, csv_renderer;
