/* A zip archive from plain text, so that a test or a fuzzer can write a workbook's XML itself. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include <zip.h>

#include "base/buffer.h"

/* Each part is a form feed, its name, a line end, and its contents. */
static inline buffer_t zipped(const char *parts, size_t size, zip_int32_t method) {
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_source_keep(memory);
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    const char *end = parts + size;
    for (const char *at = memchr(parts, '\f', size), *next; at; at = next) {
        next = memchr(at + 1, '\f', (size_t)(end - at - 1));
        const char *stop = next ? next : end, *contents = memchr(at, '\n', (size_t)(stop - at));
        if (!contents)
            continue;
        char name[100];
        snprintf(name, sizeof name, "%.*s", (int)(contents - at - 1), at + 1);
        zip_source_t *part = zip_source_buffer(zip, contents + 1, (size_t)(stop - contents - 1), 0);
        zip_int64_t index = zip_file_add(zip, name, part, 0);
        if (index < 0)
            zip_source_free(part);
        else
            zip_set_file_compression(zip, (zip_uint64_t)index, method, 1);
    }
    if (zip_close(zip) != 0)
        abort();
    buffer_t archive = {0};
    if (zip_source_open(memory) == 0) {
        for (zip_int64_t got;
             (got = zip_source_read(memory, buffer_room(&archive, 4096), 4096)) > 0;)
            archive.size += (size_t)got;
        zip_source_close(memory);
    }
    zip_source_free(memory);
    return archive;
}
