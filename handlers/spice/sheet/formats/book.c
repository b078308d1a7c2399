#include "handlers/spice/sheet/formats/book.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/cards/limits.h"
#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/cells/number.h"
#include "handlers/spice/sheet/formats/limits.h"

const char *const book_format_names[] = {"text", "json", "xlsx", "ods"};

book_sheet_t *book_add_sheet(book_t *book, const char *name) {
    if (book->count == LIMIT_SPICE_SHEETS)
        return NULL;
    book->sheets =
        memory_grow(book->sheets, &book->capacity, book->count + 1, sizeof *book->sheets);
    book_sheet_t *sheet = &book->sheets[book->count++];
    buffer_t shown = {0};
    size_t size = strlen(name);
    for (size_t most = LIMIT_SPICE_NAME_BYTES; size > most || (name[size] & 0xC0) == 0x80;)
        size--;
    if (!*spelling_of(&shown, name, size, SPELLING_SHOWN))
        buffer_printf(&shown, "#%zu", book->count);
    *sheet = (book_sheet_t){.name = memory_copy_text(shown.data, shown.size)};
    buffer_free(&shown);
    return sheet;
}

bool book_refuse_more_sheets(problem_t *problem) {
    return problem_over_limit(problem, NULL, LIMIT_SPICE_SHEETS,
                              "A workbook may have at most %s sheets.",
                              grouped(LIMIT_SPICE_SHEETS).text);
}

static size_t position_of(const char *name) {
    int position = *name == '#' ? number_small(name + 1) : 0;
    return position > 0 ? (size_t)position - 1 : SIZE_MAX;
}

static bool is_called(const book_sheet_t *sheet, const char *name) {
    buffer_t own = {0}, other = {0};
    bool same = strcmp(spelling_key(&own, sheet->name), spelling_key(&other, name)) == 0;
    buffer_free(&own);
    buffer_free(&other);
    return same;
}

size_t book_find(const book_t *book, const char *name) {
    for (size_t i = 0; i < book->count; i++)
        if (strcmp(book->sheets[i].name, name) == 0)
            return i;
    for (size_t i = 0; i < book->count; i++)
        if (is_called(&book->sheets[i], name))
            return i;
    return position_of(name) < book->count ? position_of(name) : book->count;
}

bool book_wants(const book_t *book, const book_sheet_t *sheet) {
    for (size_t i = 0; i < json_array_size(book->asked); i++) {
        const char *name = json_string_value(json_array_get(book->asked, i));
        if (position_of(name) == (size_t)(sheet - book->sheets) || is_called(sheet, name))
            return true;
    }
    return !book->asked && !sheet->hidden;
}

static bool has_room(book_t *book, book_sheet_t *sheet, size_t cells, size_t text_bytes) {
    if (cells > LIMIT_SPICE_TABLE_CELLS - book->cells)
        return problem_over_limit(&sheet->fault, NULL, LIMIT_SPICE_TABLE_CELLS,
                                  "The sheets of a file may have at most %s cells in all.",
                                  grouped(LIMIT_SPICE_TABLE_CELLS).text);
    if (text_bytes > LIMIT_SPICE_BOOK_TEXT_BYTES - book->text_bytes)
        return problem_over_limit(&sheet->fault, NULL, LIMIT_SPICE_BOOK_TEXT_BYTES,
                                  "The cells of a file may hold at most %d MiB of text in all.",
                                  LIMIT_SPICE_BOOK_TEXT_BYTES >> 20);
    book->cells += cells;
    book->text_bytes += text_bytes;
    return true;
}

void book_set_cell(book_t *book, book_sheet_t *sheet, size_t column, const char *text,
                   size_t size) {
    if (!size || sheet->fault.code || !has_room(book, sheet, 0, size))
        return;
    if (!grid_set_cell(&sheet->grid, sheet->row_start, column, text, size))
        problem_over_limit(&sheet->fault, NULL, LIMIT_SPICE_TABLE_COLUMNS,
                           "The sheet %s has a cell past column %s, the most that it may have.",
                           quoted(sheet->name).text, grouped(LIMIT_SPICE_TABLE_COLUMNS).text);
}

void book_end_row(book_t *book, book_sheet_t *sheet, size_t line, size_t copies) {
    grid_t *grid = &sheet->grid;
    size_t cells = grid->cell_count - sheet->row_start, text_bytes = 0;
    if (!cells || sheet->fault.code)
        return;
    for (size_t i = sheet->row_start; copies > 1 && i < grid->cell_count; i++)
        text_bytes += strlen(grid->text.data + grid->starts[i]);
    grid_row_t row = {.first = (uint32_t)sheet->row_start, .line = (uint32_t)line};
    for (size_t copy = 0; copy < copies; copy++, row.line++)
        if (!has_room(book, sheet, cells, copy ? text_bytes : 0) ||
            !grid_end_row(grid, row, NULL, &sheet->fault))
            break;
    sheet->row_start = grid->cell_count;
}

void book_close(book_t *book) {
    for (size_t i = 0; i < book->count; i++) {
        grid_free(&book->sheets[i].grid);
        problem_free(&book->sheets[i].fault);
        book->sheets[i].json = (json_table_t){0};
    }
    json_decref(book->json);
    book->json = NULL;
}

void book_free(book_t *book) {
    book_close(book);
    for (size_t i = 0; i < book->count; i++)
        free(book->sheets[i].name);
    free(book->sheets);
}
