/* Reading one cell as points, a count or a weight. */
#pragma once

#include "handlers/spice/sheet/notices.h"

/* Start with {.reading = ..., .problem = ...}. */
typedef struct {
    reading_t *reading;
    problem_t *problem;
    const char *complaint; /* completes a sentence that starts with the bad cell */
    bool doubt_told;
    enum {
        NULLS_UNSEEN,
        NULLS_ARE_NONE,
        NULLS_ARE_UNKNOWN
    } nulls;
    lines_t dashed_points, null_counts;
    const grid_row_t *last_null;
} amounts_t;

typedef enum {
    AMOUNT_READ,
    AMOUNT_BLANK,
    AMOUNT_BAD,
    AMOUNT_REFUSED, /* the problem is set */
} amount_t;

amount_t amounts_read_unusual(amounts_t *amounts, const grid_row_t *row, size_t index,
                              fmpq_t value);

/* `value` is 0 before, and stays so unless the cell is read. */
static inline amount_t amounts_read(amounts_t *amounts, const grid_row_t *row, size_t column,
                                    fmpq_t value) {
    const char *cell = grid_cell(&amounts->reading->grid, row, column);
    int small = number_small(cell);
    short_numeral_t quick;
    if (small >= 0)
        *fmpq_numref(value) = small;
    else if (!*cell)
        return AMOUNT_BLANK;
    else if (number_scan_short(cell, &quick))
        number_short_value(quick, value);
    else
        return amounts_read_unusual(amounts, row, column, value);
    return AMOUNT_READ;
}

void amounts_warn(const amounts_t *amounts);
