/* Finding a table's header, where the request does not say. */
#pragma once

#include "handlers/spice/sheet/reading.h"

typedef struct {
    const grid_row_t *upper; /* group names, which serve where `row` is blank; may be NULL */
    const grid_row_t *row;   /* NULL if there is no header */
    size_t shift;            /* 1 if the header has no cell over a first column of row numbers */
} header_t;

/* Warns of whatever it passes over. */
header_t header_guess(const reading_t *reading);
