/* The many ways to type one name, brought to one. All text here is valid UTF-8. */
#pragma once

#include <stdbool.h>

#include <unistr.h>

#include "base/buffer.h"

typedef enum {
    SPELLING_SHOWN, /* accents composed; spaces of every kind made single, and trimmed */
    SPELLING_PLAIN, /* also full-width letters and dashes in ASCII, and line ends as commas */
    SPELLING_KEY,   /* as shown, in ASCII likewise, and in one letter case: for comparing */
} spelling_t;

/* Replaces `out` with the text so spelt, and returns it as a C string. */
const char *spelling_of(buffer_t *out, const char *text, size_t size, spelling_t spelling);

static inline const char *spelling_key(buffer_t *out, const char *text) {
    return spelling_of(out, text, strlen(text), SPELLING_KEY);
}

/* Composes accents in place, and changes nothing else. */
void spelling_compose(char *text);

/* The ASCII form of a full-width character, a dash or an apostrophe; others as they are. */
ucs4_t spelling_narrowed(ucs4_t character);

/* Spaces of any width, zero included, and control characters. */
bool spelling_is_blank(ucs4_t character);

/* Sets *character to the one at `text`, and returns where the next begins. */
static inline const char *spelling_next(const char *text, ucs4_t *character) {
    *character = (unsigned char)*text;
    if (*character < 0x80)
        return text + 1;
    int length = u8_strmbtouc(character, (const uint8_t *)text);
    return text + (length > 0 ? length : 1);
}

static inline ucs4_t spelling_first(const char *text) {
    ucs4_t character;
    spelling_next(text, &character);
    return character;
}

static inline bool spelling_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* Whether `word`, which holds no NUL, is one of `list`, in which each is followed by a bar:
 * "one|two|". */
bool spelling_is_among(const char *word, size_t size, const char *list);
