/* Setting a table's cells in columns, by their width on screen. */
#pragma once

#include "handlers/answer/renderer.h"

typedef struct {
    const char *open, *between, *close; /* around the cells of a row */
    bool has_rule; /* under the headings, which are then printed even if they are empty */
} layout_t;

void layout_print(buffer_t *out, const layout_t *layout, const table_t *table);
