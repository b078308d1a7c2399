#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 256
};

void buffer_free(buffer_t *buffer) {
    free(buffer->data);
    *buffer = (buffer_t){0};
}

void buffer_grow(buffer_t *buffer, size_t extra) {
    size_t needed = buffer->size + extra + 1;
    buffer->data = memory_grow(buffer->data, &buffer->capacity,
                               needed < FIRST_CAPACITY ? FIRST_CAPACITY : needed, 1);
}

void buffer_add_repeated(buffer_t *buffer, char byte, size_t count) {
    memset(buffer_room(buffer, count), byte, count);
    buffer->size += count;
}

void buffer_add_integer(buffer_t *buffer, int64_t number) {
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0)
        digits[--start] = '-';
    buffer_add(buffer, digits + start, sizeof digits - start);
}

void buffer_vprintf(buffer_t *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *at = buffer_room(buffer, 0);
    size_t room = buffer->capacity - buffer->size;
    size_t length = (size_t)vsnprintf(at, room, format, arguments);
    if (length >= room)
        vsnprintf(buffer_room(buffer, length), length + 1, format, again);
    buffer->size += length;
    va_end(again);
}

void buffer_printf(buffer_t *buffer, const char *format, ...) {
    BUFFER_FORMAT(buffer, format);
}

char *buffer_text(buffer_t *buffer) {
    *buffer_room(buffer, 0) = '\0';
    return buffer->data;
}
