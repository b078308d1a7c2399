/* Arithmetic modulo a prime, for inner loops that sum their products before reducing them. */
#pragma once

#include <flint/flint.h>
#include <flint/longlong.h>

#include "base/flint_compat.h"

/* FLINT's macro takes half the time of its function, but needs a high word below the prime. */
static inline ulong penney_residue(__uint128_t sum, nmod_t prime) {
    ulong high = (ulong)(sum >> FLINT_BITS), residue;
    if (high >= prime.n)
        NMOD_RED(high, high, prime);
    NMOD_RED2(residue, high, (ulong)sum, prime);
    return residue;
}

/* So few products that their sum fits in two words. */
static inline ulong penney_dot(const ulong *a, const ulong *b, size_t count, nmod_t prime) {
    __uint128_t sum = 0, odd = 0;
    size_t k = 0;
    for (; k + 1 < count; k += 2) {
        sum += (__uint128_t)a[k] * b[k];
        odd += (__uint128_t)a[k + 1] * b[k + 1];
    }
    if (k < count)
        sum += (__uint128_t)a[k] * b[k];
    return penney_residue(sum + odd, prime);
}

/* 1, x, x^2, and so on. Each comes from two far earlier, so that none waits for the one before. */
static inline void penney_powers(ulong *powers, size_t count, ulong x, nmod_t prime) {
    for (size_t k = 0; k < count; k++)
        powers[k] = k > 1 ? nmod_mul(powers[k / 2], powers[k - k / 2], prime) : k ? x : 1;
}
