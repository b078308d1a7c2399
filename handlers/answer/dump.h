/* JSON answers become bytes here. They are jansson's trees, apart from lists that can pass about
 * 1,000 items: a tree of 100,000 cards takes twenty times as long as their fit. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* Appends the value, and releases it. */
void dump_json(buffer_t *out, json_t *value);

/* Writes the items of a list, each after a call to dump_item(). */
typedef void dump_items_t(buffer_t *out, const void *items, size_t count);

/* Stands in a tree for a long list, which is written when the tree is dumped. Until then `items`
 * must last. */
json_t *dump_later(dump_items_t *write, const void *items, size_t count);

/* Stands in a tree for what dump_json() has written before, which must last likewise. */
json_t *dump_again(const buffer_t *dumped);

/* Adds a comma if one is due, in a list or an object, and returns `out`. */
static inline buffer_t *dump_item(buffer_t *out) {
    char last = out->data[out->size - 1];
    if (last != '[' && last != '{')
        buffer_add_char(out, ',');
    return out;
}

/* A long list of int64_t. */
dump_items_t dump_integers;

/* A JSON string of any bytes; those that are not UTF-8 become U+FFFD. */
json_t *dump_string(const char *text, size_t size);
/* A short list of strings. */
json_t *dump_strings(const char *const *texts, size_t count);
