#include "handlers/spice/sheet/formats/workbook.h"

#include "handlers/spice/sheet/formats/ods.h"
#include "handlers/spice/sheet/formats/xlsx.h"

static bool starts_with(const char *bytes, size_t size, const char mark[static 4]) {
    return size >= 4 && memcmp(bytes, mark, 4) == 0;
}

static bool is_compound_file(const char *bytes, size_t size) {
    return starts_with(bytes, size, "\xD0\xCF\x11\xE0");
}

bool workbook_is_one(const char *bytes, size_t size) {
    return starts_with(bytes, size, "PK\x03\x04") || starts_with(bytes, size, "PK\x05\x06") ||
           is_compound_file(bytes, size);
}

static bool refuse_format(const char *what, problem_t *problem) {
    return problem_set(problem, PROBLEM_UNSUPPORTED_MEDIA_TYPE, NULL,
                       "The file is %s. Save the card list as .xlsx, .ods or CSV, and send that.",
                       what);
}

static bool read_archive(book_t *book, archive_t *archive) {
    if (archive_has(archive, "Index/Document.iwa") || archive_has(archive, "Index.zip"))
        return refuse_format("a Numbers document (.numbers)", archive->problem);
    if (archive_has(archive, "xl/workbook.bin"))
        return refuse_format("a binary Excel workbook (.xlsb)", archive->problem);
    if (archive_has(archive, "encrypted-package"))
        return archive_refuse_password(archive->problem);
    if (archive_has(archive, "content.xml") ? !ods_read(book, archive) : !xlsx_read(book, archive))
        return false;
    return book->count || refuse_format("a zip archive, but no workbook", archive->problem);
}

bool workbook_read(book_t *book, const char *bytes, size_t size, problem_t *problem) {
    static const char locked_part[] = "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e";
    if (is_compound_file(bytes, size))
        return memmem(bytes, size, locked_part, sizeof locked_part)
                   ? archive_refuse_password(problem)
                   : refuse_format("an old Excel workbook (.xls)", problem);
    archive_t archive;
    bool valid = archive_open(&archive, bytes, size, problem) && read_archive(book, &archive);
    archive_close(&archive);
    return valid;
}
