#include "handlers/answer/dump.h"

#include <stdlib.h>

#include <unistr.h>

#include "base/memory.h"
#include "handlers/answer/exact.h"
#include "handlers/answer/phrase.h"

enum {
    TYPICAL_TREE_BYTES = 1000
};

/* In a tree, a long list is a string of a NUL and its number here. No other string has a NUL. */
static const char list_mark[] = "\"\\u0000";

static struct {
    struct long_list {
        dump_items_t *write; /* NULL if `items` is `count` bytes of JSON */
        const void *items;
        size_t count;
    } * lists;
    size_t count, capacity;
    size_t unwritten;
} later;

json_t *dump_later(dump_items_t *write, const void *items, size_t count) {
    if (!later.unwritten++)
        later.count = 0;
    later.lists = memory_grow(later.lists, &later.capacity, later.count + 1, sizeof *later.lists);
    later.lists[later.count] = (struct long_list){write, items, count};
    char mark[24] = "";
    size_t size = 1;
    for (size_t rest = later.count++; rest; rest /= 10)
        mark[size++] = (char)('0' + rest % 10); /* the last digit first */
    return json_stringn_nocheck(mark, size);
}

json_t *dump_again(const buffer_t *dumped) {
    return dump_later(NULL, dumped->data, dumped->size);
}

/* Writes the list whose number starts at `digits`, and returns where its string ends. */
static const char *write_list(buffer_t *out, const char *digits) {
    size_t number = 0;
    for (size_t place = 1; *digits != '"'; place *= 10)
        number += place * (size_t)(*digits++ - '0');
    struct long_list list = later.lists[number];
    if (list.write) {
        buffer_add_char(out, '[');
        list.write(out, list.items, list.count);
        buffer_add_char(out, ']');
    } else {
        buffer_add(out, list.items, list.count);
    }
    later.unwritten--;
    return digits + 1;
}

static int append(const char *bytes, size_t size, void *out) {
    if (size == 1) /* as most pieces are */
        buffer_add_char(out, *bytes);
    else
        buffer_add(out, bytes, size);
    return 0;
}

void dump_json(buffer_t *out, json_t *value) {
    buffer_t tree = {0};
    buffer_grow(&tree, TYPICAL_TREE_BYTES);
    if (json_dump_callback(value, append, &tree,
                           JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(EXACT_DIGITS)) != 0)
        abort(); /* json_pack() was given a bad format or bad UTF-8 */
    json_decref(value);
    /* jansson leaves DEL, C1 controls and direction marks as they are. These bytes start them. */
    bool may_have_controls = strpbrk(buffer_text(&tree), "\x7F\xC2\xE2");
    for (const char *at = tree.data, *end = at + tree.size; at < end;) {
        const char *mark = strstr(at, list_mark);
        size_t size = (size_t)((mark ? mark : end) - at);
        if (may_have_controls)
            phrase_add_escaped(out, at, size, "");
        else
            buffer_add(out, at, size);
        at = mark ? write_list(out, mark + strlen(list_mark)) : end;
    }
    buffer_free(&tree);
}

void dump_integers(buffer_t *out, const void *items, size_t count) {
    for (size_t i = 0; i < count; i++)
        buffer_add_integer(dump_item(out), ((const int64_t *)items)[i]);
}

json_t *dump_string(const char *text, size_t size) {
    buffer_t valid = {0};
    for (size_t at = 0, length; at < size; at += length) {
        ucs4_t character;
        length = (size_t)u8_mbtouc(&character, (const uint8_t *)text + at, size - at);
        if (character == 0xFFFD || character == 0)
            buffer_add_text(&valid, "\uFFFD");
        else
            buffer_add(&valid, text + at, length);
    }
    json_t *string = json_string_nocheck(buffer_text(&valid));
    buffer_free(&valid);
    return string;
}

json_t *dump_strings(const char *const *texts, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_string(texts[i]));
    return list;
}
