/* All the sheets are in one part. Runs of equal rows and cells come as one, with a count, so the
 * empty run to the end of a sheet costs nothing. */
#include "handlers/spice/sheet/formats/ods.h"

#include "handlers/spice/cards/limits.h"
#include "handlers/spice/sheet/formats/limits.h"
#include "handlers/spice/sheet/formats/stored.h"

enum {
    LAST_LINE = 1000000000, /* far past any sheet's, so that counting can stop */
    MOST_SPACES = 16,       /* of one run: more say nothing more */
};

typedef struct {
    book_t *book;
    json_t *hidden_styles; /* as its keys */
    buffer_t style;        /* the name of the one that is open */
    book_sheet_t *sheet;
    size_t line, row_copies, column, cell_copies;
    size_t cell_depth, paragraph_depth; /* 0 outside one */
    size_t paragraphs;
    bool is_error, lacks_type, has_formula;
    buffer_t text;
} ods_t;

static void open_sheet(xml_reader_t *reader, ods_t *ods, const char **attributes) {
    ods->sheet = book_add_sheet(ods->book, xml_attribute(attributes, "name"));
    if (!ods->sheet) {
        book_refuse_more_sheets(reader->archive->problem);
        return;
    }
    ods->line = 1;
    ods->sheet->hidden =
        json_object_get(ods->hidden_styles, xml_attribute(attributes, "style-name")) != NULL;
    if (!book_wants(ods->book, ods->sheet)) {
        ods->sheet = NULL;
        xml_skip(reader);
    }
}

/* A duration such as PT10H30M00S, as 10:30:00. */
static void add_time(buffer_t *out, const char *duration) {
    size_t parts = 0;
    for (const char *at = duration; *(at += strcspn(at, "0123456789")); parts++) {
        size_t size = strspn(at, "0123456789.");
        buffer_add_text(out, parts ? ":" : "");
        buffer_add(out, at, size);
        at += size;
    }
    buffer_add_text(out, parts < 2 ? ":00" : "");
}

/* Adds the value that the attributes hold. False if it is in the cell's paragraphs instead. */
static bool add_stored(buffer_t *out, const char *type, const char **attributes) {
    if (xml_is(type, "float") || xml_is(type, "percentage") || xml_is(type, "currency"))
        return stored_add_number(out, xml_attribute(attributes, "value"));
    if (xml_is(type, "date"))
        stored_add_iso_date(out, xml_attribute(attributes, "date-value"));
    else if (xml_is(type, "time"))
        add_time(out, xml_attribute(attributes, "time-value"));
    else if (xml_is(type, "boolean"))
        buffer_add_text(out, strspn(xml_attribute(attributes, "boolean-value"), "tT1") ? "TRUE"
                                                                                       : "FALSE");
    else
        buffer_add_text(out, xml_attribute(attributes, "string-value"));
    return out->size;
}

static void close_cell(ods_t *ods) {
    const char *text = buffer_text(&ods->text);
    if (ods->is_error && *text != '#')
        text = "#ERROR!";
    else if (ods->has_formula && ods->lacks_type && !ods->paragraphs && !*text)
        text = BOOK_NO_RESULT;
    size_t size = strlen(text);
    size_t copies = text[strspn(text, " \n")] ? ods->cell_copies : 0;
    for (size_t i = 0; i < copies && i <= LIMIT_SPICE_TABLE_COLUMNS && !ods->sheet->fault.code; i++)
        book_set_cell(ods->book, ods->sheet, ods->column + i, text, size);
    if (ods->column < LAST_LINE)
        ods->column += ods->cell_copies;
    ods->cell_depth = ods->text.size = 0;
}

static void open_cell(xml_reader_t *reader, ods_t *ods, const char **attributes) {
    const char *type = "";
    ods->cell_copies = 1;
    ods->paragraphs = 0;
    ods->is_error = ods->has_formula = false;
    for (const char **pair = attributes; *pair; pair += 2) {
        const char *name = xml_local_name(*pair);
        /* LibreOffice gives a second type, of its own, which alone tells an error. */
        if (xml_is(name, "value-type") && xml_is(pair[1], "error"))
            ods->is_error = true;
        else if (xml_is(name, "value-type"))
            type = pair[1];
        else if (xml_is(name, "number-columns-repeated"))
            ods->cell_copies = xml_count(pair[1], 1);
        else if (xml_is(name, "formula"))
            ods->has_formula = true;
    }
    ods->lacks_type = !xml_is(type, "string");
    ods->cell_depth = reader->depth;
    if (!ods->is_error && add_stored(&ods->text, type, attributes)) {
        close_cell(ods);
        xml_skip(reader);
    }
}

