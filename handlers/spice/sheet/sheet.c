#include "handlers/spice/sheet/sheet.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/request/body.h"
#include "handlers/request/charset.h"
#include "handlers/spice/sheet/decode.h"
#include "handlers/spice/sheet/reading.h"

static bool take_text(reading_t *reading, problem_t *problem) {
    if (reading->question->file)
        return decode_body(reading->question->file, &reading->grid.text, &reading->encoding,
                           reading->warnings, problem);
    const char *text = json_string_value(reading->options->table);
    if (!text)
        return problem_invalid(problem, reading->at, "The table must be text, or a list of rows.");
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
    if (reading->question->file && !has_cells)
        return problem_set(problem, PROBLEM_MALFORMED, NULL,
                           "This is neither a question nor a table.") ||
               problem_advise(
                   problem,
                   "Send a JSON object, or a card list with curl --data-binary @cards.csv.");
    problem_in_table(problem, reading->at, 1, NULL,
                     "The table is a single line, and needs a header and a line for each card.");
    return reading->question->file &&
           problem_advise(problem,
                          "curl -d strips line ends: send the file with --data-binary instead.");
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

static bool split_json_file(reading_t *reading, problem_t *problem) {
    const request_t *file = reading->question->file;
    json_t *rows = reading->question->file_json ? json_incref(reading->question->file_json)
                                                : body_parse(file->body, file->body_size, problem);
    bool valid = json_is_array(rows)
                     ? json_rows_split(reading, rows, problem)
                     : rows && fields_read(rows, NULL, &(field_t){0}, NULL, problem);
    json_decref(rows);
    return valid;
}

static bool fill_grid(reading_t *reading, problem_t *problem) {
    const request_t *file = reading->question->file;
    if (file && strchr("[{", charset_first_character(file->body, file->body_size)))
        return split_json_file(reading, problem);
    if (json_is_array(reading->options->table))
        return json_rows_split(reading, reading->options->table, problem);
    if (!take_text(reading, problem))
        return false;
    const char *text = buffer_text(&reading->grid.text);
    if (reading->question->file && is_wrapped_json(text))
        return problem_set(problem, PROBLEM_MALFORMED, NULL,
                           "The text cannot be read: it has single quotes, a comment or a code "
                           "fence around it.") ||
               problem_advise(problem,
                              "JSON must start with { or [, in UTF-8 or with a byte-order mark.");
    return !*text || strpbrk(text, "\r\n") ? dialect_split(reading, problem)
                                           : split_one_line(reading, problem);
}

static bool refuse_empty(const reading_t *reading, problem_t *problem) {
    if (reading->column_count && json_object_size(reading->options->where))
        return problem_invalid(problem, PATH_KEY(NULL, "where"),
                               "No card matches the filter. Check its values against the table.") ||
               problem_fix(problem, json_pack("{sn}", "where"), "Use every card");
    return problem_in_table(problem, reading->at, reading->header_line, NULL,
                            "The table holds no cards. It needs a header, then a row for each card "
                            "with its cost and its points, split by commas, semicolons or tabs.");
}

static bool read_cards(reading_t *reading, spice_cards_t *cards, problem_t *problem) {
    if (!reading->grid.row_count)
        refuse_empty(reading, problem);
    if (!roles_guess(reading, problem) || !cells_read(reading, cards, problem))
        return false;
    derived_check(reading, cards);
    return true;
}

/* What would refuse the real request is only a warning here, so that the rest can be seen. */
static void preview_cards(reading_t *reading, spice_cards_t *cards) {
    problem_t problem = {0};
    if (!read_cards(reading, cards, &problem)) {
        notice_t *notice = warnings_add(reading->warnings, "unsettled", "%s", ""), empty = *notice;
        *notice = problem.notice;
        problem.notice = empty;
    }
    problem_free(&problem);
}

bool sheet_read(sheet_t **sheet, spice_cards_t *cards, const sheet_options_t *options,
                const question_t *question, response_t *response) {
    static const path_t table_field = {.key = "table"};
    problem_t *problem = &response->problem;
    reading_t *reading = *sheet = memory_zeroed(1, sizeof *reading);
    reading->options = options;
    reading->question = question;
    reading->at = question->file ? NULL : &table_field;
    reading->warnings = &response->warnings;
    if (options->decimal != SHEET_UNSET)
        reading->decimal = options->decimal ? DECIMAL_COMMA : DECIMAL_POINT;
    if (!fill_grid(reading, problem))
        return false;
    if (!reading->grid.row_count)
        return refuse_empty(reading, problem);
    if (!header_read(reading, problem) || !choices_apply(reading, problem) ||
        !rows_sift(reading, problem))
        return false;
    if (!options->preview)
        return read_cards(reading, cards, problem);
    preview_cards(reading, cards);
    return true;
}

void sheet_free(sheet_t *sheet) {
    if (!sheet)
        return;
    for (size_t i = 0; i < sheet->column_count; i++) {
        free(sheet->columns[i].name);
        free(sheet->columns[i].key);
    }
    free(sheet->columns);
    free(sheet->asides);
    free(sheet->card_rows);
    free(sheet->skipped.items);
    grid_free(&sheet->grid);
    free(sheet);
}
