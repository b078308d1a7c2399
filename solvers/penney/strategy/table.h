/* Every pattern of one length against every other. Patterns are known by their rank in symbol
 * order. A pair is solved once for both its cells, and pairs that must come out alike share that.
 */
#pragma once

#include "solvers/penney/strategy/batch.h"

typedef struct {
    size_t count;
    penney_pattern_t *patterns;
    size_t *replies; /* to each pattern: the first of its best */

    double cost; /* of all that the request had spent, once this was planned */
    penney_batch_t batch;
    uint32_t *groups; /* count × count, filled above the diagonal */
} penney_table_t;

/* There are from 2 to LIMIT_PENNEY_OPENINGS patterns of this length. False if the budget ran out.
 * Free the table either way. */
bool penney_table_plan(penney_table_t *table, const penney_game_t *game, size_t length,
                       penney_budget_t *budget);
void penney_table_solve(penney_table_t *table);
void penney_table_free(penney_table_t *table);

/* The chance that the row's pattern beats the column's, which is another. */
const fmpq *penney_table_wins(const penney_table_t *table, size_t row, size_t column);
void penney_table_draw(fmpq_t draw, const penney_table_t *table, size_t row, size_t column);

/* Following best replies from the first pattern runs into a loop. This is where it comes in. */
size_t penney_table_cycle_start(const penney_table_t *table);
