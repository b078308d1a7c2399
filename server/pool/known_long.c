#include "server/pool/known_long.h"

#include <sys/param.h>

#include "base/limits.h"
#include "server/core/hash.h"

enum {
    ENTRIES = 1024
};

static uint64_t entries[ENTRIES];

uint64_t known_long_fingerprint(const job_t *job) {
    const request_t *request = &job->request;
    uint64_t hash = HASH_START ^ request->body_size << 8 ^ job->route;
    hash = hash_add(hash, request->query, strlen(request->query));
    return hash_add(hash, request->body, MIN(request->body_size, LIMIT_SMALL_BYTES));
}

static uint64_t add_shape(uint64_t hash, const char *text, size_t size) {
    for (size_t i = 0; i < MIN(size, LIMIT_SMALL_BYTES); i++)
        hash = hash_add(hash, text[i] >= 'a' && text[i] <= 'z' ? &text[i] : "_", 1);
    return hash;
}

uint64_t known_long_shape(const job_t *job) {
    const request_t *request = &job->request;
    uint64_t hash = add_shape(HASH_START ^ job->route, request->query, strlen(request->query));
    return add_shape(hash, request->body, request->body_size);
}

bool known_long_holds(uint64_t fingerprint) {
    return entries[fingerprint % ENTRIES] == fingerprint;
}

void known_long_set(uint64_t fingerprint, bool is_long) {
    if (is_long || known_long_holds(fingerprint))
        entries[fingerprint % ENTRIES] = is_long ? fingerprint : 0;
}
