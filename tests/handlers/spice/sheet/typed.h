/* A random deck, and the file that a random spreadsheet and typist would make of it. */
#pragma once

#include "base/buffer.h"
#include "base/random.h"

enum {
    TYPED_MOST_CARDS = 12,
    TYPED_MOST_RESOURCES = 4
};

typedef struct {
    size_t card_count, resource_count;
    const char *resources[TYPED_MOST_RESOURCES];
    struct typed_card {
        const char *name; /* NULL if the file has no names */
        int64_t counts[TYPED_MOST_RESOURCES];
        int64_t quarter_points;
        int64_t line;
    } cards[TYPED_MOST_CARDS];
    buffer_t text;  /* in UTF-8, to show on failure */
    buffer_t bytes; /* as saved */
} typed_t;

typed_t typed_random(random_t *random);
void typed_free(typed_t *sheet);
