/* A growing run of bytes. {0} is an empty one. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* In a variadic function: runs `call` with `arguments` as those that follow the parameter `last`.
 */
#define WITH_ARGUMENTS(last, call)                                                                 \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, last);                                                                 \
        call;                                                                                      \
        va_end(arguments);                                                                         \
    } while (0)
#define BUFFER_FORMAT(buffer, format)                                                              \
    WITH_ARGUMENTS(format, buffer_vprintf(buffer, format, arguments))

typedef struct {
    char *data;
    size_t size;
    size_t capacity;
} buffer_t;

void buffer_free(buffer_t *buffer);
void buffer_grow(buffer_t *buffer, size_t extra);

/* Where the next `extra` bytes and a NUL may be written. The caller then advances `size`. */
static inline char *buffer_room(buffer_t *buffer, size_t extra) {
    if (!buffer->data || buffer->capacity - buffer->size <= extra)
        buffer_grow(buffer, extra);
    return buffer->data + buffer->size;
}

static inline void buffer_add(buffer_t *buffer, const void *bytes, size_t size) {
    if (size)
        memcpy(buffer_room(buffer, size), bytes, size);
    buffer->size += size;
}

static inline void buffer_add_char(buffer_t *buffer, char byte) {
    *buffer_room(buffer, 1) = byte;
    buffer->size++;
}

static inline void buffer_add_text(buffer_t *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_repeated(buffer_t *buffer, char byte, size_t count);
void buffer_add_integer(buffer_t *buffer, int64_t number);
void buffer_printf(buffer_t *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(buffer_t *buffer, const char *format, va_list arguments);

/* The contents as a C string, valid until the buffer next changes. */
char *buffer_text(buffer_t *buffer);
