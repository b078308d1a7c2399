/* A cost in parts: columns that name a resource, in words or by its number, and perhaps columns
 * that say how many. The first amount goes with the first name, and so on. */
#pragma once

#include "handlers/spice/cards/cost.h"
#include "handlers/spice/sheet/amounts.h"

typedef struct {
    const reading_t *reading;
    columns_t names, amounts;
    bool has_ids[LIMIT_SPICE_TABLE_COLUMNS]; /* by place in `names` */
    size_t column;                           /* of the last fault */
} parts_t;

/* From the columns of ROLE_PART, if there are any. */
void parts_plan(parts_t *parts, const reading_t *reading);
/* Lets a reader see the names, and settles its notation. */
void parts_observe(const parts_t *parts, cost_reader_t *costs);
/* As cost_read(). It is also COST_BAD where `amounts` sets its problem. With no `amounts`, each
 * part counts once. */
cost_status_t parts_read(parts_t *parts, cost_reader_t *costs, amounts_t *amounts,
                         const grid_row_t *row, fmpq *counts);
