/* What the operator's settings allow one question, so that estimates refuse by the limits that are
 * really in force. It is set once, before any solve; until then the defaults hold. */
#pragma once

#include <stdint.h>

enum {
    ALLOWANCE_DEFAULT_DEADLINE_MS = 10000
};

typedef struct {
    int64_t deadline_ms;
    int64_t answer_bytes; /* the most that the front can hold of one answer */
} allowance_t;

void allowance_set(allowance_t allowance);

/* A limit on work that was stated for the default deadline, in proportion to the real one. */
int64_t allowance_work(int64_t at_default_deadline);

/* The smaller of `most` and what the front can hold. */
int64_t allowance_answer_bytes(int64_t most);
