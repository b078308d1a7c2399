/* Turning bytes into UTF-8. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* The charset that a byte-order mark names, or NULL. *length is the mark's, or 0. */
const char *charset_from_mark(const char *bytes, size_t size, size_t *length);

/* The first character that is no mark or white space, or NUL if there is none. Beyond ASCII it may
 * be any other. */
char charset_first_character(const char *bytes, size_t size);

/* Appends the bytes as UTF-8. False if they are not valid in that charset, which is a name that
 * iconv knows, never a user's text. */
bool charset_convert(const char *charset, const char *bytes, size_t size, buffer_t *out);
