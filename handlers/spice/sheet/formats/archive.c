#include "handlers/spice/sheet/formats/archive.h"

#include <malloc.h>
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/sheet/formats/limits.h"

enum {
    BLOCK_BYTES = 1 << 18,
    LARGEST_COUNT = 1000000000,
};

bool archive_refuse_damage(const archive_t *archive, const char *what) {
    return problem_set(archive->problem, PROBLEM_UNSUPPORTED_MEDIA_TYPE, NULL,
                       "The workbook is damaged: %s. Save it again from the spreadsheet.", what);
}

bool archive_refuse_password(problem_t *problem) {
    return problem_set(problem, PROBLEM_UNSUPPORTED_MEDIA_TYPE, NULL,
                       "The workbook is locked with a password. Save a copy without one, and send "
                       "that file.");
}

static bool refuse_zip(const archive_t *archive, const zip_error_t *error) {
    int code = zip_error_code_zip(error);
    if (code == ZIP_ER_MEMORY)
        memory_exhausted();
    if (code == ZIP_ER_NOPASSWD || code == ZIP_ER_ENCRNOTSUPP)
        return archive_refuse_password(archive->problem);
    return archive_refuse_damage(archive, "its zip archive is cut short or corrupt");
}

bool archive_open(archive_t *archive, const char *bytes, size_t size, problem_t *problem) {
    *archive = (archive_t){.problem = problem};
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_buffer_create(bytes, size, 0, &error);
    archive->zip = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (!archive->zip) {
        zip_source_free(source);
        refuse_zip(archive, &error);
    }
    zip_error_fini(&error);
    return archive->zip;
}

void archive_close(archive_t *archive) {
    if (archive->zip)
        zip_discard(archive->zip);
}

static zip_int64_t locate(const archive_t *archive, const char *part) {
    zip_int64_t index = zip_name_locate(archive->zip, part, 0);
    return index >= 0 ? index : zip_name_locate(archive->zip, part, ZIP_FL_NOCASE);
}

bool archive_has(const archive_t *archive, const char *part) {
    return locate(archive, part) >= 0;
}

/* One cap on the parser's memory bounds deep nesting, endless tags and floods of names alike. */
static _Thread_local size_t parser_bytes;

static void *parser_resize(void *block, size_t size) {
    size_t others = parser_bytes - malloc_usable_size(block);
    if (size > LIMIT_SPICE_XML_PARSER_BYTES || others + size > LIMIT_SPICE_XML_PARSER_BYTES)
        return NULL;
    block = memory_resize(block, size, 1);
    parser_bytes = others + malloc_usable_size(block);
    return block;
}

static void *parser_alloc(size_t size) {
    return parser_resize(NULL, size);
}

static void parser_free(void *block) {
    parser_bytes -= malloc_usable_size(block);
    free(block);
}

static bool is_over(const xml_reader_t *reader) {
    return reader->done || reader->archive->problem->code;
}

static void on_open(void *context, const char *name, const char **attributes) {
    xml_reader_t *reader = context;
    reader->depth++;
    if (!reader->skipping && !is_over(reader))
        reader->open(reader, xml_local_name(name), attributes);
}

static void on_close(void *context, const char *name) {
    xml_reader_t *reader = context;
    if (!reader->skipping && reader->close && !is_over(reader))
        reader->close(reader, xml_local_name(name));
    if (reader->skipping == reader->depth--)
        reader->skipping = 0;
}

static void on_text(void *context, const char *text, int size) {
    xml_reader_t *reader = context;
    if (!reader->text || reader->skipping)
        return;
    if (reader->text->size < LIMIT_SPICE_BOOK_TEXT_BYTES)
        buffer_add(reader->text, text, (size_t)size);
    else
        problem_over_limit(reader->archive->problem, NULL, LIMIT_SPICE_BOOK_TEXT_BYTES,
                           "The cells of a file may hold at most %d MiB of text in all.",
                           LIMIT_SPICE_BOOK_TEXT_BYTES >> 20);
}

static void refuse_entities(xml_reader_t *reader) {
    problem_set(reader->archive->problem, PROBLEM_UNSUPPORTED_MEDIA_TYPE, NULL,
                "The workbook has XML entities or a DTD of its own, which no spreadsheet writes. "
                "Save it again from the spreadsheet.");
    XML_StopParser(reader->parser, false);
}

