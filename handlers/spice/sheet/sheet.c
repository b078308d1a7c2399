#include "handlers/spice/sheet/sheet.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/cards/list.h"
#include "handlers/spice/sheet/formats/file.h"
#include "handlers/spice/sheet/formats/json_sheets.h"
#include "handlers/spice/sheet/notices.h"

static bool refuse_option(const char *option, const char *reason, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, option);
    return problem_invalid(problem, at, "%s", reason) ||
           problem_fix(problem, path_patch(at, json_null()), "Do without that");
}

static bool check_options(const sheet_options_t *options, book_format_t format,
                          problem_t *problem) {
    if (options->sheet && format == BOOK_TEXT)
        return refuse_option("sheet", "A file of plain text has no sheets.", problem);
    if (options->separator != SHEET_UNSET && format != BOOK_TEXT)
        return refuse_option("separator", "Only a file of plain text has a separator.", problem);
    return options->header_line == SHEET_UNSET || format != BOOK_JSON ||
           refuse_option("header_line", "Rows that name their fields have no header.", problem);
}

static bool open_book(reading_t *reading, const question_t *question, problem_t *problem) {
    const sheet_options_t *options = reading->options;
    const file_t file = {question, options->table, reading->at, options->separator,
                         reading->warnings};
    const char *name;
    if (options->sheet && !json_is_array(options->sheet) &&
        !field_read(options->sheet, PATH_KEY(NULL, "sheet"),
                    FIELD_ITEM("The sheet", .type = FIELD_STRING), &name, problem))
        return false;
    reading->book->asked = json_is_string(options->sheet) ? json_pack("[O]", options->sheet)
                                                          : json_incref(options->sheet);
    return file_to_book(reading->book, &file, problem) &&
           check_options(options, reading->book->format, problem);
}

static sheet_t *start(const sheet_options_t *options, const path_t *at, warnings_t *warnings) {
    reading_t *reading = memory_alloc(1, sizeof *reading);
    *reading = (reading_t){options, at, warnings, .book = memory_zeroed(1, sizeof(book_t))};
    if (options->decimal != SHEET_UNSET)
        reading->decimal = options->decimal ? DECIMAL_COMMA : DECIMAL_POINT;
    return reading;
}

/* A file's options are in the query, where a fix's `columns` may be put in place of the old one. So
 * that nothing is lost by that, it repeats the roles that it leaves alone. */
static void keep_roles(const notice_t *notice, json_t *asked) {
    for (size_t i = 0; i < json_array_size(notice->fixes); i++) {
        json_t *patch = json_object_get(json_array_get(notice->fixes, i), "set");
        json_object_update_missing(json_object_get(patch, "columns"), asked);
    }
}

bool sheet_read(sheet_t **sheet, spice_cards_t *cards, const sheet_options_t *options,
                const question_t *question, response_t *response) {
    static const path_t table_field = {.key = "table"};
    problem_t *problem = &response->problem;
    reading_t *reading = *sheet =
        start(options, question->file ? NULL : &table_field, &response->warnings);
    bool valid = open_book(reading, question, problem) && pick_sheet(reading, problem);
    book_close(reading->book);
    if (valid && (valid = deck_read(reading, cards, problem)))
        derived_check(reading, cards);
    unused_warn(reading);
    json_t *asked = question->file ? json_object_get(question->fields, "columns") : NULL;
    keep_roles(&problem->notice, asked);
    for (size_t i = 0; i < response->warnings.count; i++)
        keep_roles(&response->warnings.items[i].notice, asked);
    if (valid || !options->preview || reading->reached < REACHED_ROWS)
        return valid;
    /* What would refuse the real request is only a warning here, so that the rest can be seen. */
    notices_adopt(reading->warnings, "unsettled", &problem->notice);
    problem_free(problem);
    return true;
}

/* The request without its settings: what is left could be somebody's own file. */
static json_t *data_in(json_t *fields, const field_t *table) {
    json_t *data = json_object(), *value;
    const char *key;
    json_object_foreach (fields, key, value)
        if (!fields_find(table, key) || strcmp(key, "cards") == 0 || strcmp(key, "deck") == 0 ||
            (strcmp(key, "columns") == 0 && json_is_array(value)))
            json_object_set(data, key, value);
    return data;
}

