/* Numbers distinct keys 0, 1, 2, … in the order in which they are first seen. A key is a run of
 * words. {0} is an empty catalog. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t count;

    uint64_t *words; /* the keys, end to end */
    size_t words_capacity;
    size_t *starts; /* of each key in `words`, and of the next to come */
    size_t starts_capacity;
    uint32_t *slots; /* open addressing: a key's number + 1, or 0 */
    size_t slot_count;
} penney_catalog_t;

size_t penney_catalog_number(penney_catalog_t *catalog, const uint64_t *key, size_t length);
bool penney_catalog_holds(const penney_catalog_t *catalog, const uint64_t *key, size_t length);

/* Valid until the next new key. */
const uint64_t *penney_catalog_key(const penney_catalog_t *catalog, size_t number);

void penney_catalog_free(penney_catalog_t *catalog);
