/* Pieces of sentences, and users' text made fit to stand in them. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* Returned by value: printf("%s", quoted(name).text). */
typedef struct {
    char text[200];
} phrase_t;

/* A user's text in double quotes, cut short if it is long. */
phrase_t quoted(const char *text);
phrase_t quoted_bytes(const char *text, size_t size);
/* 1,000,000 */
phrase_t grouped(int64_t number);

static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

/* "a", "b" and "c", with the given conjunction. A very long list ends in "N more". */
void phrase_add_list(buffer_t *out, const char *const *names, size_t count,
                     const char *conjunction);

/* C0 and C1 controls, line separators, and the marks that reverse the direction of text. */
bool phrase_is_control(uint32_t character);

/* Writes control characters as \u001b, but for those in `spared`, so that users' text cannot move
 * the cursor or forge a line. Bytes that are not UTF-8 become U+FFFD. */
void phrase_add_escaped(buffer_t *out, const char *text, size_t size, const char *spared);
