#include "handlers/request/charset.h"

#include <ctype.h>
#include <stdlib.h>

#include <uniconv.h>

#include "base/count.h"

const char *charset_from_mark(const char *bytes, size_t size, size_t *length) {
    static const struct {
        const char *mark;
        size_t length;
        const char *charset;
    } marks[] = {
        {"\xEF\xBB\xBF", 3, "UTF-8"},    {"\xFF\xFE\0\0", 4, "UTF-32LE"},
        {"\0\0\xFE\xFF", 4, "UTF-32BE"}, {"\xFF\xFE", 2, "UTF-16LE"},
        {"\xFE\xFF", 2, "UTF-16BE"},
    };
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        *length = marks[i].length;
        if (size >= *length && memcmp(bytes, marks[i].mark, *length) == 0)
            return marks[i].charset;
    }
    *length = 0;
    return NULL;
}

char charset_first_character(const char *bytes, size_t size) {
    size_t mark;
    const char *charset = charset_from_mark(bytes, size, &mark);
    /* A mark of UTF-16 or UTF-32 is as long as each of its units. */
    size_t unit = charset && mark != 3 ? mark : 1;
    size_t low = unit > 1 && strstr(charset, "BE") ? unit - 1 : 0;
    for (size_t at = mark; at + unit <= size; at += unit) {
        for (size_t i = 0; i < unit; i++)
            if (i != low && bytes[at + i])
                return '?';
        if (!isspace((unsigned char)bytes[at + low]))
            return bytes[at + low] ? bytes[at + low] : '?';
    }
    return '\0';
}

bool charset_convert(const char *charset, const char *bytes, size_t size, buffer_t *out) {
    size_t length = 0;
    uint8_t *text = u8_conv_from_encoding(charset, iconveh_error, bytes, size, NULL, NULL, &length);
    if (!text)
        return false;
    buffer_add(out, text, length);
    free(text);
    return true;
}
