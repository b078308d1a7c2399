/* The ways to write a cost, and its tokens in each. */
#pragma once

#include <stdbool.h>

#include <unictype.h>

#include "base/buffer.h"
#include "handlers/spice/cards/spelling.h"

typedef enum {
    NOTATION_CHARACTERS, /* YYG or 2Y G */
    NOTATION_WORDS,      /* 2 wood, 1 clay */
    NOTATION_MANA,       /* {2}{G}{G} or 2GG */
    NOTATION_ANY,        /* none is asked for, or needed */
} notation_kind_t;

/* By notation_kind_t, and ending with NULL. */
extern const char *const notation_names[];

typedef struct {
    notation_kind_t kind;
    bool counts_follow; /* Y2 G1 */
    bool spaces_part;   /* Wood Wood Clay, where a space does not join words as in Iron Ore */
} notation_t;

typedef struct {
    enum {
        TOKEN_END,
        TOKEN_BREAK, /* a comma, a plus or "and" */
        TOKEN_COUNT,
        TOKEN_TIMES,
        TOKEN_NAME,
        TOKEN_CHOICE, /* a slash or "or" */
        TOKEN_STRAY,
    } kind;
    const char *text;
    size_t size;
} token_t;

/* These take a cost in SPELLING_PLAIN. */

/* Empty, a dash, 0, or a word such as "free". */
bool notation_is_free(const char *cost);
/* Rewrites ["reed", "reed"] or {"Wood": 25} as plain words. False if the cost is neither. */
bool notation_unwrap(buffer_t *cost);
/* The token after `last`. Begin with {.text = cost}. */
token_t notation_next(const notation_t *notation, token_t last);

static inline bool notation_is_letter(ucs4_t character) {
    return character < 0x80 ? (character | 0x20) - 'a' < 26 : uc_is_property_alphabetic(character);
}

static inline bool notation_is_lower(ucs4_t character) {
    return character < 0x80 ? character - 'a' < 26 : uc_is_lower(character);
}

/* Letters, pictures and currency signs can stand for a resource. */
static inline bool notation_is_unit(ucs4_t character) {
    return notation_is_letter(character) || character == '$' ||
           (character >= 0x80 &&
            uc_is_general_category_withtable(character, UC_CATEGORY_MASK_So | UC_CATEGORY_MASK_Sc));
}

const char *notation_skip_wide_unit(const char *at);

/* Past one unit, with the accents, skin tones and joined pictures that belong to it. */
static inline const char *notation_skip_unit(const char *at) {
    return (at[0] | at[1]) & 0x80 ? notation_skip_wide_unit(at) : at + 1;
}

/* Past the count at `at`, if there is one. */
const char *notation_skip_count(const char *at);
