/* Files that are built into the binary, so that it needs nothing from the checkout. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* from the project's root, such as "examples/century-point-cards.tsv" */
    const char *data; /* followed by a NUL */
    size_t size;
    const char *etag; /* a checksum, in double quotes */
} embedded_t;

/* Written by scripts/embed. Ends with a NULL path. */
extern const embedded_t embedded_files[];

/* NULL if no such file is built in. */
const embedded_t *embedded_find(const char *path);
