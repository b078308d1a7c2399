#include "solvers/penney/linear/modular.h"

#include <stdlib.h>

#include <flint/ulong_extras.h>

#include "base/memory.h"
#include "solvers/penney/residue.h"

enum {
    PRIMES_TRIED = 3
};

unsigned penney_prime_bits(size_t size) {
    return FLINT_BITS - (unsigned)FLINT_BIT_COUNT(size);
}

static penney_sparse_row_t keep_row(const ulong *residues, size_t from, size_t to, nmod_t prime) {
    size_t count = 0;
    for (size_t column = from; column < to; column++)
        count += residues[column] != 0;
    penney_sparse_row_t row = {.columns = memory_alloc(count, sizeof *row.columns),
                               .values = memory_alloc(count, sizeof *row.values)};
    for (size_t column = from; column < to; column++) {
        if (residues[column]) {
            row.columns[row.count] = (uint32_t)column;
            row.values[row.count++] = prime.n - residues[column];
        }
    }
    return row;
}

/* Clears what lies right of the diagonal with the rows below. Sums are reduced only when read. */
static bool factor_row(penney_modular_t *factors, size_t at, __uint128_t *sums, ulong *residues) {
    nmod_t prime = factors->prime;
    for (size_t column = factors->size; column--;) {
        ulong residue = sums[column] ? penney_residue(sums[column], prime) : 0;
        if (column > at && residue) {
            residue = nmod_mul(residue, factors->inverses[column], prime);
            penney_sparse_row_t below = factors->lower[column];
            for (size_t k = 0; k < below.count; k++)
                sums[below.columns[k]] += (__uint128_t)residue * below.values[k];
        }
        residues[column] = residue;
    }
    if (!residues[at])
        return false;
    factors->inverses[at] = n_invmod(residues[at], prime.n);
    factors->lower[at] = keep_row(residues, 0, at, prime);
    factors->upper[at] = keep_row(residues, at + 1, factors->size, prime);
    return true;
}

static bool factor(penney_modular_t *factors, const fmpz_mat_t matrix, ulong prime) {
    size_t size = (size_t)fmpz_mat_nrows(matrix);
    factors->size = size;
    factors->upper = memory_zeroed(size, sizeof *factors->upper);
    factors->lower = memory_zeroed(size, sizeof *factors->lower);
    factors->inverses = memory_alloc(size, sizeof *factors->inverses);
    nmod_init(&factors->prime, prime);
    __uint128_t *sums = memory_alloc(size, sizeof *sums);
    ulong *residues = memory_alloc(size, sizeof *residues);
    bool regular = true;
    for (size_t row = size; regular && row--;) {
        const fmpz *entries = fmpz_mat_entry(matrix, (slong)row, 0);
        for (size_t column = 0; column < size; column++)
            sums[column] = entries[column] ? fmpz_fdiv_ui(&entries[column], prime) : 0;
        regular = factor_row(factors, row, sums, residues);
    }
    free(sums);
    free(residues);
    if (!regular)
        penney_modular_free(factors);
    return regular;
}

bool penney_modular_factor(penney_modular_t *factors, const fmpz_mat_t matrix) {
    /* Near the top of its range, for the most bits from each digit. */
    ulong prime = n_pow(2, penney_prime_bits((size_t)fmpz_mat_nrows(matrix))) - 100000;
    for (int tried = 0; tried < PRIMES_TRIED; tried++) {
        prime = n_nextprime(prime, true);
        if (factor(factors, matrix, prime))
            return true;
    }
    return false;
}

void penney_modular_free(penney_modular_t *factors) {
    for (size_t row = 0; row < factors->size; row++) {
        free(factors->upper[row].columns);
        free(factors->upper[row].values);
        free(factors->lower[row].columns);
        free(factors->lower[row].values);
    }
    free(factors->upper);
    free(factors->lower);
    free(factors->inverses);
}

static ulong substitute(penney_sparse_row_t row, const ulong *vector, ulong own, nmod_t prime) {
    /* A row without gaps needs no look at its columns, and runs twice as fast. */
    if (row.count && row.columns[row.count - 1] - row.columns[0] == row.count - 1)
        return nmod_add(own, penney_dot(row.values, vector + row.columns[0], row.count, prime),
                        prime);
    __uint128_t sum = own;
    for (size_t k = 0; k < row.count; k++)
        sum += (__uint128_t)row.values[k] * vector[row.columns[k]];
    return penney_residue(sum, prime);
}

void penney_modular_solve(const penney_modular_t *factors, ulong *vectors, size_t count) {
    nmod_t prime = factors->prime;
    size_t size = factors->size;
    for (size_t row = size; row--;)
        for (ulong *vector = vectors; vector < vectors + count * size; vector += size)
            vector[row] = substitute(factors->upper[row], vector, vector[row], prime);
    for (size_t row = 0; row < size; row++)
        for (ulong *vector = vectors; vector < vectors + count * size; vector += size)
            vector[row] = nmod_mul(substitute(factors->lower[row], vector, vector[row], prime),
                                   factors->inverses[row], prime);
}
