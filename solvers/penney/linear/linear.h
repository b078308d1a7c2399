/* The exact solution of a race's equations.
 *
 * FLINT eliminates in small systems. Large ones are lifted from a prime (lifting.h), and the digits
 * are read back as fractions. By Cramer's rule every unknown is P / det, and Hadamard's bound H
 * limits both. Once a divisor d of det is known, d times an unknown has a denominator of at most
 * H / d, so fewer digits settle it. The sum of the unknowns is read first, and gives nearly all of
 * det; each unknown then takes half as many digits, one product, and seldom a gcd. */
#pragma once

#include <stdbool.h>

#include <flint/fmpq.h>
#include <flint/fmpz_mat.h>

/* As fmpz_mat_solve(): matrix × solution = denominator × sides, or false if it is singular. It is
 * quickest if the matrix is sparse, or has few different values in each row. */
bool penney_solve(fmpz_mat_t solution, fmpz_t denominator, const fmpz_mat_t matrix,
                  const fmpz_mat_t sides);

/* The same for one column x, and also the sum of the z that solves matrix × z = follower × x. The
 * matrix is not singular. */
void penney_solve_and_follow(fmpz_mat_t solution, fmpz_t denominator, fmpq_t sum,
                             const fmpz_mat_t matrix, const fmpz_mat_t follower,
                             const fmpz_mat_t side);

typedef struct {
    double unknowns;
    double entry_bits;       /* of the longest */
    double determinant_bits; /* by Hadamard's bound */
    double values;           /* different ones, summed over the rows */
} penney_system_size_t;

/* Of either, where the factors may be dense. */
double penney_solve_cost(penney_system_size_t size, bool follows);

/* Puts the numerators over this denominator, in lowest terms, with one long gcd in all. */
void penney_reduce_together(fmpq *fractions, size_t count, const fmpz_t denominator);
