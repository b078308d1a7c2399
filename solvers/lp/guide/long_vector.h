/* Vectors of long integers whose scale does not matter, rounded to a fixed number of bits.
 *
 * Their entries lie side by side in two's complement. With an fmpz for each, the calls took five
 * times as long as the products. */
#pragma once

#include <stdbool.h>

#include <flint/fmpz.h>

typedef struct {
    slong length;
    slong words; /* in each entry; the largest entry reaches just into the last */
    ulong *entries;
} lp_long_vector_t;

/* Rounds the entries, which are not all 0, to `bits`: a multiple of 64. */
lp_long_vector_t lp_long_vector_new(const fmpz *entries, slong length, slong bits);
void lp_long_vector_free(lp_long_vector_t *vector);

/* False, with `entry` unchanged, if it is 0. */
bool lp_long_vector_get(const lp_long_vector_t *vector, slong index, fmpz_t entry);
/* Its Euclidean length over 2^bits, roughly. */
double lp_long_vector_norm(const lp_long_vector_t *vector);

void lp_long_vector_negate(lp_long_vector_t *vector);
/* Takes away slack / speed times the edge, and scales the result. It spoils `slack`. */
void lp_long_vector_slide(lp_long_vector_t *vector, const lp_long_vector_t *edge, fmpz_t slack,
                          const fmpz_t speed);
