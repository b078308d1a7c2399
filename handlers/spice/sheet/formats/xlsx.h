/* Office Open XML workbooks (.xlsx and .xlsm), transitional or strict. */
#pragma once

#include "handlers/spice/sheet/formats/archive.h"
#include "handlers/spice/sheet/formats/book.h"

/* An archive that is no such workbook adds no sheet. */
bool xlsx_read(book_t *book, archive_t *archive);
