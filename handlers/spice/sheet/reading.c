#include "handlers/spice/sheet/reading.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/request/suggest.h"
#include "handlers/spice/cards/spelling.h"

enum {
    LONGEST_REASON = 1000
};

static size_t find_twice(const reading_t *reading, const char *text, bool by_key, size_t *twin) {
    size_t found = *twin = NO_COLUMN;
    for (size_t i = reading->column_count; *text && i-- > 0;) {
        if (strcmp(by_key ? reading->columns[i].key : reading->columns[i].name, text) == 0) {
            *twin = found;
            found = i;
        }
    }
    return found;
}

size_t reading_find_column(const reading_t *reading, const char *name, size_t *twin) {
    int position = *name == '#' ? number_small(name + 1) : -1;
    *twin = NO_COLUMN;
    if (position > 0 && (size_t)position <= reading->column_count)
        return (size_t)position - 1;
    size_t column = find_twice(reading, name, false, twin);
    buffer_t key = {0};
    if (column == NO_COLUMN)
        column = find_twice(reading, spelling_key(&key, name), true, twin);
    buffer_free(&key);
    return column;
}

size_t reading_refuse_name(const reading_t *reading, const char *name, const path_t *at,
                           problem_t *problem) {
    const char **names = memory_alloc(reading->column_count, sizeof *names);
    for (size_t i = 0; i < reading->column_count; i++)
        names[i] = reading->columns[i].name;
    problem_t later = {0}, *own = problem->code ? &later : problem;
    size_t twin, meant = reading_find_column(reading, name, &twin);
    if (twin != NO_COLUMN) {
        problem_invalid(own, at, "Columns %zu and %zu are both called %s.", meant + 1, twin + 1,
                        quoted(name).text);
        problem_advise(own, "Name one by its position, #%zu or #%zu (in a URL, # is written %%23).",
                       meant + 1, twin + 1);
    } else if (problem->notice.reason.size < LONGEST_REASON) {
        suggest_refuse(own, at, "column", name, names, reading->column_count);
        const char *nearest = suggest_nearest(name, names, reading->column_count);
        meant = nearest ? reading_find_column(reading, nearest, &twin) : NO_COLUMN;
    }
    if (later.code && problem->notice.reason.size < LONGEST_REASON)
        buffer_printf(&problem->notice.reason, " %s", buffer_text(&later.notice.reason));
    problem_free(&later);
    free(names);
    return meant;
}

size_t reading_column_for(const reading_t *reading, role_t role) {
    for (size_t i = 0; i < reading->column_count; i++)
        if (reading->columns[i].role == role)
            return i;
    return NO_COLUMN;
}

bool reading_has_costs(const reading_t *reading) {
    return reading->cost_group || reading_column_for(reading, ROLE_COST) != NO_COLUMN ||
           reading_column_for(reading, ROLE_PART) != NO_COLUMN;
}

const char *reading_label(const reading_t *reading, const grid_row_t *row) {
    const grid_t *grid = &reading->grid;
    size_t column = reading->named_width &&
                    (reading->columns->meaning == MEANS_ID || !*reading->columns->key) &&
                    number_small(grid_cell(grid, row, 0)) >= 0;
    while (!*grid_cell(grid, row, column) && column < row->count)
        column++;
    return grid_cell(grid, row, column);
}

const char *reading_role_name(role_t role) {
    static const char *const names[] = {
        [ROLE_OPEN] = "ignored",  [ROLE_IGNORED] = "ignored", [ROLE_POINTS] = "points",
        [ROLE_COST] = "cost",     [ROLE_NAME] = "name",       [ROLE_RESOURCE] = "resource",
        [ROLE_REWARD] = "reward", [ROLE_TAG] = "tag",         [ROLE_WEIGHT] = "weight",
        [ROLE_PART] = "cost",
    };
    return names[role];
}

const char *reading_decimal_name(decimal_t decimal) {
    return decimal == DECIMAL_POINT ? "point" : decimal == DECIMAL_COMMA ? "comma" : NULL;
}

void reading_set_aside(reading_t *reading, const grid_row_t *row) {
    reading->asides = memory_grow(reading->asides, &reading->aside_capacity,
                                  reading->aside_count + 1, sizeof *row);
    reading->asides[reading->aside_count++] = *row;
}

void reading_drop_columns(reading_t *reading, size_t kept) {
    for (size_t i = kept; i < reading->column_count; i++) {
        free(reading->columns[i].name);
        free(reading->columns[i].key);
    }
    reading->column_count = reading->named_width = reading->header_width = kept;
    while (reading->named_width && !*reading->columns[reading->named_width - 1].key)
        reading->named_width--;
}

void reading_clear(reading_t *reading) {
    reading_drop_columns(reading, 0);
    free(reading->columns);
    free(reading->cost_group);
    free(reading->asides);
    free(reading->card_rows);
    free(reading->skipped);
    json_decref(reading->sheets_read);
    grid_free(&reading->grid);
}
