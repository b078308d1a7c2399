/* A sheet of a JSON file becomes the grid that the same table as text would give. The fields'
 * dotted names are its first row, on line 0, and an object's line is its place among the others,
 * from 1. A list of strings is one cell, as [reed, reed, flint]. */
#pragma once

#include "handlers/spice/sheet/formats/book.h"

/* `at` is where the rows are in the request. Any problem is left as the sheet's fault. */
void json_rows_fill(book_t *book, book_sheet_t *sheet, const path_t *at);
