/* A list of flat objects becomes the grid that the same table as text would give. The keys are its
 * first row, on line 0, and an object's line is its place in the list, from 1. */
#include <math.h>

#include "handlers/spice/cards/limits.h"
#include "handlers/spice/sheet/reading.h"

/* Gathers the keys of all rows, in the order in which they first appear. */
static bool gather_keys(const reading_t *reading, json_t *rows, json_t *keys, problem_t *problem) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const path_t *at = PATH_INDEX(reading->at, i);
        json_t *row = json_array_get(rows, i), *value;
        const char *key;
        if (!json_is_object(row))
            return problem_in_table(problem, at, (int64_t)i + 1, NULL,
                                    "Row %zu must be a group of named values.", i + 1) ||
                   problem_advise(problem, "Send an object, such as {\"wood\": 2, \"VP\": 3}.");
        json_object_foreach (row, key, value) {
            if (json_is_object(value) || json_is_array(value))
                return problem_in_table(
                    problem, PATH_KEY(at, key), (int64_t)i + 1, key,
                    "%s in row %zu must be a number or text, since rows are flat.",
                    quoted(key).text, i + 1);
            json_object_set_nocheck(keys, key, json_null());
            if (json_object_size(keys) > LIMIT_SPICE_TABLE_COLUMNS)
                return problem_over_limit(problem, reading->at, LIMIT_SPICE_TABLE_COLUMNS,
                                          "The rows may have at most %s different keys.",
                                          grouped(LIMIT_SPICE_TABLE_COLUMNS).text);
        }
    }
    return json_object_size(keys) * json_array_size(rows) <= LIMIT_SPICE_TABLE_CELLS ||
           problem_over_limit(problem, reading->at, LIMIT_SPICE_TABLE_CELLS,
                              "The rows times their different keys may be at most %s.",
                              grouped(LIMIT_SPICE_TABLE_CELLS).text);
}

/* The shortest decimal that gives the same double, never in the doubtful form of 1.234. */
static void add_number(buffer_t *out, double number) {
    if (fabs(number) <= 0x1p53 && number == floor(number)) {
        buffer_add_integer(out, (int64_t)number);
        return;
    }
    char text[RATIONAL_DOUBLE_BYTES];
    rational_spell_double(text, number);
    numeral_t numeral;
    number_scan(text, &numeral);
    buffer_add_text(out, text);
    if (numeral.doubtful)
        buffer_add_char(out, '0');
}

void json_rows_add_text(buffer_t *out, const json_t *value) {
    if (json_is_string(value))
        buffer_add_text(out, json_string_value(value));
    else if (json_is_number(value))
        add_number(out, json_number_value(value));
    else if (json_is_boolean(value))
        buffer_add_text(out, json_is_true(value) ? "true" : "false");
}

/* The row of keys, for NULL. */
static bool add_row(reading_t *reading, json_t *keys, const json_t *row, size_t line,
                    problem_t *problem) {
    grid_t *grid = &reading->grid;
    grid_row_t added = {.first = (uint32_t)grid->cell_count, .line = (uint32_t)line};
    for (void *next = json_object_iter(keys); next; next = json_object_iter_next(keys, next)) {
        size_t start = grid->text.size;
        if (row)
            json_rows_add_text(&grid->text, json_object_get(row, json_object_iter_key(next)));
        else
            buffer_add_text(&grid->text, json_object_iter_key(next));
        buffer_add_char(&grid->text, '\0');
        grid_add_cell(grid, grid->text.data + start, grid->text.data + grid->text.size - 1);
    }
    return grid_end_row(grid, added, reading->at, problem);
}

bool json_rows_split(reading_t *reading, json_t *rows, problem_t *problem) {
    const sheet_options_t *options = reading->options;
    if (options->separator != SHEET_UNSET || options->header_line != SHEET_UNSET) {
        problem_invalid(
            problem,
            PATH_KEY(NULL, options->separator != SHEET_UNSET ? "separator" : "header_line"),
            "These rows have no separator and no header line.");
        return problem_fix(problem, json_pack("{snsn}", "separator", "header_line"),
                           "Do without them");
    }
    json_t *keys = json_object();
    bool valid =
        gather_keys(reading, rows, keys, problem) && add_row(reading, keys, NULL, 0, problem);
    for (size_t i = 0; valid && i < json_array_size(rows); i++)
        valid = add_row(reading, keys, json_array_get(rows, i), i + 1, problem);
    json_decref(keys);
    return valid;
}
