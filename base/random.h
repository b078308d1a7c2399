/* Seeded random numbers that are the same on every machine: the SplitMix64 generator of Steele, Lea
 * and Flood. Inline, because simulations draw 10^8 of them. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; /* any value is a good seed */
} random_t;

static inline uint64_t random_next(random_t *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* Uniform on [0, bound), without bias: Lemire's multiply and reject. */
static inline uint64_t random_below(random_t *random, uint64_t bound) {
    for (;;) {
        __uint128_t product = (__uint128_t)random_next(random) * bound;
        uint64_t low = (uint64_t)product;
        if (low >= bound || low >= -bound % bound)
            return (uint64_t)(product >> 64);
    }
}

/* Uniform on [low, high]. */
static inline int64_t random_between(random_t *random, int64_t low, int64_t high) {
    return low + (int64_t)random_below(random, (uint64_t)(high - low) + 1);
}
