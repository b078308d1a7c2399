#include "handlers/spice/sheet/reading.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/request/suggest.h"
#include "handlers/spice/cards/spelling.h"

enum {
    MOST_LINES_LISTED = 8
};

static bool refuse_unknown(const reading_t *reading, const char *name, const path_t *at,
                           problem_t *problem) {
    const char **names = memory_alloc(reading->column_count, sizeof *names);
    for (size_t i = 0; i < reading->column_count; i++)
        names[i] = reading->columns[i].name;
    suggest_refuse(problem, at, "column", name, names, reading->column_count);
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
        return problem_invalid(problem, at, "Columns %zu and %zu are both called %s.", *column + 1,
                               twin + 1, quoted(name).text) ||
               problem_advise(
                   problem, "Name one by its position, #%zu or #%zu (in a URL, # is written %%23).",
                   *column + 1, twin + 1);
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

const char *reading_role_name(role_t role) {
    static const char *const names[] = {
        [ROLE_OPEN] = "ignored",  [ROLE_IGNORED] = "ignored", [ROLE_POINTS] = "points",
        [ROLE_COST] = "cost",     [ROLE_NAME] = "name",       [ROLE_RESOURCE] = "resource",
        [ROLE_REWARD] = "reward", [ROLE_TAG] = "tag",
    };
    return names[role];
}

const char *reading_decimal_name(decimal_t decimal) {
    return decimal == DECIMAL_POINT ? "point" : decimal == DECIMAL_COMMA ? "comma" : NULL;
}

/* Its name, or its position where the name would not do. */
static json_t *handle_of(const reading_t *reading, size_t column) {
    const char *name = reading->columns[column].name;
    problem_t ignored = {0};
    size_t found;
    bool is_clear = reading_find_column(reading, name, NULL, &found, &ignored) && found == column;
    problem_free(&ignored);
    return is_clear ? json_string(name) : json_sprintf("#%zu", column + 1);
}

json_t *reading_role_patch(const reading_t *reading, size_t column, role_t role) {
    json_t *roles = json_object(), *list;
    if (role == ROLE_IGNORED) {
        list = reading->options->columns.ignore;
        json_object_set_new(roles, "ignore", list = list ? json_copy(list) : json_array());
        json_array_append_new(list, handle_of(reading, column));
    } else if (role == ROLE_RESOURCE) {
        /* Listing any resources ends the guessing, so what was guessed is spelt out too. */
        json_object_set_new(roles, "resources", list = json_array());
        for (size_t i = 0; i < reading->column_count; i++) {
            if (i == column || reading->columns[i].role == ROLE_RESOURCE)
                json_array_append_new(list, handle_of(reading, i));
            else if (reading->columns[i].role == ROLE_COST)
                json_object_set_new(roles, "cost", handle_of(reading, i));
        }
    } else {
        json_object_set_new(roles, reading_role_name(role), handle_of(reading, column));
    }
    return json_pack("{so}", "columns", roles);
}

void lines_add(lines_t *lines, int64_t line) {
    lines->items = memory_grow(lines->items, &lines->capacity, lines->count + 1, sizeof line);
    lines->items[lines->count++] = line;
}

notice_t *lines_warn(lines_t *lines, const reading_t *reading, const char *code, const char *what) {
    if (!lines->count)
        return NULL;
    notice_t *notice = warnings_add(reading->warnings, code, lines->count > 1 ? "Lines" : "Line");
    buffer_t *reason = &notice->reason;
    size_t listed = lines->count < MOST_LINES_LISTED ? lines->count : MOST_LINES_LISTED;
    for (size_t i = 0; i < listed; i++) {
        buffer_add_text(reason, !i ? " " : i + 1 < lines->count ? ", " : " and ");
        buffer_add_integer(reason, lines->items[i]);
    }
    if (listed < lines->count)
        buffer_printf(reason, " and %s more", grouped((int64_t)(lines->count - listed)).text);
    buffer_printf(reason, " %s %s", lines->count > 1 ? "were" : "was", what);
    free(lines->items);
    *lines = (lines_t){0};
    return notice;
}
