/* Values that a file stores as numbers, as the text of their cells. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "base/buffer.h"

/* A workbook's number, as a spreadsheet shows it at 15 digits. False if it is no number. */
bool stored_add_number(buffer_t *out, const char *number);

/* Days since the workbook's epoch, as 2024-03-01, 10:30:00 or both: never a number. */
void stored_add_date(buffer_t *out, const char *days, bool from_1904);
/* Days, as 36:00:00. */
void stored_add_duration(buffer_t *out, const char *days);
/* A date in ISO 8601. */
void stored_add_iso_date(buffer_t *out, const char *date);

/* A JSON string, number, true or false. Anything else adds nothing. */
void stored_add_json(buffer_t *out, const json_t *value);
