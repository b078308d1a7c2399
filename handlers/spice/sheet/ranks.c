#include "handlers/spice/sheet/ranks.h"

#include "handlers/spice/sheet/survey.h"

enum {
    SAMPLE_ROWS = 200
};

columns_t ranks_best(const reading_t *reading, rank_t *rank) {
    columns_t best = {0};
    int highest = 1;
    for (size_t i = 0; i < reading->column_count; i++) {
        int merit = reading->columns[i].role == ROLE_OPEN ? rank(reading, i) : 0;
        if (merit < highest)
            continue;
        best.count = merit > highest ? 0 : best.count;
        highest = merit;
        columns_add(&best, i);
    }
    return best;
}

int rank_amounts(const reading_t *reading, size_t column) {
    if (!survey_is_numeric(&reading->columns[column]) || survey_is_label(reading, column))
        return 0;
    bool called_n = strcmp(reading->columns[column].key, "n") == 0;
    bool numbers_rows = !column && reading->grid.row_count >= (called_n ? 3 : FEWEST_ROW_NUMBERS) &&
                        survey_order(reading, column) == ORDER_COUNTING;
    /* These serve only where nothing else does. */
    return numbers_rows || reading->columns[column].meaning == MEANS_DERIVED ? 1 : 2;
}

int rank_any_numbers(const reading_t *reading, size_t index) {
    const column_t *column = &reading->columns[index];
    return survey_is_numeric(column) && column->meaning != MEANS_ID &&
           column->meaning != MEANS_SHEET;
}

int rank_countable(const reading_t *reading, size_t column) {
    return survey_is_ticks(&reading->columns[column]) ? 2 : rank_any_numbers(reading, column);
}

int rank_points(const reading_t *reading, size_t index) {
    const column_t *column = &reading->columns[index];
    /* Cells such as 5 VP name the column themselves. */
    if (column->meaning > MEANS_POINTS || column->meaning == MEANS_NOTHING)
        return survey_is_worded_points(column) && !survey_is_numeric(column) &&
               column->meaning != MEANS_COST && column->meaning != MEANS_COST_LIKE;
    return survey_holds_points(column) ? 2 * (int)column->meaning + 1
                                       : 2 * MEANS_POINTS * (column->meaning == MEANS_POINTS);
}

bool ranks_has_plain_cost(const reading_t *reading) {
    for (size_t i = 0; i < reading->column_count; i++) {
        const column_t *column = &reading->columns[i];
        if (column->role == ROLE_OPEN && column->meaning == MEANS_COST && survey_is_numeric(column))
            return true;
    }
    return false;
}

int rank_price(const reading_t *reading, size_t index) {
    const char *name = reading->columns[index].name;
    return rank_amounts(reading, index) > 1 && vocabulary_speaks_of_cost(name) &&
           vocabulary_speaks_of_money(name);
}

int rank_cost(const reading_t *reading, size_t index) {
    const column_t *column = &reading->columns[index];
    bool called_so = column->meaning == MEANS_COST, hinted = column->meaning == MEANS_COST_LIKE;
    if (survey_is_unread(column))
        return 0;
    /* In mana a bare number is a cost like any other. */
    if (reading->options->notation == NOTATION_MANA && !survey_is_empty(column) &&
        (called_so || hinted))
        return 2 * (COST_BY_NAME + (column->kinds[CELL_TEXT] > 0)) + called_so;
    if (!column->kinds[CELL_TEXT] || column->has_pairs || (!called_so && survey_is_ticks(column)) ||
        (survey_is_numeric(column) && !(called_so && survey_has_only_zeros(reading, index))))
        return 0;
    if (called_so)
        return COST_BY_NAME;
    bool speaks = hinted && vocabulary_speaks_of_cost(column->name);
    /* What a few cards require is rather other cards. */
    bool lists_costs = hinted &&
                       (speaks || 2 * column->kinds[CELL_TEXT] > reading->grid.row_count) &&
                       survey_is_lists(reading, index) && !ranks_has_plain_cost(reading);
    if (lists_costs || (speaks && survey_is_mana(reading, index)))
        return COST_BY_LOOKS + 1;
    if (column->meaning == MEANS_LABEL)
        return survey_costs(reading, index) == COSTS_LIKELY;
    if (!hinted && (column->meaning != MEANS_NOTHING || survey_is_label(reading, index)))
        return 0;
    costs_t costs = survey_costs(reading, index);
    return costs == COSTS_UNLIKELY ? 0 : (costs == COSTS_LIKELY ? COST_BY_LOOKS : 1) + hinted;
}

int rank_name(const reading_t *reading, size_t index) {
    const column_t *column = &reading->columns[index];
    if (column->meaning != MEANS_NAME || survey_is_empty(column))
        return 0;
    bool is_nested = reading->book->format == BOOK_JSON && strchr(column->name, '.');
    return 1 + 2 * !survey_is_numeric(column) + !is_nested;
}

/* Points are a worth or a lone price by name. Failing that, few cards have none, and they run
 * higher than the counts beside them. Beside the costs, a price is rather their sum. */
static int64_t likeness_to_points(const reading_t *reading, size_t index, bool is_lone_price) {
    const column_t *column = &reading->columns[index];
    bool has_costs = reading_has_costs(reading);
    int64_t filled = 0, sum = 0;
    for (size_t i = 0; i < reading->grid.row_count && i < SAMPLE_ROWS; i++) {
        const char *cell = grid_cell(&reading->grid, &reading->grid.rows[i], index);
        int number = number_small(cell);
        filled += *cell && number;
        sum += number > 0 ? number : 0;
    }
    int hint = is_lone_price || vocabulary_speaks_of_worth(column->name);
    if (has_costs && (is_lone_price || strstr(column->key, "mana") || !strcmp(column->key, "cmc")))
        hint = -1;
    return (((hint + 1) * (SAMPLE_ROWS + 1) + filled) << 40) + sum;
}

void ranks_sort_as_points(const reading_t *reading, columns_t *columns) {
    int64_t likeness[LIMIT_SPICE_TABLE_COLUMNS];
    size_t prices = 0;
    for (size_t i = 0; i < columns->count; i++)
        prices += vocabulary_speaks_of_cost(reading->columns[columns->items[i]].name);
    for (size_t i = 0; i < columns->count; i++) {
        uint16_t column = columns->items[i];
        int64_t own = likeness_to_points(
            reading, column,
            prices == 1 && vocabulary_speaks_of_cost(reading->columns[column].name));
        size_t place = i;
        for (; place && likeness[place - 1] < own; place--) {
            likeness[place] = likeness[place - 1];
            columns->items[place] = columns->items[place - 1];
        }
        likeness[place] = own;
        columns->items[place] = column;
    }
}
