/* Which way a list writes its costs, and the tokens of a cost in that notation. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* {0} is characters, with any counts in front: YYG or 2Y G. */
typedef struct {
    bool words;         /* 2 wood, 1 clay */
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
/* Call with every cost of a list, before reading any. */
void notation_observe(notation_t *notation, const char *cost);
/* The token after `last`. Begin with {.text = cost}. */
token_t notation_next(const notation_t *notation, token_t last);
