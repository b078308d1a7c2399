#include "solvers/penney/strategy/table.h"

#include <stdlib.h>

#include "base/memory.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/outcome.h"

bool penney_table_plan(penney_table_t *table, const penney_game_t *game, size_t length,
                       penney_budget_t *budget) {
    size_t count = penney_pattern_count(game, length, LIMIT_PENNEY_OPENINGS);
    *table = (penney_table_t){
        .count = count,
        .patterns = memory_alloc(count, sizeof *table->patterns),
        .replies = memory_alloc(count, sizeof *table->replies),
        .groups = memory_alloc(count * count, sizeof *table->groups),
    };
    penney_batch_init(&table->batch, game, 2, 0);
    for (size_t rank = 0; rank < count; rank++) {
        table->patterns[rank] = penney_pattern_new(NULL, length);
        penney_pattern_unrank(&table->patterns[rank], game, rank);
    }
    for (size_t row = 0; row < count; row++) {
        for (size_t column = row + 1; column < count; column++) {
            penney_pattern_t pair[] = {table->patterns[row], table->patterns[column]};
            if (!penney_batch_add(&table->batch, pair, budget,
                                  &table->groups[row * count + column]))
                return false;
        }
    }
    table->cost = budget->spent;
    return true;
}

static const fmpq *pair_wins(const penney_table_t *table, size_t row, size_t column) {
    size_t cell = row < column ? row * table->count + column : column * table->count + row;
    return penney_batch_wins(&table->batch, table->groups[cell]);
}

const fmpq *penney_table_wins(const penney_table_t *table, size_t row, size_t column) {
    return &pair_wins(table, row, column)[row > column];
}

void penney_table_draw(fmpq_t draw, const penney_table_t *table, size_t row, size_t column) {
    penney_draw_chance(draw, pair_wins(table, row, column), 2);
}

static size_t best_reply(const penney_table_t *table, size_t column) {
    size_t best = column == 0 ? 1 : 0;
    for (size_t row = best + 1; row < table->count; row++)
        if (row != column && fmpq_cmp(penney_table_wins(table, row, column),
                                      penney_table_wins(table, best, column)) > 0)
            best = row;
    return best;
}

void penney_table_solve(penney_table_t *table) {
    for (size_t row = 0; row < table->count; row++) {
        for (size_t column = row + 1; column < table->count; column++) {
            penney_pattern_t pair[] = {table->patterns[row], table->patterns[column]};
            penney_batch_solve(&table->batch, pair, table->groups[row * table->count + column]);
        }
    }
    for (size_t column = 0; column < table->count; column++)
        table->replies[column] = best_reply(table, column);
}

void penney_table_free(penney_table_t *table) {
    for (size_t rank = 0; rank < table->count; rank++)
        penney_pattern_free(&table->patterns[rank]);
    free(table->patterns);
    free(table->replies);
    free(table->groups);
    penney_batch_free(&table->batch);
}

size_t penney_table_cycle_start(const penney_table_t *table) {
    bool *seen = memory_zeroed(table->count, sizeof *seen);
    size_t rank = 0;
    for (; !seen[rank]; rank = table->replies[rank])
        seen[rank] = true;
    free(seen);
    return rank;
}
