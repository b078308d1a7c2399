#include "handlers/answer/phrase.h"

#include <inttypes.h>
#include <stdio.h>

#include <unistr.h>

enum {
    MOST_LISTED = 24
};

phrase_t quoted_bytes(const char *text, size_t size) {
    enum {
        LONGEST = 80
    };
    size_t kept = size < LONGEST ? size : LONGEST;
    while (kept && kept < size && (text[kept] & 0xC0) == 0x80)
        kept--;
    phrase_t phrase;
    snprintf(phrase.text, sizeof phrase.text, "\"%.*s%s\"", (int)kept, kept ? text : "",
             kept < size ? "…" : "");
    return phrase;
}

phrase_t quoted(const char *text) {
    return quoted_bytes(text, strlen(text));
}

phrase_t grouped(int64_t number) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, number);
    phrase_t phrase = {{0}};
    char *out = phrase.text;
    for (int i = 0; i < length; i++) {
        if (i > (number < 0) && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return phrase;
}

void phrase_add_list(buffer_t *out, const char *const *names, size_t count,
                     const char *conjunction) {
    for (size_t i = 0; i < count; i++) {
        if (i == MOST_LISTED) {
            buffer_printf(out, " %s %zu more", conjunction, count - i);
            return;
        }
        if (i && i + 1 == count)
            buffer_printf(out, " %s ", conjunction);
        else if (i)
            buffer_add_text(out, ", ");
        buffer_add_text(out, quoted(names[i]).text);
    }
}

bool phrase_is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

void phrase_add_escaped(buffer_t *out, const char *text, size_t size, const char *spared) {
    size_t copied = 0;
    for (size_t at = 0, length; at < size; at += length) {
        ucs4_t character = (unsigned char)text[at];
        length = 1;
        if (character >= ' ' && character <= '~')
            continue;
        length = (size_t)u8_mbtouc(&character, (const uint8_t *)text + at, size - at);
        if (character != 0xFFFD && (!phrase_is_control(character) ||
                                    (character && character < ' ' && strchr(spared, text[at]))))
            continue;
        buffer_add(out, text + copied, at - copied);
        buffer_printf(out, character == 0xFFFD ? "\uFFFD" : "\\u%04x", character);
        copied = at + length;
    }
    buffer_add(out, text + copied, size - copied);
}
