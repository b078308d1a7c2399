#include "solvers/penney/catalog.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static uint64_t hash(const uint64_t *key, size_t length) {
    uint64_t mixed = length;
    for (size_t i = 0; i < length; i++) {
        __uint128_t product = (__uint128_t)(mixed ^ key[i]) * 0x9e3779b97f4a7c15U;
        mixed = (uint64_t)product ^ (uint64_t)(product >> 64);
    }
    return mixed;
}

const uint64_t *penney_catalog_key(const penney_catalog_t *catalog, size_t number) {
    return catalog->words + catalog->starts[number];
}

static size_t key_length(const penney_catalog_t *catalog, size_t number) {
    return catalog->starts[number + 1] - catalog->starts[number];
}

/* The slot that holds this key, or the empty one where it belongs. */
static uint32_t *find(const penney_catalog_t *catalog, const uint64_t *key, size_t length) {
    for (size_t at = hash(key, length);; at++) {
        uint32_t *slot = &catalog->slots[at & (catalog->slot_count - 1)];
        if (!*slot || (key_length(catalog, *slot - 1) == length &&
                       !memcmp(penney_catalog_key(catalog, *slot - 1), key, length * sizeof *key)))
            return slot;
    }
}

static void double_slots(penney_catalog_t *catalog) {
    free(catalog->slots);
    catalog->slot_count = catalog->slot_count ? 2 * catalog->slot_count : 32;
    catalog->slots = memory_zeroed(catalog->slot_count, sizeof *catalog->slots);
    for (size_t number = 0; number < catalog->count; number++)
        *find(catalog, penney_catalog_key(catalog, number), key_length(catalog, number)) =
            (uint32_t)number + 1;
}

static void append(penney_catalog_t *catalog, const uint64_t *key, size_t length) {
    size_t start = catalog->count ? catalog->starts[catalog->count] : 0;
    catalog->words =
        memory_grow(catalog->words, &catalog->words_capacity, start + length, sizeof *key);
    memcpy(catalog->words + start, key, length * sizeof *key);
    catalog->starts = memory_grow(catalog->starts, &catalog->starts_capacity, catalog->count + 2,
                                  sizeof *catalog->starts);
    catalog->starts[catalog->count] = start;
    catalog->starts[++catalog->count] = start + length;
}

size_t penney_catalog_number(penney_catalog_t *catalog, const uint64_t *key, size_t length) {
    if (2 * catalog->count >= catalog->slot_count)
        double_slots(catalog);
    uint32_t *slot = find(catalog, key, length);
    if (!*slot) {
        append(catalog, key, length);
        *slot = (uint32_t)catalog->count;
    }
    return *slot - 1;
}

bool penney_catalog_holds(const penney_catalog_t *catalog, const uint64_t *key, size_t length) {
    return catalog->count && *find(catalog, key, length);
}

void penney_catalog_free(penney_catalog_t *catalog) {
    free(catalog->words);
    free(catalog->starts);
    free(catalog->slots);
    *catalog = (penney_catalog_t){0};
}
