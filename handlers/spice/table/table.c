#include "handlers/spice/table/table.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/fields.h"
#include "handlers/spice/table/decode.h"
#include "handlers/spice/table/reading.h"

static bool read_decimal(reading_t *reading, problem_t *problem) {
    static const char *const names[] = {"point", "comma", NULL};
    int choice;
    if (!reading->source->decimal)
        return true;
    if (!field_read(reading->source->decimal, PATH_KEY(NULL, "decimal"),
                    &(field_t){.choice = &choice, .choices = names}, problem))
        return false;
    reading->decimal = choice ? DECIMAL_COMMA : DECIMAL_POINT;
    return true;
}

static bool take_text(reading_t *reading, problem_t *problem) {
    const spice_source_t *source = reading->source;
    if (source->file)
        return decode_body(source->file->request, &reading->grid.text, &reading->encoding,
                           reading->warnings, problem);
    const char *text = json_string_value(source->table);
    if (!text)
        return problem_invalid(problem, reading->at,
                               "table must be CSV or TSV text, or a list of flat objects.");
    buffer_add_text(&reading->grid.text, text + (strncmp(text, "\uFEFF", 3) == 0 ? 3 : 0));
    return true;
}

/* One line can be one card, a cost and its points. Anything else is a table that has lost its line
 * ends, and whose cells have run together. */
static bool split_one_line(reading_t *reading, problem_t *problem) {
    const grid_t *grid = &reading->grid;
    bool has_cells = strpbrk(grid->text.data, "\t;,|");
    if (dialect_split(reading, problem) && grid->row_count && !grid->rows->commented &&
        grid_row_width(grid, grid->rows) == 2 && reading_row_has_number(reading, grid->rows))
        return true;
    if (reading->source->file && !has_cells)
        return problem_set(problem, PROBLEM_MALFORMED, NULL,
                           "The body is neither JSON nor a table. Send a JSON object, or a card "
                           "list with curl --data-binary @cards.csv.");
    problem_in_table(problem, reading->at, 1, NULL,
                     "The table is a single line, and needs a header and a line for each card.");
    if (reading->source->file && problem->line)
        buffer_add_text(&problem->detail,
                        " curl -d strips line ends: send the file with --data-binary instead.");
    return false;
}

/* JSON behind a comment, a code fence, or the single quote that Windows' cmd passes on. */
static bool is_wrapped_json(const char *text) {
    while (strncmp(text, "//", 2) == 0 || strncmp(text, "```", 3) == 0) {
        text += strcspn(text, "\r\n");
        text += strspn(text, "\r\n ");
    }
    text += *text == '\'';
    return *text == '{' || (*text == '[' && text[1 + strspn(text + 1, "\r\n\t ")] == '{');
}

static bool fill_grid(reading_t *reading, problem_t *problem) {
    json_t *rows = reading->source->file ? reading->source->file->rows : reading->source->table;
    if (json_is_array(rows))
        return json_rows_split(reading, rows, problem);
    if (!take_text(reading, problem))
        return false;
    const char *text = buffer_text(&reading->grid.text);
    if (reading->source->file && is_wrapped_json(text))
        return problem_set(problem, PROBLEM_MALFORMED, NULL,
                           "The body is not JSON: it must start with { or [, in UTF-8 or with a "
                           "byte-order mark. Take out any quote, comment or code fence around it.");
    return !*text || strpbrk(text, "\r\n") ? dialect_split(reading, problem)
                                           : split_one_line(reading, problem);
}

static bool refuse_empty(const reading_t *reading, problem_t *problem) {
    if (reading->column_count && json_object_size(reading->source->where))
        return problem_invalid(problem, PATH_KEY(NULL, "where"),
                               "No card matches where. Check its values against the table, which "
                               "preview=true shows.");
    return problem_in_table(problem, reading->at, reading->header_line, NULL,
                            "The table holds no cards. It needs a header, then a row for each card "
                            "with its cost and its points, split by commas, semicolons or tabs.");
}

static bool read_cards(reading_t *reading, spice_input_t *input, problem_t *problem) {
    if (!reading->grid.row_count)
        refuse_empty(reading, problem);
    if (!roles_guess(reading, problem) || !cells_read(reading, input, problem))
        return false;
    derived_check(reading, input);
    return true;
}

/* What would refuse the real request is only a warning here, so that the rest can be seen. */
static void preview_cards(reading_t *reading, spice_input_t *input) {
    problem_t problem = {0};
    if (!read_cards(reading, input, &problem))
        spice_warn(reading->warnings, "unsettled", "%s", buffer_text(&problem.detail));
    problem_free(&problem);
}

bool table_read(spice_input_t *input, const spice_source_t *source, problem_t *problem) {
    static const path_t table_field = {.key = "table"};
    reading_t *reading = input->reading = memory_zeroed(1, sizeof *reading);
    reading->source = source;
    reading->at = source->file ? NULL : &table_field;
    reading->warnings = &input->warnings;
    if (!read_decimal(reading, problem) || !fill_grid(reading, problem))
        return false;
    if (!reading->grid.row_count)
        return refuse_empty(reading, problem);
    if (!header_read(reading, problem) || !choices_apply(reading, problem) ||
        !rows_sift(reading, problem))
        return false;
    if (source->preview) {
        preview_cards(reading, input);
        return true;
    }
    bool valid = read_cards(reading, input, problem);
    /* The fit needs the room, and only the cards' names, in the text, are wanted from here on. */
    grid_keep_text(&reading->grid);
    return valid;
}

void table_free(reading_t *reading) {
    if (!reading)
        return;
    for (size_t i = 0; i < reading->column_count; i++) {
        free(reading->columns[i].name);
        free(reading->columns[i].key);
    }
    free(reading->columns);
    free(reading->asides);
    free(reading->skipped.items);
    grid_free(&reading->grid);
    free(reading);
}
