#include "server/long_list.h"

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

uint64_t long_list_fingerprint(const job_t *job) {
    const request_t *request = &job->request;
    uint64_t hash = FNV_START ^ request->body_size << 8;
    hash = mix(hash, job->route->path, strlen(job->route->path));
    hash = mix(hash, request->query, strlen(request->query));
    return mix(hash, request->body, MIN(request->body_size, LIMIT_SMALL_BYTES));
}

uint64_t long_list_shape(const job_t *job) {
    uint64_t hash = mix(FNV_START, job->route->path, strlen(job->route->path));
    for (size_t i = 0; i < MIN(job->request.body_size, LIMIT_SMALL_BYTES); i++) {
        const char *byte = &job->request.body[i];
        hash = mix(hash, *byte >= 'a' && *byte <= 'z' ? byte : "_", 1);
    }
    return hash;
}

bool long_list_holds(uint64_t fingerprint) {
    return entries[fingerprint % ENTRIES] == fingerprint;
}

void long_list_set(uint64_t fingerprint, bool is_long) {
    if (is_long || long_list_holds(fingerprint))
        entries[fingerprint % ENTRIES] = is_long ? fingerprint : 0;
}
