/* Turning bytes into UTF-8. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* The charset that a byte-order mark names, or NULL. *length is the mark's, or 0. */
const char *charset_from_mark(const char *bytes, size_t size, size_t *length);

/* Appends the bytes as UTF-8. On false they are not valid in that charset, and `out` holds what
 * came before the fault. `charset` is a name that iconv knows, never a user's text. */
bool charset_convert(const char *charset, const char *bytes, size_t size, buffer_t *out);
