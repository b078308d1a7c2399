#include "server/http/etag.h"

#include <inttypes.h>
#include <link.h>
#include <stdio.h>

#include "base/allowance.h"
#include "server/core/hash.h"

static uint64_t build_hash;

/* The program comes before its libraries. Its notes hold the build id, which the linker makes from
 * all of its code and data. */
static int hash_notes(struct dl_phdr_info *program, size_t size, void *unused) {
    (void)size, (void)unused;
    for (int i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): ELF gives addresses as integers */
        const void *bytes = (const void *)(program->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_NOTE)
            build_hash = hash_add(build_hash, bytes, segment->p_memsz);
    }
    return 1;
}

void etag_open(void) {
    /* These are all that a handler can learn of the settings. */
    const int64_t allowed[] = {allowance_work(ALLOWANCE_DEFAULT_DEADLINE_MS),
                               allowance_answer_bytes(INT64_MAX)};
    build_hash = hash_add(HASH_START, allowed, sizeof allowed);
    dl_iterate_phdr(hash_notes, NULL);
}

etag_t etag_of_question(const char *path, const char *query, format_t format) {
    uint64_t hash = hash_add(build_hash, &format, sizeof format);
    hash = hash_add(hash, path, strlen(path) + 1);
    etag_t tag;
    snprintf(tag.text, sizeof tag.text, "\"%016" PRIx64 "\"", hash_add(hash, query, strlen(query)));
    return tag;
}

bool etag_is_listed(const char *if_none_match, const char *tag) {
    /* No tag has a quote inside it, and no list has our digits between two of its tags. */
    return *tag && strstr(if_none_match, tag);
}
