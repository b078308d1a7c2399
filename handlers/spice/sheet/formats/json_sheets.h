/* The sheets of a JSON file: lists of objects, and objects whose members are objects. */
#pragma once

#include "handlers/spice/sheet/formats/book.h"

/* Lists them under their dotted paths, and fills none. The whole file, if it is one, is "#1". */
void json_sheets_list(book_t *book, json_t *root);
