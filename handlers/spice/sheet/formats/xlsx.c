/* Finding the parts of a workbook, which may lie anywhere: relationship files lead to them. */
#include "handlers/spice/sheet/formats/xlsx.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/sheet/formats/xlsx_cells.h"
#include "handlers/spice/sheet/formats/xlsx_styles.h"

enum {
    LONGEST_PATH = 1000
};

typedef struct {
    book_t *book;
    const char *source; /* the part whose relationships are being read */
    buffer_t workbook, strings, styles;
    json_t *sheet_by_id;
    buffer_t *sheet_parts; /* empty for a chart */
    xlsx_tables_t tables;
} parts_t;

static size_t folder_size(const char *part) {
    const char *slash = strrchr(part, '/');
    return slash ? (size_t)(slash + 1 - part) : 0;
}

static void resolve(buffer_t *path, const char *source, const char *target) {
    path->size = 0;
    if (*target != '/')
        buffer_add(path, source, folder_size(source));
    for (size_t size; *target && path->size < LONGEST_PATH; target += size) {
        size = strcspn(target, "/");
        size += target[size] == '/';
        if (strncmp(target, "../", 3) == 0) {
            path->size -= path->size > 0;
            path->size = folder_size(buffer_text(path));
        } else if (*target != '/' && strncmp(target, "./", 2) != 0) {
            buffer_add(path, target, size < LONGEST_PATH ? size : 0);
        }
    }
    buffer_text(path);
}

static void open_relationship(xml_reader_t *reader, const char *name, const char **attributes) {
    parts_t *parts = reader->context;
    if (!xml_is(name, "Relationship"))
        return;
    const char *type = xml_attribute(attributes, "Type");
    type += folder_size(type);
    json_t *sheet = json_object_get(parts->sheet_by_id, xml_attribute(attributes, "Id"));
    buffer_t *path = NULL;
    if (!*parts->source)
        path = xml_is(type, "officeDocument") ? &parts->workbook : NULL;
    else if (xml_is(type, "sharedStrings"))
        path = &parts->strings;
    else if (xml_is(type, "styles"))
        path = &parts->styles;
    else if (sheet && xml_is(type, "worksheet"))
        path = &parts->sheet_parts[json_integer_value(sheet)];
    if (path)
        resolve(path, parts->source, xml_attribute(attributes, "Target"));
}

static bool read_relationships(parts_t *parts, archive_t *archive, const char *source) {
    buffer_t path = {0};
    buffer_add(&path, source, folder_size(source));
    buffer_printf(&path, "_rels/%s.rels", source + folder_size(source));
    parts->source = source;
    bool valid = archive_parse(archive, buffer_text(&path),
                               &(xml_reader_t){open_relationship, .context = parts});
    buffer_free(&path);
    return valid;
}

static void open_in_workbook(xml_reader_t *reader, const char *name, const char **attributes) {
    parts_t *parts = reader->context;
    if (reader->depth == 1) {
        reader->done = !xml_is(name, "workbook");
    } else if (reader->depth == 2 && xml_is(name, "workbookPr")) {
        const char *from_1904 = xml_attribute(attributes, "date1904");
        parts->tables.from_1904 = xml_is(from_1904, "1") || xml_is(from_1904, "true");
    } else if (reader->depth == 3 && xml_is(name, "sheet")) {
        book_sheet_t *sheet = book_add_sheet(parts->book, xml_attribute(attributes, "name"));
        const char *state = xml_attribute(attributes, "state");
        if (!sheet) {
            book_refuse_more_sheets(reader->archive->problem);
            return;
        }
        sheet->hidden = xml_is(state, "hidden") || xml_is(state, "veryHidden");
        json_object_set_new_nocheck(parts->sheet_by_id, xml_attribute(attributes, "id"),
                                    json_integer(sheet - parts->book->sheets));
    }
}

static bool is_there(const archive_t *archive, const buffer_t *part) {
    return part->size && archive_has(archive, part->data);
}

static bool read_sheets(parts_t *parts, archive_t *archive) {
    book_t *book = parts->book;
    parts->sheet_parts = memory_zeroed(book->count, sizeof *parts->sheet_parts);
    bool valid = read_relationships(parts, archive, parts->workbook.data);
    if (valid && is_there(archive, &parts->styles))
        valid = xlsx_styles_read(&parts->tables.shows, archive, parts->styles.data);
    if (valid && is_there(archive, &parts->strings))
        valid = xlsx_strings_read(&parts->tables, archive, parts->strings.data);
    for (size_t i = 0; i < book->count; i++) {
        buffer_t *part = &parts->sheet_parts[i];
        if (valid && part->size && book_wants(book, &book->sheets[i]))
            valid = xlsx_cells_read(book, &book->sheets[i], &parts->tables, archive, part->data);
        buffer_free(part);
    }
    free(parts->sheet_parts);
    return valid;
}

bool xlsx_read(book_t *book, archive_t *archive) {
    parts_t parts = {book, .sheet_by_id = json_object()};
    book->format = BOOK_XLSX;
    bool valid = !archive_has(archive, "_rels/.rels") || read_relationships(&parts, archive, "");
    if (valid && parts.workbook.size)
        valid = archive_parse(archive, parts.workbook.data,
                              &(xml_reader_t){open_in_workbook, .context = &parts});
    if (valid && book->count && parts.workbook.data)
        valid = read_sheets(&parts, archive);
    buffer_free(&parts.workbook);
    buffer_free(&parts.strings);
    buffer_free(&parts.styles);
    json_decref(parts.sheet_by_id);
    xlsx_tables_free(&parts.tables);
    return valid;
}
