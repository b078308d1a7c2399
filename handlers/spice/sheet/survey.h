/* What the cells of a column look like, which is the evidence for its role. */
#pragma once

#include "handlers/spice/sheet/reading.h"

/* Fills in what each column knows of its cells. */
void survey_columns(reading_t *reading);

bool survey_is_empty(const column_t *column);
/* A few bad cells do not make a column text: they must be refused, not dropped with it. */
bool survey_is_numeric(const column_t *column);
bool survey_is_text(const column_t *column);
bool survey_is_ticks(const column_t *column);
/* Mostly cells such as 5 VP; or else numbers. */
bool survey_is_worded_points(const column_t *column);
bool survey_holds_points(const column_t *column);
/* Whether its name, or its lack of one, says that it holds neither points nor a resource. */
bool survey_is_label(const reading_t *reading, size_t column);
/* Whether every number in a column is 0, which a cost column may use for a free card. */
bool survey_has_only_zeros(const reading_t *reading, size_t column);
/* Whether its first cells are all like 2GG, 3 or {G}. */
bool survey_is_mana(const reading_t *reading, size_t column);
/* Whether they are all like [wood, clay]. */
bool survey_is_lists(const reading_t *reading, size_t column);
/* Whether they are all like 3, [0, 2] or 0;2. */
bool survey_is_whole_numbers(const reading_t *reading, size_t column);
/* Whether they are a name each, unlike YYG or "2 wood", and not all the same. */
bool survey_is_names(const reading_t *reading, size_t column);
/* Whether it holds nothing but lists from JSON that could not be read. */
bool survey_is_unread(const column_t *column);

/* CELL_NUMBER for "5 VP", "3x Victory points", or "2 prestige" under Prestige; else CELL_TEXT. */
cell_kind_t survey_scan_worded_points(const column_t *column, const char *cell, numeral_t *numeral);
/* Likewise for "2 wood" under Wood. */
cell_kind_t survey_scan_worded_count(const column_t *column, const char *cell, numeral_t *numeral);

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
