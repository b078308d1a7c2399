#include "base/allowance.h"

static allowance_t in_force = {ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX};

void allowance_set(allowance_t allowance) {
    in_force = allowance;
}

int64_t allowance_work(int64_t at_default_deadline) {
    return (int64_t)((__int128_t)at_default_deadline * in_force.deadline_ms /
                     ALLOWANCE_DEFAULT_DEADLINE_MS);
}

int64_t allowance_answer_bytes(int64_t most) {
    return most < in_force.answer_bytes ? most : in_force.answer_bytes;
}
