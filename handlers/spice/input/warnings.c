#include "handlers/spice/input/warnings.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/text.h"
#include "handlers/writer.h"

buffer_t *spice_warn(spice_warnings_t *warnings, const char *code, const char *format, ...) {
    warnings->items = memory_grow(warnings->items, &warnings->capacity, warnings->count + 1,
                                  sizeof *warnings->items);
    struct spice_warning *warning = &warnings->items[warnings->count++];
    *warning = (struct spice_warning){.code = code};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&warning->detail, format, arguments);
    va_end(arguments);
    return &warning->detail;
}

void spice_warnings_write(const spice_warnings_t *warnings, bool as_text, buffer_t *out) {
    if (!as_text)
        write_list(out, "warnings");
    for (size_t i = 0; i < warnings->count; i++) {
        const buffer_t *detail = &warnings->items[i].detail;
        if (as_text) {
            text_line(out, "Warning: %.*s", (int)detail->size, detail->data);
            continue;
        }
        write_object(out, NULL);
        write_string(out, "code", warnings->items[i].code);
        write_bytes(out, "detail", detail->data, detail->size);
        write_object_end(out);
    }
    if (!as_text)
        write_list_end(out);
}

void spice_warnings_free(spice_warnings_t *warnings) {
    for (size_t i = 0; i < warnings->count; i++)
        buffer_free(&warnings->items[i].detail);
    free(warnings->items);
    *warnings = (spice_warnings_t){0};
}
