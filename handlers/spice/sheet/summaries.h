/* Rows of totals or averages that no plain label gives away, found by their arithmetic. */
#pragma once

#include "handlers/spice/sheet/notices.h"

/* Such rows at the two ends of a run of cards. */
typedef struct {
    size_t top, bottom; /* how many */
    bool is_doubtful;   /* the first row adds up, but the cards are too few to be sure */
} summaries_t;

/* Of the rows from `first` to `end`. */
summaries_t summaries_find(const reading_t *reading, size_t first, size_t end);

/* Whether a row has several numbers, each the sum of the rows from `first` to `end`. */
bool summaries_is_subtotal(const reading_t *reading, const grid_row_t *row, size_t first,
                           size_t end);
