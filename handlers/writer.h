/* Writes JSON piece by piece. A jansson tree of a million numbers takes up to 450 ms and many times
 * the memory of its text, so answers are never built as trees.
 *
 * `key` names the member inside an object, and is NULL in a list or at the top. Commas look after
 * themselves. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

void write_object(buffer_t *out, const char *key);
void write_object_end(buffer_t *out);
void write_list(buffer_t *out, const char *key);
void write_list_end(buffer_t *out);

void write_null(buffer_t *out, const char *key);
void write_flag(buffer_t *out, const char *key, bool flag);
void write_integer(buffer_t *out, const char *key, int64_t number);

/* NULL gives null. Bytes that are not UTF-8 become U+FFFD. */
void write_string(buffer_t *out, const char *key, const char *text);
void write_bytes(buffer_t *out, const char *key, const char *text, size_t size);

/* Writes the comma and the key; the caller adds one JSON value. */
void write_key(buffer_t *out, const char *key);
