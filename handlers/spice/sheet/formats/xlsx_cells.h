/* The cells of an .xlsx sheet, and the strings that they share. */
#pragma once

#include "handlers/spice/sheet/formats/archive.h"
#include "handlers/spice/sheet/formats/book.h"

/* What cells refer to. {0} is empty. */
typedef struct {
    buffer_t strings;
    uint32_t *string_ends;
    size_t string_count, string_capacity;
    buffer_t shows; /* a byte for each style: see xlsx_styles.h */
    bool from_1904;
} xlsx_tables_t;

bool xlsx_strings_read(xlsx_tables_t *tables, archive_t *archive, const char *part);
bool xlsx_cells_read(book_t *book, book_sheet_t *sheet, const xlsx_tables_t *tables,
                     archive_t *archive, const char *part);
void xlsx_tables_free(xlsx_tables_t *tables);
