/* How well a column suits each role, by its name and its cells. */
#pragma once

#include "handlers/spice/sheet/reading.h"

enum {
    /* A real resource may well run 1, 2, 3, 4; it does not do so for this long. */
    FEWEST_ROW_NUMBERS = 8,
    COST_BY_LOOKS = 3, /* the rank of a column that looks like costs, but is not called so */
    COST_BY_NAME = 5,
};

/* 0 for not at all. */
typedef int rank_t(const reading_t *reading, size_t column);

rank_t rank_points, rank_cost, rank_name;
rank_t rank_price;   /* Coin cost, which goes with a cost in goods */
rank_t rank_amounts; /* counts of a resource, or points that are not called so */
/* For a fix, where no column suits: numbers that are no ids, and those or ticks. */
rank_t rank_any_numbers, rank_countable;

/* The open columns of the highest rank. */
columns_t ranks_best(const reading_t *reading, rank_t *rank);

/* Whether an open column of numbers is called Cost and no more. */
bool ranks_has_plain_cost(const reading_t *reading);

/* Puts first the columns of numbers that are likeliest to be points. */
void ranks_sort_as_points(const reading_t *reading, columns_t *columns);
