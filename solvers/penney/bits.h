/* Rows of bits, in words. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline void bits_set(uint64_t *row, size_t bit) {
    row[bit / 64] |= UINT64_C(1) << bit % 64;
}

static inline void bits_clear(uint64_t *row, size_t bit) {
    row[bit / 64] &= ~(UINT64_C(1) << bit % 64);
}

static inline bool bits_has(const uint64_t *row, size_t bit) {
    return row[bit / 64] >> bit % 64 & 1;
}

/* The number of the lowest of `bits`, which are some of a row's word `word`. */
static inline size_t bits_lowest(size_t word, uint64_t bits) {
    return 64 * word + (size_t)__builtin_ctzll(bits);
}

/* The part of a row's word `word` that lies in [from, to). */
static inline uint64_t bits_between(size_t word, size_t from, size_t to) {
    size_t low = 64 * word;
    if (to <= low || from >= low + 64)
        return 0;
    return (from > low ? UINT64_MAX << (from - low) : UINT64_MAX) &
           (to < low + 64 ? UINT64_MAX >> (low + 64 - to) : UINT64_MAX);
}
