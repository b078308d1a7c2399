/* A square integer matrix factored as U L modulo one prime. Only the entries that are not 0 are
 * kept: on a die of many faces few patterns overlap, and the factors are sparse. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <flint/fmpz.h>
#include <flint/fmpz_mat.h>

#include "base/flint_compat.h"

typedef struct {
    size_t count;
    uint32_t *columns;
    ulong *values; /* negated, so that solving only adds */
} penney_sparse_row_t;

typedef struct {
    size_t size;
    nmod_t prime;                       /* so short that `size` residues sum within a word */
    penney_sparse_row_t *upper, *lower; /* without the diagonal, which is 1 in `upper` */
    ulong *inverses;                    /* of the diagonal of `lower` */
} penney_modular_t;

/* The length of the prime for so many unknowns. */
unsigned penney_prime_bits(size_t size);

/* Rows are never exchanged. False, with nothing to free, if a pivot is 0 for several primes. */
bool penney_modular_factor(penney_modular_t *factors, const fmpz_mat_t matrix);
void penney_modular_free(penney_modular_t *factors);

/* Replaces right-hand sides, end to end, by their solutions. Large factors are read from memory
 * more slowly than they multiply, so two cost little more than one. */
void penney_modular_solve(const penney_modular_t *factors, ulong *vectors, size_t count);
