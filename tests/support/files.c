#include "tests/support/files.h"

#include <stdio.h>

#include "tests/support/testing.h"

buffer_t file_read(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file)
        fail_msg("Cannot open %s", path);
    buffer_t bytes = {0};
    for (size_t got; (got = fread(buffer_room(&bytes, BUFSIZ), 1, BUFSIZ, file)) > 0;)
        bytes.size += got;
    fclose(file);
    buffer_text(&bytes);
    return bytes;
}
