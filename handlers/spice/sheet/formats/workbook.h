/* Reading a zipped workbook, whichever its format. */
#pragma once

#include "handlers/spice/sheet/formats/book.h"

/* Whether the bytes start as a zip archive, or as the container of .xls and of locked .xlsx. */
bool workbook_is_one(const char *bytes, size_t size);

/* Lists the sheets, and fills those that the book wants. */
bool workbook_read(book_t *book, const char *bytes, size_t size, problem_t *problem);
