/* A random deck, and the file that a random spreadsheet and typist would make of it. */
#pragma once

#include "base/buffer.h"
#include "base/random.h"

enum {
    SHEET_MOST_CARDS = 12,
    SHEET_MOST_RESOURCES = 4
};

typedef struct {
    size_t card_count, resource_count;
    const char *resources[SHEET_MOST_RESOURCES];
    struct sheet_card {
        const char *name; /* NULL if the file has no names */
        int64_t counts[SHEET_MOST_RESOURCES];
        int64_t quarter_points;
        int64_t line;
    } cards[SHEET_MOST_CARDS];
    buffer_t text;  /* in UTF-8, to show on failure */
    buffer_t bytes; /* as saved */
} sheet_t;

sheet_t sheet_random(random_t *random);
void sheet_free(sheet_t *sheet);
