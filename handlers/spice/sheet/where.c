#include "handlers/spice/sheet/where.h"

#include "handlers/spice/cards/limits.h"
#include "handlers/spice/cards/spelling.h"

static bool add_value(where_t *where, size_t column, const json_t *value, const path_t *at,
                      problem_t *problem) {
    if (!json_is_string(value) && !json_is_number(value) && !json_is_boolean(value))
        return problem_invalid(problem, at,
                               "A filter's value must be text, a number, true or false.");
    if (where->count == LIMIT_SPICE_WHERE_VALUES)
        return problem_over_limit(problem, at, LIMIT_SPICE_WHERE_VALUES,
                                  "The filter may hold at most %d values.",
                                  LIMIT_SPICE_WHERE_VALUES);
    struct where_value *added = &where->values[where->count++];
    added->column = column;
    where->cell_key.size = 0;
    json_rows_add_text(&where->cell_key, value);
    fmpq_init(&added->number);
    added->is_number =
        number_read(spelling_key(&added->key, buffer_text(&where->cell_key)), &added->number);
    return true;
}

bool where_read(where_t *where, const reading_t *reading, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "where");
    json_t *conditions = reading->options->where, *value;
    const char *name;
    json_object_foreach (conditions, name, value) {
        const path_t *here = PATH_KEY(at, name);
        size_t column;
        if (json_is_null(value))
            continue;
        if (!reading_find_column(reading, name, here, &column, problem))
            return false;
        if (!json_array_size(value) && !add_value(where, column, value, here, problem))
            return false;
        for (size_t i = 0; i < json_array_size(value); i++)
            if (!add_value(where, column, json_array_get(value, i), PATH_INDEX(here, i), problem))
                return false;
    }
    return true;
}

/* Whether the cell holds one of the values from `first` up to `end`. */
static bool matches(where_t *where, const char *cell, size_t first, size_t end) {
    const char *key = spelling_key(&where->cell_key, cell);
    bool any_number = false, found = false;
    for (size_t i = first; i < end && !found; i++) {
        found = strcmp(key, where->values[i].key.data) == 0;
        any_number |= where->values[i].is_number;
    }
    if (found || !any_number)
        return found;
    fmpq_t number;
    fmpq_init(number);
    if (number_read(cell, number))
        for (size_t i = first; i < end && !found; i++)
            found = where->values[i].is_number && fmpq_equal(number, &where->values[i].number);
    fmpq_clear(number);
    return found;
}

bool where_keeps(where_t *where, const grid_t *grid, const grid_row_t *row) {
    for (size_t first = 0, end = 0; first < where->count; first = end) {
        size_t column = where->values[first].column;
        while (end < where->count && where->values[end].column == column)
            end++;
        if (!matches(where, grid_cell(grid, row, column), first, end))
            return false;
    }
    return true;
}

void where_free(where_t *where) {
    for (size_t i = 0; i < where->count; i++) {
        buffer_free(&where->values[i].key);
        fmpq_clear(&where->values[i].number);
    }
    buffer_free(&where->cell_key);
}