/* OpenOffice names a DTD outside the file. That is never fetched, and so does no harm. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_declarations) {
    (void)name, (void)system, (void)public;
    if (has_declarations)
        refuse_entities(context);
}

static void on_unknown_entity(void *context, const char *name, int is_parameter) {
    (void)name, (void)is_parameter;
    refuse_entities(context);
}

static bool refuse_xml(const xml_reader_t *reader, const char *part) {
    enum XML_Error error = XML_GetErrorCode(reader->parser);
    if (error == XML_ERROR_NO_MEMORY)
        return problem_over_limit(reader->archive->problem, NULL, LIMIT_SPICE_XML_PARSER_BYTES,
                                  "The XML in %s nests too deep or has too long a tag to be parsed "
                                  "in %d MiB. Save the workbook again from the spreadsheet.",
                                  quoted(part).text, LIMIT_SPICE_XML_PARSER_BYTES >> 20);
    buffer_t what = {0};
    buffer_printf(&what, "%s is not XML (%s)", quoted(part).text, XML_ErrorString(error));
    archive_refuse_damage(reader->archive, buffer_text(&what));
    buffer_free(&what);
    return false;
}

/* The size that a part states has been counted against the limit, so it is held to that size. */
static bool feed(xml_reader_t *reader, zip_file_t *file, const char *part, uint64_t left) {
    for (zip_int64_t size = 1; size && !is_over(reader); left -= (uint64_t)size) {
        int room = left < BLOCK_BYTES ? (int)left + 1 : BLOCK_BYTES;
        void *block = XML_GetBuffer(reader->parser, room);
        if (!block)
            return refuse_xml(reader, part);
        size = zip_fread(file, block, (zip_uint64_t)room);
        if (size < 0)
            return refuse_zip(reader->archive, zip_file_get_error(file));
        if ((uint64_t)size > left)
            return archive_refuse_damage(reader->archive, "a part unpacks past its stated size");
        if (XML_ParseBuffer(reader->parser, (int)size, !size) != XML_STATUS_OK && !reader->done)
            return refuse_xml(reader, part);
    }
    return !reader->archive->problem->code;
}

bool archive_parse(archive_t *archive, const char *part, xml_reader_t *reader) {
    zip_int64_t index = locate(archive, part);
    zip_stat_t stat;
    if (index < 0 || zip_stat_index(archive->zip, (zip_uint64_t)index, 0, &stat) != 0)
        return archive_refuse_damage(archive, "one of its parts is missing");
    if (stat.size > LIMIT_SPICE_UNPACKED_BYTES - archive->unpacked)
        return problem_over_limit(archive->problem, NULL, LIMIT_SPICE_UNPACKED_BYTES,
                                  "A workbook may unpack to at most %d MiB. Save the sheet of "
                                  "cards as a file of its own.",
                                  LIMIT_SPICE_UNPACKED_BYTES >> 20);
    archive->unpacked += stat.size;
    zip_file_t *file = zip_fopen_index(archive->zip, (zip_uint64_t)index, 0);
    if (!file)
        return refuse_zip(archive, zip_get_error(archive->zip));

    static const XML_Memory_Handling_Suite capped = {parser_alloc, parser_resize, parser_free};
    reader->archive = archive;
    reader->parser = XML_ParserCreate_MM(NULL, &capped, NULL);
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_open, on_close);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, on_doctype);
    XML_SetSkippedEntityHandler(reader->parser, on_unknown_entity);
    bool valid = feed(reader, file, part, stat.size);
    XML_ParserFree(reader->parser);
    zip_fclose(file);
    return valid;
}

const char *xml_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (xml_is(xml_local_name(*attributes), name))
            return attributes[1];
    return "";
}

size_t xml_count(const char *text, size_t otherwise) {
    uint64_t count = 0;
    const char *at = text;
    for (; *at >= '0' && *at <= '9'; at++)
        if (count < LARGEST_COUNT)
            count = 10 * count + (uint64_t)(*at - '0');
    return at == text || *at ? otherwise : count < LARGEST_COUNT ? (size_t)count : LARGEST_COUNT;
}
