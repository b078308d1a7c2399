#include "handlers/charset.h"

#include <errno.h>
#include <iconv.h>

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

bool charset_convert(const char *charset, const char *bytes, size_t size, buffer_t *out) {
    iconv_t converter = iconv_open("UTF-8", charset);
    if ((intptr_t)converter == -1)
        return false;
    char *from = (char *)bytes; /* iconv's prototype lacks the const */
    bool valid = true;
    while (size && valid) {
        size_t room = size + 16;
        char *to = buffer_room(out, room);
        valid = iconv(converter, &from, &size, &to, &room) != (size_t)-1 || errno == E2BIG;
        out->size = (size_t)(to - out->data);
    }
    iconv_close(converter);
    return valid;
}
