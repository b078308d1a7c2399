/* The solution of A x = b as digits in the base of a prime p, lowest first (Dixon's method).
 *
 * The next digits v solve A v = b modulo p, and then b becomes (b - A v) / p.
 *
 * A second matrix K may follow along: the digits of x, as they come, feed A z = K x. That takes as
 * many digits again, where solving afterwards would start from numbers as long as the answer. */
#pragma once

#include "solvers/penney/linear/modular.h"
#include "solvers/penney/linear/terms.h"

typedef struct {
    penney_modular_t factors;
    penney_terms_t *rows;
    ulong *room;    /* for any row's needs */
    size_t systems; /* 2 with K, and otherwise 1 */
    fmpz *rest;     /* of the right-hand side of each, end to end */
    ulong *next;    /* the digits in hand, likewise */

    /* For each place: the digit of every unknown, the sum of those, and the sum of those of z,
     * which run one place behind. */
    ulong *digits;
    size_t places, capacity;
    fmpz powers[FLINT_BITS]; /* p, its square, the square of that, and so on as needed */
} penney_lifting_t;

/* `follower` is K, or NULL. False, with nothing to free, where penney_modular_factor() is. */
bool penney_lifting_init(penney_lifting_t *lifting, const fmpz_mat_t matrix,
                         const fmpz_mat_struct *follower);
void penney_lifting_free(penney_lifting_t *lifting);

/* Begins, or begins again, with one column of `sides` as b. */
void penney_lifting_start(penney_lifting_t *lifting, const fmpz_mat_t sides, slong column);

/* Something congruent, modulo p^places, to an unknown. Two more follow the last: the sum of x, and
 * the sum of z. It lifts as far as it must. */
void penney_lifting_read(fmpz_t value, penney_lifting_t *lifting, size_t unknown, size_t places);
