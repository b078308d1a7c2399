#include "server/pool/known_long.h"

#include <sys/param.h>

#include "base/limits.h"

enum {
    ENTRIES = 1024
};

static uint64_t entries[ENTRIES];

/* FNV-1a */
#define FNV_START UINT64_C(0xcbf29ce484222325)

static uint64_t mix(uint64_t hash, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    return hash;
}

uint64_t known_long_fingerprint(const job_t *job) {
    const request_t *request = &job->request;
    uint64_t hash = FNV_START ^ request->body_size << 8 ^ job->route;
    hash = mix(hash, request->query, strlen(request->query));
    return mix(hash, request->body, MIN(request->body_size, LIMIT_SMALL_BYTES));
}

uint64_t known_long_shape(const job_t *job) {
    uint64_t hash = FNV_START ^ job->route;
    for (size_t i = 0; i < MIN(job->request.body_size, LIMIT_SMALL_BYTES); i++) {
        const char *byte = &job->request.body[i];
        hash = mix(hash, *byte >= 'a' && *byte <= 'z' ? byte : "_", 1);
    }
    return hash;
}

bool known_long_holds(uint64_t fingerprint) {
    return entries[fingerprint % ENTRIES] == fingerprint;
}

void known_long_set(uint64_t fingerprint, bool is_long) {
    if (is_long || known_long_holds(fingerprint))
        entries[fingerprint % ENTRIES] = is_long ? fingerprint : 0;
}
