/* The request's `where`. A row is kept if each named column holds one of the values given for it,
 * as the same text in any letter case, or as the same number. */
#pragma once

#include "handlers/spice/cards/limits.h"
#include "handlers/spice/sheet/reading.h"

/* {0} keeps every row. */
typedef struct {
    struct where_value {
        size_t column; /* values for one column stand together */
        buffer_t key;
        bool is_number;
        fmpq number;
    } values[LIMIT_SPICE_WHERE_VALUES];
    size_t count;
    buffer_t cell_key;
} where_t;

/* Release with where_free(), on failure too. */
bool where_read(where_t *where, const reading_t *reading, problem_t *problem);
bool where_keeps(where_t *where, const grid_t *grid, const grid_row_t *row);
void where_free(where_t *where);
