/* The parts of a zip archive in memory, each parsed as XML while it is unpacked. */
#pragma once

#include <expat.h>
#include <zip.h>

#include "handlers/answer/problem.h"

typedef struct {
    zip_t *zip;
    uint64_t unpacked; /* bytes, of all parts so far */
    problem_t *problem;
} archive_t;

/* These return false with the problem set. Close an archive even if it did not open. */
bool archive_open(archive_t *archive, const char *bytes, size_t size, problem_t *problem);
void archive_close(archive_t *archive);
bool archive_has(const archive_t *archive, const char *part);
bool archive_refuse_damage(const archive_t *archive, const char *what);
bool archive_refuse_password(problem_t *problem);

/* What reads one part. Names come without their prefix, which writers choose as they like. */
typedef struct xml_reader {
    void (*open)(struct xml_reader *reader, const char *name, const char **attributes);
    void (*close)(struct xml_reader *reader, const char *name); /* may be NULL */
    void *context;
    buffer_t *text;  /* while this is set, it gathers the characters */
    size_t depth;    /* of the element that opens or closes; the root's is 1 */
    size_t skipping; /* the depth of the element that is being passed over, or 0 */
    bool done;       /* set it to read no further, as setting the archive's problem also does */
    archive_t *archive;
    XML_Parser parser;
} xml_reader_t;

bool archive_parse(archive_t *archive, const char *part, xml_reader_t *reader);

/* Passes over the element that is opening, and all that is in it. */
static inline void xml_skip(xml_reader_t *reader) {
    reader->skipping = reader->depth;
}

static inline bool xml_is(const char *name, const char *expected) {
    return *name == *expected && strcmp(name, expected) == 0;
}

static inline const char *xml_local_name(const char *name) {
    for (const char *at = name; *at; at++)
        if (*at == ':')
            return at + 1;
    return name;
}

/* Empty if it is not there. */
const char *xml_attribute(const char **attributes, const char *name);
/* The whole number that `text` is, up to a billion; `otherwise` if it is none. */
size_t xml_count(const char *text, size_t otherwise);
