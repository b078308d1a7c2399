/* What a /spice answer says in words: guesses made in reading, and doubts about the fit. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* {0} is empty. */
typedef struct {
    struct spice_warning {
        const char *code;
        buffer_t detail;
    } * items;
    size_t count, capacity;
} spice_warnings_t;

/* Returns the detail, which may be added to until the next warning. */
buffer_t *spice_warn(spice_warnings_t *warnings, const char *code, const char *format, ...)
    PRINTF_LIKE(3);

/* Adds `warnings` to an open JSON object, or a line for each to a text. */
void spice_warnings_write(const spice_warnings_t *warnings, bool as_text, buffer_t *out);
void spice_warnings_free(spice_warnings_t *warnings);
