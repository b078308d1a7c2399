#include "handlers/spice/table/reading.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/names.h"
#include "handlers/spice/input/spelling.h"

enum {
    MOST_LINES_LISTED = 8
};

static bool refuse_unknown(const reading_t *reading, const char *name, const path_t *at,
                           problem_t *problem) {
    const char **names = memory_alloc(reading->column_count, sizeof *names);
    for (size_t i = 0; i < reading->column_count; i++)
        names[i] = reading->columns[i].name;
    names_refuse_unknown(problem, at, "column", name, names, reading->column_count);
    free(names);
    return false;
}

bool reading_find_column(const reading_t *reading, const char *name, const path_t *at,
                         size_t *column, problem_t *problem) {
    int position = *name == '#' ? number_small(name + 1) : -1;
    if (position > 0 && (size_t)position <= reading->column_count) {
        *column = (size_t)position - 1;
        return true;
    }
    buffer_t key = {0};
    spelling_key(&key, name);
    size_t twin = NO_COLUMN;
    *column = NO_COLUMN;
    for (size_t i = reading->column_count; key.size && i-- > 0;) {
        if (strcmp(reading->columns[i].key, key.data) == 0) {
            twin = *column;
            *column = i;
        }
    }
    buffer_free(&key);
    if (twin != NO_COLUMN)
        return problem_invalid(problem, at,
                               "Two columns are called %s. Name one by its position, #%zu or #%zu "
                               "(in a query, # is written %%23).",
                               quoted(name).text, *column + 1, twin + 1);
    return *column != NO_COLUMN || refuse_unknown(reading, name, at, problem);
}

size_t reading_column_for(const reading_t *reading, role_t role) {
    for (size_t i = 0; i < reading->column_count; i++)
        if (reading->columns[i].role == role)
            return i;
    return NO_COLUMN;
}

bool reading_row_has_number(const reading_t *reading, const grid_row_t *row) {
    for (size_t i = row->count; i-- > 0;)
        if (number_kind(grid_cell(&reading->grid, row, i)) == CELL_NUMBER)
            return true;
    return false;
}

void lines_add(lines_t *lines, int64_t line) {
    lines->items = memory_grow(lines->items, &lines->capacity, lines->count + 1, sizeof line);
    lines->items[lines->count++] = line;
}

void lines_warn(lines_t *lines, const reading_t *reading, const char *code, const char *what) {
    if (!lines->count)
        return;
    buffer_t *detail = spice_warn(reading->warnings, code, lines->count > 1 ? "Lines" : "Line");
    size_t listed = lines->count < MOST_LINES_LISTED ? lines->count : MOST_LINES_LISTED;
    for (size_t i = 0; i < listed; i++) {
        buffer_add_text(detail, !i ? " " : i + 1 < lines->count ? ", " : " and ");
        buffer_add_integer(detail, lines->items[i]);
    }
    if (listed < lines->count)
        buffer_printf(detail, " and %s more", grouped((int64_t)(lines->count - listed)).text);
    buffer_printf(detail, " %s %s", lines->count > 1 ? "were" : "was", what);
    free(lines->items);
    *lines = (lines_t){0};
}
