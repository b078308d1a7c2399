/* OpenDocument spreadsheets (.ods). */
#pragma once

#include "handlers/spice/sheet/formats/archive.h"
#include "handlers/spice/sheet/formats/book.h"

/* A document of another kind adds no sheet. */
bool ods_read(book_t *book, archive_t *archive);
