#pragma once

#include "base/buffer.h"

/* The whole file, or the test fails. */
buffer_t file_read(const char *path);
