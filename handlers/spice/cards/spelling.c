#include "handlers/spice/cards/spelling.h"

#include <stdlib.h>

#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>

#include "base/memory.h"

/* Composing costs ten times the rest of the reading, and longer text is never a name. The names
 * inside it, as in a cost or a list of tags, are composed one by one when they are looked up. */
enum {
    LONGEST_COMPOSED = 4096
};

static bool is_invisible(ucs4_t character) {
    return character == 0xFEFF || character == 0x200B || character == 0x2060 ||
           character == 0x200E || character == 0x200F || character == 0xAD;
}

bool spelling_is_blank(ucs4_t character) {
    if (character < 0x80)
        return character <= ' ';
    return uc_is_property_white_space(character) || is_invisible(character);
}

/* Not NFKC, which would turn 1½ into 11/2. */
ucs4_t spelling_narrowed(ucs4_t character) {
    if (character >= 0xFF01 && character <= 0xFF5E)
        return character - 0xFF01 + '!';
    if (character == 0x2212 || (character >= 0x2010 && character <= 0x2015))
        return '-';
    return character == 0x2019 ? '\'' : character;
}

static void compose(buffer_t *text, bool fold_case) {
    if (text->size > LONGEST_COMPOSED)
        return;
    const uint8_t *bytes = (const uint8_t *)text->data;
    size_t size;
    uint8_t *composed = fold_case ? u8_casefold(bytes, text->size, NULL, UNINORM_NFC, NULL, &size)
                                  : u8_normalize(UNINORM_NFC, bytes, text->size, NULL, &size);
    if (!composed)
        memory_exhausted();
    text->size = 0;
    buffer_add(text, composed, size);
    free(composed);
}

const char *spelling_of(buffer_t *out, const char *text, size_t size, spelling_t spelling) {
    out->size = 0;
    uint8_t *start = (uint8_t *)buffer_room(out, size), *to = start;
    bool space_due = false, ascii = true;
    for (const char *end = text + size; text < end;) {
        if (*text > ' ' && *text <= '~' && !space_due && spelling != SPELLING_KEY) {
            *to++ = (uint8_t)*text++;
            continue;
        }
        ucs4_t character;
        text = spelling_next(text, &character);
        if (spelling == SPELLING_PLAIN && character == '\n')
            character = ',';
        if (spelling_is_blank(character)) {
            space_due |= to > start && !is_invisible(character);
            continue;
        }
        if (space_due)
            *to++ = ' ';
        space_due = false;
        if (spelling != SPELLING_SHOWN)
            character = spelling_narrowed(character);
        if (spelling == SPELLING_KEY && character >= 'A' && character <= 'Z')
            character += 'a' - 'A';
        if (character < 0x80) {
            *to++ = (uint8_t)character;
        } else {
            to += u8_uctomb(to, character, 4);
            ascii = false;
        }
    }
    out->size = (size_t)(to - start);
    if (!ascii)
        compose(out, spelling == SPELLING_KEY);
    return buffer_text(out);
}

void spelling_compose(char *text) {
    const char *at = text;
    while (*at && !(*at & 0x80))
        at++;
    if (!*at)
        return;
    buffer_t composed = {0};
    buffer_add_text(&composed, text);
    size_t room = composed.size;
    compose(&composed, false);
    if (composed.size <= room)
        memcpy(text, buffer_text(&composed), composed.size + 1);
    buffer_free(&composed);
}

bool spelling_is_among(const char *word, size_t size, const char *list) {
    for (const char *at = list; size && *word && (at = strchr(at, *word)); at++)
        if ((at == list || at[-1] == '|') && strncmp(at, word, size) == 0 && at[size] == '|')
            return true;
    return false;
}