/* Whether a request with a misspelt field is likelier than a file: once mended it has cards, which
 * are a request's, and the fix keeps the first letter of what it mends, as it would not from
 * "version" to "design". */
static bool is_misspelt(const json_t *fields, const problem_t *problem) {
    json_t *patch = json_object_get(json_array_get(problem->notice.fixes, 0), "set"), *value;
    json_t *cards = json_object_get(field_is_given(fields, "cards") ? fields : patch, "cards");
    const char *key;
    if (!cards && !field_is_given(fields, "deck") && !field_is_given(fields, "table") &&
        !field_is_given(patch, "deck") && !field_is_given(patch, "table"))
        return false;
    json_object_foreach (json_array_get(cards, 0), key, value)
        if (!fields_find(list_card_field.members, key))
            return false;
    json_object_foreach (patch, key, value)
        if (!json_is_null(value) &&
            tolower(*key) == tolower((unsigned char)problem->pointer.data[1]))
            return true;
    return false;
}

/* Once a sheet is named there is no warning of the others, so their fixes come along now. */
static void offer_sheets(const reading_t *reading, const json_t *fields, problem_t *problem) {
    const char *name = reading->sheet->name;
    notice_t own = {0};
    notice_fix(&own, json_pack("{ss}", "sheet", name), "Read it as a file, with the cards in %s",
               quoted(name).text);
    const warnings_t *warnings = reading->warnings;
    if (warnings->count && strcmp(warnings->items->code, "sheet") == 0)
        json_array_extend(own.fixes, warnings->items->notice.fixes);
    json_t *fixes = problem->notice.fixes ? problem->notice.fixes : json_array();
    size_t place = is_misspelt(fields, problem) ? json_array_size(fixes) : 0;
    json_t *patch = json_object_get(json_array_get(fixes, 0), "set");
    if (!place && json_is_null(json_object_getn(patch, name, strcspn(name, "."))))
        json_array_remove(fixes, 0); /* it would leave out the cards */
    for (size_t i = 0; i < json_array_size(own.fixes); i++) {
        json_t *fix = json_array_get(own.fixes, i);
        /* The lists inside one key, such as cards.level1, are likely wanted together. */
        bool joins = json_array_size(json_object_get(json_object_get(fix, "set"), "sheet")) > 1;
        json_array_insert(fixes, joins && strchr(name, '.') ? place : place + i, fix);
    }
    problem->notice.fixes = fixes;
    notice_free(&own);
}

/* A file's weights and tags are not read unasked, so the fix would hide their faults. */
static bool concerns_extras(const question_t *question, const char *pointer) {
    const json_t *card = json_array_get(json_object_get(question->fields, "cards"), 0);
    return strstr(pointer, "/weight") || strstr(pointer, "/tags") ||
           (strcmp(pointer, "/cards") == 0 && json_object_get(card, "weight"));
}

bool sheet_offer_body(const question_t *question, const field_t *table, problem_t *problem) {
    const char *pointer = problem->pointer.size ? buffer_text(&problem->pointer) : "";
    bool in_cards = strncmp(pointer, "/cards", 6) == 0 || strcmp(pointer, "/deck") == 0;
    bool is_unknown_field = problem->accepted && (in_cards || !strchr(pointer + !!*pointer, '/'));
    if (question->file || problem->code != PROBLEM_INVALID ||
        !(is_unknown_field || (in_cards && !concerns_extras(question, pointer))))
        return false;
    const sheet_options_t options = SHEET_OPTIONS_UNSET;
    warnings_t warnings = {0};
    problem_t fault = {0};
    spice_cards_t cards;
    spice_cards_start(&cards);
    reading_t *reading = start(&options, NULL, &warnings);
    json_t *data = data_in(question->fields, table);
    json_sheets_list(reading->book, data);
    bool has_roles = reading->book->count && pick_sheet(reading, &fault);
    if (is_unknown_field ? reading->reached >= REACHED_SOME_CARDS
                         : has_roles && deck_read(reading, &cards, &fault))
        offer_sheets(reading, question->fields, problem);
    json_decref(data);
    spice_cards_free(&cards);
    sheet_free(reading);
    problem_free(&fault);
    warnings_free(&warnings);
    return false;
}

void sheet_free(sheet_t *sheet) {
    if (!sheet)
        return;
    reading_clear(sheet);
    json_decref(sheet->book->asked);
    book_free(sheet->book);
    free(sheet->book);
    free(sheet);
}