/* A cell's text is its own paragraphs. A comment or a drawing in it has paragraphs too. */
static void open_in_cell(xml_reader_t *reader, ods_t *ods, const char *name,
                         const char **attributes) {
    if (!ods->paragraph_depth && (xml_is(name, "p") || xml_is(name, "h"))) {
        buffer_add_text(&ods->text, ods->paragraphs++ ? "\n" : "");
        ods->paragraph_depth = reader->depth;
        reader->text = &ods->text;
    } else if (!ods->paragraph_depth || xml_is(name, "annotation") || xml_is(name, "ruby-text") ||
               ods->text.size > LIMIT_SPICE_BOOK_TEXT_BYTES) {
        xml_skip(reader);
    } else if (xml_is(name, "s")) {
        size_t count = xml_count(xml_attribute(attributes, "c"), 1);
        buffer_add_repeated(&ods->text, ' ', count < MOST_SPACES ? count : MOST_SPACES);
    } else if (xml_is(name, "tab") || xml_is(name, "line-break")) {
        buffer_add_char(&ods->text, *name == 't' ? '\t' : '\n');
    }
}

static void open_in_sheet(xml_reader_t *reader, ods_t *ods, const char *name,
                          const char **attributes) {
    if (xml_is(name, "table-cell") || xml_is(name, "covered-table-cell")) {
        open_cell(reader, ods, attributes);
    } else if (xml_is(name, "table-row")) {
        ods->row_copies = xml_count(xml_attribute(attributes, "number-rows-repeated"), 1);
        ods->column = 0;
    } else if (!xml_is(name, "table-rows") && !xml_is(name, "table-header-rows") &&
               !xml_is(name, "table-row-group")) {
        xml_skip(reader);
    }
}

static void open_in_content(xml_reader_t *reader, const char *name, const char **attributes) {
    ods_t *ods = reader->context;
    if (ods->cell_depth) {
        open_in_cell(reader, ods, name, attributes);
    } else if (ods->sheet) {
        open_in_sheet(reader, ods, name, attributes);
    } else if (reader->depth == 3 && xml_is(name, "style")) {
        ods->style.size = 0;
        buffer_add_text(&ods->style, xml_attribute(attributes, "name"));
    } else if (reader->depth == 3 && !xml_is(name, "spreadsheet")) {
        xml_skip(reader);
    } else if (xml_is(name, "table-properties")) {
        if (xml_is(xml_attribute(attributes, "display"), "false") &&
            json_object_size(ods->hidden_styles) < LIMIT_SPICE_SHEETS)
            json_object_set_nocheck(ods->hidden_styles, buffer_text(&ods->style), json_null());
    } else if (reader->depth == 4 && xml_is(name, "table")) {
        open_sheet(reader, ods, attributes);
    }
}

static void close_in_content(xml_reader_t *reader, const char *name) {
    ods_t *ods = reader->context;
    if (reader->depth == ods->paragraph_depth) {
        ods->paragraph_depth = 0;
        reader->text = NULL;
    } else if (reader->depth == ods->cell_depth) {
        close_cell(ods);
    } else if (ods->sheet && !ods->cell_depth && xml_is(name, "table-row")) {
        book_end_row(ods->book, ods->sheet, ods->line, ods->row_copies);
        if (ods->line < LAST_LINE)
            ods->line += ods->row_copies;
    } else if (reader->depth == 4) {
        ods->sheet = NULL;
    }
}

static void open_in_manifest(xml_reader_t *reader, const char *name, const char **attributes) {
    (void)attributes;
    if (xml_is(name, "encryption-data"))
        archive_refuse_password(reader->archive->problem);
}

bool ods_read(book_t *book, archive_t *archive) {
    static const char manifest[] = "META-INF/manifest.xml";
    if (archive_has(archive, manifest) &&
        !archive_parse(archive, manifest, &(xml_reader_t){.open = open_in_manifest}))
        return false;
    ods_t ods = {.book = book, .hidden_styles = json_object()};
    book->format = BOOK_ODS;
    bool valid = archive_parse(archive, "content.xml",
                               &(xml_reader_t){open_in_content, close_in_content, .context = &ods});
    json_decref(ods.hidden_styles);
    buffer_free(&ods.style);
    buffer_free(&ods.text);
    return valid;
}
