#include "handlers/request/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/memory.h"

/* AddressSanitizer would see no fault inside a block, so it goes without. */
#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define USES_BLOCKS false
#else
#define USES_BLOCKS true
#endif

enum {
    FIRST_BYTES = 1 << 16,
    /* With fewer values, mapping a block costs more than it saves. */
    FEWEST_MAPPED_VALUES = 20000,
    /* Generous guesses at what jansson needs. What it leaves is given back. */
    BYTES_PER_VALUE = 256,
    BYTES_PER_CHARACTER = 2,
};

typedef struct {
    char *start;
    size_t size, used;
    bool overflowed;
} block_t;

static _Alignas(json_int_t) char first_bytes[FIRST_BYTES];
static block_t first = {.start = first_bytes, .size = FIRST_BYTES}, body;
static block_t *current; /* NULL between requests */

static bool holds(const block_t *block, const void *value) {
    return (uintptr_t)value - (uintptr_t)block->start < block->size;
}

static void *allocate(size_t size) {
    size_t rounded = ((size ? size : 1) + sizeof(json_int_t) - 1) & -sizeof(json_int_t);
    if (current && rounded <= current->size - current->used) {
        current->used += rounded;
        return current->start + current->used - rounded;
    }
    if (current)
        current->overflowed = true;
    return memory_alloc(size, 1);
}

static void release(void *value) {
    if (!holds(&first, value) && !holds(&body, value))
        free(value);
}

void arena_adopt_jansson(void) {
    json_set_alloc_funcs(allocate, release);
}

void arena_open(void) {
    first.used = 0;
    current = USES_BLOCKS ? &first : NULL;
}

void arena_close(void) {
    if (body.start)
        munmap(body.start, body.size);
    body = (block_t){0};
    current = NULL;
}

static bool map_body(size_t size) {
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return false;
    madvise(start, size, MADV_HUGEPAGE);
    body = (block_t){.start = start, .size = size};
    return true;
}

json_t *arena_load(const char *text, size_t size, size_t values, size_t flags,
                   json_error_t *error) {
    if (!current || body.start || values < FEWEST_MAPPED_VALUES ||
        !map_body(values * BYTES_PER_VALUE + size * BYTES_PER_CHARACTER))
        return json_loadb(text, size, flags, error);
    current = &body;
    json_t *root = json_loadb(text, size, flags, error);
    current = &first;
    /* Even untouched pages count against a worker's cap on memory. */
    if (mremap(body.start, body.size, body.used, 0) != MAP_FAILED)
        body.size = body.used;
    return root;
}

json_t *arena_pin(json_t *root) {
    return holds(&body, root) && !body.overflowed ? json_incref(root) : root;
}
