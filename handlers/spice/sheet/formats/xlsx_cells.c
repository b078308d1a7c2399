#include "handlers/spice/sheet/formats/xlsx_cells.h"

#include <stdlib.h>

#include <unistr.h>

#include "base/memory.h"
#include "handlers/spice/cards/limits.h"
#include "handlers/spice/sheet/formats/stored.h"
#include "handlers/spice/sheet/formats/xlsx_styles.h"

enum {
    ESCAPE_SIZE = sizeof "_x000D_" - 1,
    LAST_COLUMN = 1 << 20, /* far past any sheet's, so that counting can stop */
};

static bool read_escape(const char *at, uint16_t *unit) {
    if (at[0] != '_' || at[1] != 'x' || strspn(at + 2, "0123456789abcdefABCDEF") != 4 ||
        at[ESCAPE_SIZE - 1] != '_')
        return false;
    *unit = (uint16_t)strtoul(at + 2, NULL, 16);
    return true;
}

/* From `start` on, turns each _x000D_ into its character, which is never longer. */
static void unescape(buffer_t *text, size_t start) {
    char *to = strchr(buffer_text(text) + start, '_');
    if (!to)
        return;
    for (const char *at = to; *at;) {
        uint16_t units[2];
        if (!read_escape(at, &units[0])) {
            *to++ = *at++;
            continue;
        }
        ucs4_t character;
        size_t count = 1 + (size_t)read_escape(at + ESCAPE_SIZE, &units[1]);
        at += (size_t)u16_mbtouc(&character, units, count) * ESCAPE_SIZE;
        to += u8_uctomb((uint8_t *)to, character ? character : ' ', ESCAPE_SIZE);
    }
    text->size = (size_t)(to - text->data);
}

/* A string's text is in its `t` elements, except for those that spell out how it sounds. */
static void open_in_string(xml_reader_t *reader, const char *name, buffer_t *text) {
    if (xml_is(name, "t"))
        reader->text = text;
    else if (xml_is(name, "rPh"))
        xml_skip(reader);
}

static size_t string_start(const xlsx_tables_t *tables, size_t index) {
    return index ? tables->string_ends[index - 1] : 0;
}

static void open_in_strings(xml_reader_t *reader, const char *name, const char **attributes) {
    (void)attributes;
    open_in_string(reader, name, &((xlsx_tables_t *)reader->context)->strings);
}

static void close_in_strings(xml_reader_t *reader, const char *name) {
    xlsx_tables_t *tables = reader->context;
    reader->text = NULL;
    if (!xml_is(name, "si"))
        return;
    if (tables->string_count == LIMIT_SPICE_TABLE_CELLS) {
        problem_over_limit(reader->archive->problem, NULL, LIMIT_SPICE_TABLE_CELLS,
                           "A workbook may have at most %s different strings.",
                           grouped(LIMIT_SPICE_TABLE_CELLS).text);
        return;
    }
    unescape(&tables->strings, string_start(tables, tables->string_count));
    tables->string_ends = memory_grow(tables->string_ends, &tables->string_capacity,
                                      tables->string_count + 1, sizeof *tables->string_ends);
    tables->string_ends[tables->string_count++] = (uint32_t)tables->strings.size;
}

bool xlsx_strings_read(xlsx_tables_t *tables, archive_t *archive, const char *part) {
    return archive_parse(archive, part,
                         &(xml_reader_t){open_in_strings, close_in_strings, .context = tables});
}

typedef enum {
    HOLDS_NUMBER,
    HOLDS_SHARED_STRING,
    HOLDS_TEXT,
    HOLDS_BOOLEAN,
    HOLDS_ERROR,
    HOLDS_ISO_DATE,
} holds_t;

typedef struct {
    book_t *book;
    book_sheet_t *sheet;
    const xlsx_tables_t *tables;
    size_t line, next_column;
    struct {
        holds_t holds;
        size_t style;
        bool has_formula, has_value;
    } cell;
    buffer_t value, shown;
} cells_t;

static holds_t holds_of(const char *type) {
    return xml_is(type, "s")                                  ? HOLDS_SHARED_STRING
           : xml_is(type, "str") || xml_is(type, "inlineStr") ? HOLDS_TEXT
           : xml_is(type, "b")                                ? HOLDS_BOOLEAN
           : xml_is(type, "e")                                ? HOLDS_ERROR
           : xml_is(type, "d")                                ? HOLDS_ISO_DATE
                                                              : HOLDS_NUMBER;
}

/* A reference such as AB12. */
static void move_to(cells_t *cells, const char *reference) {
    size_t column = 0;
    for (unsigned letter; (letter = (unsigned)(*reference | 0x20) - 'a') < 26; reference++)
        column = column < LAST_COLUMN ? 26 * column + letter + 1 : column;
    if (column)
        cells->next_column = column - 1;
    cells->line = xml_count(reference, cells->line);
}

