/* What differs between the versions of FLINT that the project builds on, from 2.8 up. Include this
 * for nmod_t, and for _fmpq_vec_get_fmpz_vec_fmpz(). */
#pragma once

#include <flint/flint.h>
#include <flint/fmpq_vec.h>
#include <flint/nmod_vec.h>

#if __FLINT_RELEASE >= 20900
#include <flint/nmod.h> /* part of nmod_vec.h in 2.8 */
#else
/* Puts fractions over their least common denominator. */
static inline void _fmpq_vec_get_fmpz_vec_fmpz(fmpz *numerators, fmpz_t denominator,
                                               const fmpq *fractions, slong count) {
    fmpz_one(denominator);
    for (slong i = 0; i < count; i++)
        fmpz_lcm(denominator, denominator, fmpq_denref(fractions + i));
    for (slong i = 0; i < count; i++) {
        fmpz_divexact(numerators + i, denominator, fmpq_denref(fractions + i));
        fmpz_mul(numerators + i, numerators + i, fmpq_numref(fractions + i));
    }
}
#endif
