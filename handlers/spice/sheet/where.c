/* The request's `where`. A row is kept if each named column holds one of the values given for it,
 * as the same text in any letter case, or as the same number. */
#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/formats/stored.h"
#include "handlers/spice/sheet/notices.h"

/* {0} keeps every row. */
typedef struct {
    struct where_value {
        size_t column; /* values for one column stand together */
        buffer_t key;
        bool is_number;
        fmpq number;
    } values[LIMIT_SPICE_WHERE_VALUES];
    size_t count;
    decimal_t decimal;
    buffer_t cell_key;
} where_t;

static bool read_number(const where_t *where, const char *text, fmpq_t number) {
    return number_read(text, where->decimal, number) &&
           !(strchr(text, '/') && number_is_pair(text));
}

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
    stored_add_json(&where->cell_key, value);
    fmpq_init(&added->number);
    added->is_number = read_number(where, spelling_key(&added->key, buffer_text(&where->cell_key)),
                                   &added->number);
    return true;
}

static bool refuse_column(const reading_t *reading, const char *name, const path_t *at,
                          problem_t *problem) {
    size_t meant = reading_refuse_name(reading, name, at, problem);
    json_t *handle = meant == NO_COLUMN ? NULL : column_handle(reading, meant);
    json_t *where = handle ? field_echo(reading->options->where) : NULL;
    if (where) {
        json_object_set(where, json_string_value(handle), json_object_get(where, name));
        json_object_set(where, name, json_null());
        problem_fix(problem, json_pack("{so}", "where", where), "Filter on %s",
                    quoted(json_string_value(handle)).text);
    }
    json_decref(handle);
    return false;
}

static bool read_where(where_t *where, const reading_t *reading, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "where");
    json_t *conditions = reading->options->where, *value;
    const char *name;
    json_object_foreach (conditions, name, value) {
        const path_t *here = PATH_KEY(at, name);
        size_t twin, column = reading_find_column(reading, name, &twin);
        if (json_is_null(value))
            continue;
        if (column == NO_COLUMN || twin != NO_COLUMN)
            return refuse_column(reading, name, here, problem);
        if (!json_array_size(value) && !add_value(where, column, value, here, problem))
            return false;
        for (size_t i = 0; i < json_array_size(value); i++)
            if (!add_value(where, column, json_array_get(value, i), PATH_INDEX(here, i), problem))
                return false;
    }
    return true;
}

/* Whether a list such as [Flying, Guard] has this item. */
static bool lists(const char *list, const buffer_t *item) {
    if (*list != '[')
        return false;
    for (const char *at = list + 1; *at; at += strspn(at, ",] ")) {
        size_t size = strcspn(at, ",]");
        if (size == item->size && memcmp(at, item->data, size) == 0)
            return true;
        at += size;
    }
    return false;
}

/* Whether the cell holds one of the values from `first` up to `end`. */
static bool matches(where_t *where, const char *cell, size_t first, size_t end) {
    const char *key = spelling_key(&where->cell_key, cell);
    bool any_number = false, found = false;
    for (size_t i = first; i < end && !found; i++) {
        found = strcmp(key, where->values[i].key.data) == 0 || lists(key, &where->values[i].key);
        any_number |= where->values[i].is_number;
    }
    if (found || !any_number)
        return found;
    fmpq_t number;
    fmpq_init(number);
    if (read_number(where, cell, number))
        for (size_t i = first; i < end && !found; i++)
            found = where->values[i].is_number && fmpq_equal(number, &where->values[i].number);
    fmpq_clear(number);
    return found;
}

static bool keeps(where_t *where, const grid_t *grid, const grid_row_t *row) {
    for (size_t first = 0, end = 0; first < where->count; first = end) {
        size_t column = where->values[first].column;
        while (end < where->count && where->values[end].column == column)
            end++;
        if (!matches(where, grid_cell(grid, row, column), first, end))
            return false;
    }
    return true;
}

/* Returns how many are left. */
static size_t filter(where_t *where, const grid_t *grid, grid_row_t *rows, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (keeps(where, grid, &rows[i]))
            rows[kept++] = rows[i];
    return kept;
}

bool where_apply(reading_t *reading, problem_t *problem) {
    grid_t *grid = &reading->grid;
    where_t where = {.decimal = reading->decimal};
    bool valid = read_where(&where, reading, problem);
    if (valid && where.count) {
        grid->row_count = filter(&where, grid, grid->rows, grid->row_count);
        reading->aside_count = filter(&where, grid, reading->asides, reading->aside_count);
    }
    for (size_t i = 0; i < where.count; i++) {
        buffer_free(&where.values[i].key);
        fmpq_clear(&where.values[i].number);
    }
    buffer_free(&where.cell_key);
    return valid;
}
