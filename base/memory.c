#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <flint/flint.h>
#include <flint/fmpz.h>
#include <glpk.h>
#include <gmp.h>

_Noreturn void memory_exhausted(void) {
    _exit(MEMORY_EXHAUSTED_STATUS);
}

static void *checked(void *block) {
    if (!block)
        memory_exhausted();
    return block;
}

/* Never 0, for which the C library may return NULL. */
static size_t bytes_for(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        memory_exhausted();
    return bytes ? bytes : 1;
}

void *memory_alloc(size_t count, size_t size) {
    return checked(malloc(bytes_for(count, size)));
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(bytes_for(count, size), 1));
}

void *memory_resize(void *block, size_t count, size_t size) {
    return checked(realloc(block, bytes_for(count, size)));
}

void *memory_grow(void *block, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity)
        return block;
    size_t doubled = *capacity ? 2 * *capacity : 16;
    *capacity = needed > doubled ? needed : doubled;
    return memory_resize(block, *capacity, size);
}

char *memory_copy_text(const char *text, size_t length) {
    char *copy = memory_alloc(length + 1, 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

static void *library_alloc(size_t size) {
    return memory_alloc(size, 1);
}

static void *library_resize(void *block, size_t size) {
    return memory_resize(block, size, 1);
}

static void *gmp_resize(void *block, size_t old_size, size_t size) {
    (void)old_size;
    return memory_resize(block, size, 1);
}

/* GLPK has no allocator hook; its message is the only sign of why it is about to abort. */
static int glpk_message(void *context, const char *message) {
    (void)context;
    if (strstr(message, "no memory available"))
        memory_exhausted();
    return 1;
}

void memory_adopt_libraries(void) {
    mp_set_memory_functions(library_alloc, gmp_resize, NULL);
    __flint_set_memory_functions(library_alloc, memory_zeroed, library_resize, free);
    glp_term_hook(glpk_message, NULL);
}

void memory_release_caches(void) {
    _fmpz_cleanup();
}
