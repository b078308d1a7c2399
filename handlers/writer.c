#include "handlers/writer.h"

#include <unistr.h>

#include "handlers/text.h"

static bool is_plain(char byte) {
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

/* Escapes more than JSON demands, since answers and logs are read in terminals. */
static void add_quoted(buffer_t *out, const char *text, size_t size) {
    buffer_add_char(out, '"');
    for (size_t at = 0; at < size;) {
        size_t start = at;
        while (at < size && is_plain(text[at]))
            at++;
        buffer_add(out, text + start, at - start);
        if (at == size)
            break;
        ucs4_t character;
        size_t length = (size_t)u8_mbtouc(&character, (const uint8_t *)text + at, size - at);
        if (character == '"' || character == '\\')
            buffer_printf(out, "\\%c", (char)character);
        else if (character == 0xFFFD || text_is_control(character))
            buffer_printf(out, "\\u%04x", character);
        else
            buffer_add(out, text + at, length);
        at += length;
    }
    buffer_add_char(out, '"');
}

void write_key(buffer_t *out, const char *key) {
    /* No value ends with one of these, so the last byte tells whether a comma is due. */
    char last = out->size ? out->data[out->size - 1] : '\n';
    if (last != '{' && last != '[' && last != '\n')
        buffer_add_char(out, ',');
    if (key) {
        add_quoted(out, key, strlen(key));
        buffer_add_char(out, ':');
    }
}

void write_object(buffer_t *out, const char *key) {
    write_key(out, key);
    buffer_add_char(out, '{');
}

void write_object_end(buffer_t *out) {
    buffer_add_char(out, '}');
}

void write_list(buffer_t *out, const char *key) {
    write_key(out, key);
    buffer_add_char(out, '[');
}

void write_list_end(buffer_t *out) {
    buffer_add_char(out, ']');
}

void write_null(buffer_t *out, const char *key) {
    write_key(out, key);
    buffer_add_text(out, "null");
}

void write_flag(buffer_t *out, const char *key, bool flag) {
    write_key(out, key);
    buffer_add_text(out, flag ? "true" : "false");
}

void write_integer(buffer_t *out, const char *key, int64_t number) {
    write_key(out, key);
    buffer_add_integer(out, number);
}

void write_bytes(buffer_t *out, const char *key, const char *text, size_t size) {
    write_key(out, key);
    add_quoted(out, text, size);
}

void write_string(buffer_t *out, const char *key, const char *text) {
    if (text)
        write_bytes(out, key, text, strlen(text));
    else
        write_null(out, key);
}
