/* The one allocator. It never returns NULL: exhausted memory ends the process with a status that
 * the front reports as `out_of_memory`. Release with free(). */
#pragma once

#include <stddef.h>

enum {
    MEMORY_EXHAUSTED_STATUS = 77
};

void *memory_alloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
void *memory_zeroed(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/* Returns `block` with room for at least `needed` items, doubling *capacity as it must. */
void *memory_grow(void *block, size_t *capacity, size_t needed, size_t size);

/* A copy of `length` bytes, with a NUL after them. */
char *memory_copy_text(const char *text, size_t length) __attribute__((malloc, returns_nonnull));

_Noreturn void memory_exhausted(void);

/* Sends the failed allocations of GMP, FLINT and GLPK the same way, and silences GLPK. */
void memory_adopt_libraries(void);

/* Frees the pool of integers that FLINT keeps, which is as large as the largest solve so far. */
void memory_release_caches(void);