static void open_cell(cells_t *cells, const char **attributes) {
    memset(&cells->cell, 0, sizeof cells->cell);
    cells->value.size = 0;
    for (; *attributes; attributes += 2) {
        if (xml_is(*attributes, "r"))
            move_to(cells, attributes[1]);
        else if (xml_is(*attributes, "t"))
            cells->cell.holds = holds_of(attributes[1]);
        else if (xml_is(*attributes, "s"))
            cells->cell.style = xml_count(attributes[1], 0);
    }
}

static void open_in_sheet(xml_reader_t *reader, const char *name, const char **attributes) {
    cells_t *cells = reader->context;
    if (reader->depth == 2 && !xml_is(name, "sheetData")) {
        xml_skip(reader);
    } else if (xml_is(name, "c")) {
        open_cell(cells, attributes);
    } else if (xml_is(name, "v") || xml_is(name, "is")) {
        cells->value.size = 0; /* some writers give an inline string as both */
        cells->cell.has_value = true;
        if (*name == 'v')
            reader->text = &cells->value;
        else
            cells->cell.holds = HOLDS_TEXT;
    } else if (xml_is(name, "row")) {
        cells->line = xml_count(xml_attribute(attributes, "r"), cells->line + 1);
        cells->next_column = 0;
    } else if (xml_is(name, "f")) {
        cells->cell.has_formula = true;
    } else {
        open_in_string(reader, name, &cells->value);
    }
}

static bool add_shared(buffer_t *out, const xlsx_tables_t *tables, const char *value) {
    size_t index = xml_count(value, SIZE_MAX);
    if (index >= tables->string_count)
        return false;
    size_t start = string_start(tables, index);
    buffer_add(out, tables->strings.data + start, tables->string_ends[index] - start);
    return true;
}

/* Adds what the cell shows. False if its value is not of its type. */
static bool show(cells_t *cells, buffer_t *out) {
    const xlsx_tables_t *tables = cells->tables;
    const char *value = buffer_text(&cells->value);
    int shows = cells->cell.style < tables->shows.size ? tables->shows.data[cells->cell.style] : 0;
    if (!*value) {
        if (cells->cell.has_formula && !(cells->cell.holds == HOLDS_TEXT && cells->cell.has_value))
            buffer_add_text(out, BOOK_NO_RESULT);
        return true;
    }
    switch (cells->cell.holds) {
    case HOLDS_SHARED_STRING:
        return add_shared(out, tables, value);
    case HOLDS_TEXT:
        buffer_add_text(out, value);
        unescape(out, 0);
        break;
    case HOLDS_BOOLEAN:
        buffer_add_text(out, xml_is(value, "0") || xml_is(value, "false") ? "FALSE" : "TRUE");
        break;
    case HOLDS_ERROR:
        buffer_add_text(out, *value == '#' ? value : "#ERROR!");
        break;
    case HOLDS_ISO_DATE:
        stored_add_iso_date(out, value);
        break;
    case HOLDS_NUMBER:
        if (shows == SHOWS_DURATION)
            stored_add_duration(out, value);
        else if (shows == SHOWS_DATE)
            stored_add_date(out, value, tables->from_1904);
        else if (!stored_add_number(out, value))
            buffer_add_text(out, value);
    }
    return true;
}

static void close_in_sheet(xml_reader_t *reader, const char *name) {
    cells_t *cells = reader->context;
    reader->text = NULL;
    if (xml_is(name, "c")) {
        cells->shown.size = 0;
        if (!show(cells, &cells->shown))
            archive_refuse_damage(reader->archive, "a cell refers to a string that is not there");
        book_set_cell(cells->book, cells->sheet, cells->next_column++, cells->shown.data,
                      cells->shown.size);
        cells->value.size = 0;
    } else if (xml_is(name, "row")) {
        book_end_row(cells->book, cells->sheet, cells->line ? cells->line : 1, 1);
    }
    reader->done = cells->sheet->fault.code;
}

bool xlsx_cells_read(book_t *book, book_sheet_t *sheet, const xlsx_tables_t *tables,
                     archive_t *archive, const char *part) {
    cells_t cells = {.book = book, .sheet = sheet, .tables = tables};
    bool valid = archive_parse(archive, part,
                               &(xml_reader_t){open_in_sheet, close_in_sheet, .context = &cells});
    buffer_free(&cells.value);
    buffer_free(&cells.shown);
    return valid;
}

void xlsx_tables_free(xlsx_tables_t *tables) {
    buffer_free(&tables->strings);
    free(tables->string_ends);
    buffer_free(&tables->shows);
}
