/* Arithmetic modulo a prime, for inner loops that sum their products before reducing them. */
#pragma once

#include <flint/flint.h>
#include <flint/longlong.h>

#include "base/flint_compat.h"

/* FLINT's macro takes half the time of its function, but needs a high word below the prime. */
static inline ulong penney_residue(__uint128_t sum, nmod_t prime) {
    ulong high = (ulong)(sum >> FLINT_BITS), residue;
    if (high >= prime.n)
        high %= prime.n;
    NMOD_RED2(residue, high, (ulong)sum, prime);
    return residue;
}
