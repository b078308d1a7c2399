#include "handlers/spice/sheet/formats/file.h"

#include <ctype.h>

#include "handlers/request/body.h"
#include "handlers/request/charset.h"
#include "handlers/spice/sheet/formats/decode.h"
#include "handlers/spice/sheet/formats/dialect.h"
#include "handlers/spice/sheet/formats/json_sheets.h"
#include "handlers/spice/sheet/formats/workbook.h"

enum {
    SAMPLE_LINES = 50
};

/* Most lines are `key: value` or `- item`, and some key is indented or starts an item. */
static bool is_yaml(const char *text) {
    size_t lines = 0, entries = 0, nested = 0;
    for (const char *end; *text && lines < SAMPLE_LINES; text = end + strspn(end, "\r\n")) {
        const char *at = text + strspn(text, " ");
        end = at + strcspn(at, "\r\n");
        if (at == end || *at == '#' || strncmp(at, "---", 3) == 0)
            continue;
        bool is_item = strncmp(at, "- ", 2) == 0;
        const char *colon = at + strcspn(at, ":,;|\t\r\n");
        bool has_key = *colon == ':' && (colon + 1 == end || colon[1] == ' ');
        lines++;
        entries += has_key || is_item;
        nested += has_key && (at > text || is_item || colon[strspn(colon, ": ")] == '{');
    }
    return nested && lines > 1 && 3 * entries > 2 * lines;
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

/* A list in JavaScript, Python or Lua: one of its first lines opens a bracket after an equals sign.
 */
static bool is_program(const char *text) {
    for (size_t line = 0; *text && line < SAMPLE_LINES; line++) {
        size_t size = strcspn(text, "\r\n");
        size_t name = strcspn(text, "=,;\t\"#\r\n");
        const char *value = text[name] == '=' ? text + name + 1 + (text[name + 1] == ' ') : "";
        if ((*value == '[' || *value == '{') && (name + 3 == size || value[1] == '{'))
            return true;
        text += size + strspn(text + size, "\r\n");
    }
    return false;
}

/* One line can be one card, a cost and its points. Anything else is a table that has lost its line
 * ends, and whose cells have run together. */
static bool split_one_line(book_t *book, grid_t *grid, const file_t *file, problem_t *problem) {
    bool has_cells = strpbrk(grid->text.data, "\t;,|");
    if (dialect_split(grid, file->separator, &book->separator, file->at, problem) &&
        grid->row_count && !grid->rows->commented && grid_row_width(grid, grid->rows) == 2 &&
        grid_row_has_number(grid, grid->rows))
        return true;
    if (!file->at && !has_cells)
        return problem_set(problem, PROBLEM_MALFORMED, NULL,
                           "This is neither a question nor a table.") ||
               problem_advise(
                   problem,
                   "Send a JSON object, or a card list with curl --data-binary @cards.csv.");
    problem_in_table(problem, file->at, 1, NULL,
                     "The table is a single line, and needs a header and a line for each card.");
    return !file->at &&
           problem_advise(problem,
                          "curl -d strips line ends: send the file with --data-binary instead.");
}

static bool read_text(book_t *book, grid_t *grid, const file_t *file, problem_t *problem) {
    const char *text = buffer_text(&grid->text);
    if (!file->at && is_wrapped_json(text))
        return problem_set(problem, PROBLEM_MALFORMED, NULL,
                           "The text cannot be read: it has single quotes, a comment or a code "
                           "fence around it.") ||
               problem_advise(problem,
                              "JSON must start with { or [, in UTF-8 or with a byte-order mark.");
    if (!file->at && is_program(text))
        return problem_set(problem, PROBLEM_UNSUPPORTED_MEDIA_TYPE, NULL,
                           "The file is program code, which is not read. Save the card list as "
                           ".xlsx, .ods or CSV.") ||
               problem_advise(problem,
                              "JSON is read as it is: have the program print its list so.");
    if (is_yaml(text))
        return problem_set(problem, file->at ? PROBLEM_INVALID : PROBLEM_UNSUPPORTED_MEDIA_TYPE,
                           file->at,
                           "The file is YAML, which is not read. Convert it, or save the card list "
                           "as .xlsx, .ods or CSV.") ||
               problem_advise(problem, "JSON is read as it is: yq -o=json cards.yaml converts it.");
    if (*text && !strpbrk(text, "\r\n"))
        return split_one_line(book, grid, file, problem);
    if (!dialect_split(grid, file->separator, &book->separator, file->at, problem))
        return false;
    if (grid->swallowing_line)
        warnings_add(file->warnings, "quote",
                     "A quoted cell on line %u runs over several lines that look like rows. If "
                     "they are, take out the stray quotes.",
                     grid->swallowing_line);
    return true;
}

static bool list_json(book_t *book, json_t *json, const path_t *at, problem_t *problem) {
    json_sheets_list(book, json);
    return book->count ||
           problem_invalid(problem, at, "The %s holds no list of cards.", at ? "table" : "file") ||
           problem_advise(problem, "Send CSV text, a list of objects, or an object of objects.");
}

/* Whether text that starts with a bracket is a table, as when its first column is [Card]. */
static bool starts_with_cell(const char *text) {
    text += strspn(text, " \t\r\n");
    if (*text != '[')
        return false;
    const char *close = text + 1 + strcspn(text + 1, "[]{}\"\r\n");
    return *close == ']' && close[1 + strspn(close + 1, " \t\r\n")];
}

/* Text that is not JSON after all is left in `text`. */
static bool try_json(book_t *book, const file_t *file, buffer_t *text, problem_t *problem) {
    const request_t *body = file->question->file;
    problem_t not_json = {0}, not_text = {0};
    json_t *json = body_parse_file(body->body, body->body_size, &not_json);
    bool valid = json ? list_json(book, json, NULL, problem)
                      : decode_body(body, text, &book->encoding, file->warnings, &not_text) &&
                            starts_with_cell(text->data);
    if (!json && !valid)
        *problem = not_json;
    else
        problem_free(&not_json);
    problem_free(&not_text);
    json_decref(json);
    return valid;
}

bool file_to_book(book_t *book, const file_t *file, problem_t *problem) {
    const request_t *body = file->question->file;
    const char *table = json_string_value(file->table);
    if (!body && !table && !json_is_array(file->table) && !json_is_object(file->table))
        return problem_invalid(problem, file->at, "The table must be text, or a list of rows.");
    if (file->question->file_json || (!body && !table))
        return list_json(book, body ? file->question->file_json : file->table, file->at, problem);
    if (body && workbook_is_one(body->body, body->body_size))
        return workbook_read(book, body->body, body->body_size, problem);

    char first = body ? charset_first_character(body->body, body->body_size) : '\0';
    buffer_t text = {0};
    bool valid = true;
    if (!body)
        buffer_add_text(&text, table + (strncmp(table, "\uFEFF", 3) == 0 ? 3 : 0));
    else if (first == '[' || first == '{')
        valid = try_json(book, file, &text, problem);
    else
        valid = decode_body(body, &text, &book->encoding, file->warnings, problem);
    if (!valid || book->count) {
        buffer_free(&text);
        return valid;
    }
    grid_t *grid = &book_add_sheet(book, "")->grid;
    grid->text = text;
    return read_text(book, grid, file, problem);
}
