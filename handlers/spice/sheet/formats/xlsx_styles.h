/* The styles of an .xlsx workbook, since only its style tells a date from a number. */
#pragma once

#include "handlers/spice/sheet/formats/archive.h"

enum {
    SHOWS_NUMBER,
    SHOWS_DATE,
    SHOWS_DURATION,
};

/* Adds one of those as a byte for each style. */
bool xlsx_styles_read(buffer_t *shows, archive_t *archive, const char *part);
