#include "server/core/budget.h"

#include "base/limits.h"

static size_t total, used;

void budget_open(size_t bytes) {
    total = bytes;
}

bool budget_claim(size_t *claim, size_t bytes) {
    if (used - *claim + bytes > (bytes <= LIMIT_SMALL_BYTES ? total : budget_largest_claim()))
        return false;
    used += bytes - *claim;
    *claim = bytes;
    return true;
}

void budget_release(size_t *claim) {
    used -= *claim;
    *claim = 0;
}

size_t budget_largest_claim(void) {
    return total - total / 8;
}

size_t budget_used(void) {
    return used;
}
