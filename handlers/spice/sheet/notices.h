/* Naming rows and columns in warnings and refusals, briefly however many they are, and the fixes
 * that give columns a role. */
#pragma once

#include "handlers/spice/sheet/reading.h"

enum {
    MOST_LINES_LISTED = 8,
    MOST_OFFERED = 8, /* fixes in one notice */
};

/* Rows of the file, in order. Start with {0}. */
typedef struct {
    size_t count;
    grid_row_t first[MOST_LINES_LISTED];
} lines_t;

static inline void lines_add(lines_t *lines, const grid_row_t *row) {
    if (lines->count++ < MOST_LINES_LISTED)
        lines->first[lines->count - 1] = *row;
}

/* 4, or 4 of "Spring" in a file of several sheets. */
phrase_t line_of(const reading_t *reading, const grid_row_t *row);
/* Adds "Line 4" or "Lines 4, 9 and 12". */
void lines_describe(buffer_t *out, const lines_t *lines, const reading_t *reading);
/* Unless there are none, warns "Lines 4 and 9 were <what>". NULL if none. */
notice_t *lines_warn(const lines_t *lines, const reading_t *reading, const char *code,
                     const char *what);

/* Adds their names, with the given conjunction. */
void columns_describe(buffer_t *out, const columns_t *columns, const reading_t *reading,
                      const char *conjunction);
/* Unless there are none, warns "A and B were <what>". NULL if none. */
notice_t *columns_warn(const columns_t *columns, const reading_t *reading, const char *code,
                       const char *what);

/* Its name, or its position where the name would not do. */
json_t *column_handle(const reading_t *reading, size_t column);
/* The patch that gives columns a role where the request gives them none. NULL if none can. */
json_t *columns_patch(const reading_t *reading, const columns_t *columns, role_t role);
/* Offers that as one fix, or as one for each column. Nothing, if the notice is NULL or full. */
void columns_offer(notice_t *notice, const reading_t *reading, const columns_t *columns,
                   role_t role);
void columns_offer_each(notice_t *notice, const reading_t *reading, const columns_t *columns,
                        role_t role);

#define ONE_COLUMN(column) (&(const columns_t){1, {(uint16_t)(column)}})

/* Adds a warning that was made apart to the others. */
void notices_adopt(warnings_t *warnings, const char *code, const notice_t *notice);
