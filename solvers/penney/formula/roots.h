/* The roots of an integer polynomial between 0 and 1, in exact arithmetic.
 *
 * Descartes' rule of signs bounds how many an interval holds, and is right when it says 0 or 1.
 * Once repeated roots are divided out, halving the intervals comes to one of those everywhere
 * (Vincent; Collins and Akritas). */
#pragma once

#include <flint/fmpq.h>
#include <flint/fmpz_poly.h>

enum {
    PENNEY_ROOT_BITS = 80
};

/* In rising order, each once, and good to PENNEY_ROOT_BITS significant bits. */
typedef struct {
    fmpq *values;
    size_t count, capacity;
} penney_roots_t;

/* The polynomial is not 0. Roots at 0 and 1 themselves are left out. */
penney_roots_t penney_roots(const fmpz_poly_t polynomial);
void penney_roots_free(penney_roots_t *roots);
