/* What the cells of a column look like, which is the evidence for its role. */
#pragma once

#include "handlers/spice/sheet/reading.h"

/* Fills in each column's `kinds`, `near_numbers` and `shows`. */
void survey_columns(reading_t *reading);

bool survey_is_empty(const column_t *column);
/* A few bad cells do not make a column text: they must be refused, not dropped with it. */
bool survey_is_numeric(const column_t *column);

typedef enum {
    ORDER_NONE,
    ORDER_RISING,   /* whole numbers, each above the last */
    ORDER_COUNTING, /* each one more than the last */
} order_t;

order_t survey_order(const reading_t *reading, size_t column);
/* Whether a whole number comes twice in the first rows, as a count does and an id does not. */
bool survey_repeats(const reading_t *reading, size_t column);

typedef enum {
    COSTS_UNLIKELY,
    COSTS_POSSIBLE, /* they can be read as costs, as most names can */
    COSTS_LIKELY,   /* they have counts, or draw again and again on a few characters */
} costs_t;

costs_t survey_costs(const reading_t *reading, size_t column);
