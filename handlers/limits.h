/* The answer to GET /limits. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

typedef struct {
    const char *group;
    const char *name;
    int64_t value;
} limit_t;

/* Writes the version, the operator's settings, and every fixed limit. */
void limits_write(const limit_t *settings, size_t count, bool as_text, buffer_t *out);
