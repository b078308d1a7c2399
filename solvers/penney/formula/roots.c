#include "solvers/penney/formula/roots.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"

/* The interval from index / 2^depth to (index + 1) / 2^depth. */
typedef struct {
    fmpz_t index;
    ulong depth;
    fmpz_poly_t stretched; /* has between 0 and 1 the roots that the interval has */
} interval_t;

static fmpq *add_root(penney_roots_t *roots) {
    roots->values = memory_grow(roots->values, &roots->capacity, roots->count + 1, sizeof(fmpq));
    fmpq_init(&roots->values[roots->count]);
    return &roots->values[roots->count++];
}

static size_t descartes_bound(const fmpz_poly_t polynomial) {
    fmpz_poly_t mapped; /* from (0, 1) to all the positive numbers */
    fmpz_poly_init(mapped);
    fmpz_poly_reverse(mapped, polynomial, fmpz_poly_length(polynomial));
    fmpz_poly_taylor_shift(mapped, mapped, &(fmpz){1});
    size_t changes = 0;
    int last = 0;
    for (slong k = 0; k < fmpz_poly_length(mapped); k++) {
        int sign = fmpz_sgn(&mapped->coeffs[k]);
        changes += sign * last < 0;
        last = sign ? sign : last;
    }
    fmpz_poly_clear(mapped);
    return changes;
}

static int sign_just_above_zero(const fmpz_poly_t polynomial) {
    const fmpz *coefficient = polynomial->coeffs;
    while (fmpz_is_zero(coefficient))
        coefficient++;
    return fmpz_sgn(coefficient);
}

/* At numerator / 2^bits. Horner's rule on the numerators alone spares every division. */
static int sign_at(const fmpz_poly_t polynomial, const fmpz_t numerator, ulong bits) {
    fmpz_t value, term;
    fmpz_init(value);
    fmpz_init(term);
    for (slong degree = fmpz_poly_degree(polynomial), k = degree; k >= 0; k--) {
        fmpz_mul(value, value, numerator);
        fmpz_mul_2exp(term, &polynomial->coeffs[k], bits * (ulong)(degree - k));
        fmpz_add(value, value, term);
    }
    int sign = fmpz_sgn(value);
    fmpz_clear(value);
    fmpz_clear(term);
    return sign;
}

/* Finds the interval's one root, a bit at a time. */
static void narrow(fmpq_t root, const interval_t *interval) {
    int sign_below = sign_just_above_zero(interval->stretched);
    fmpz *whole = fmpq_numref(root);
    fmpz_t within;
    fmpz_init(within);
    fmpz_set(whole, interval->index);
    ulong bits = 0;
    while (fmpz_bits(whole) <= PENNEY_ROOT_BITS) {
        fmpz_mul_2exp(whole, whole, 1);
        fmpz_mul_2exp(within, within, 1);
        fmpz_setbit(within, 0);
        if (sign_at(interval->stretched, within, ++bits) == -sign_below)
            fmpz_clrbit(within, 0);
        else
            fmpz_setbit(whole, 0);
    }
    fmpq_div_2exp(root, root, interval->depth + bits);
    fmpz_clear(within);
}

static void isolate(penney_roots_t *roots, const interval_t *interval) {
    size_t bound = descartes_bound(interval->stretched);
    if (bound == 1)
        narrow(add_root(roots), interval);
    if (bound <= 1)
        return;
    interval_t half = {.depth = interval->depth + 1};
    fmpz_mul_2exp(half.index, interval->index, 1);
    fmpz_poly_init(half.stretched);
    fmpz_poly_set(half.stretched, interval->stretched);
    fmpz *coefficients = half.stretched->coeffs;
    for (slong degree = fmpz_poly_degree(half.stretched), k = 0; k < degree; k++)
        fmpz_mul_2exp(&coefficients[k], &coefficients[k], (ulong)(degree - k));
    isolate(roots, &half);

    fmpz_add_ui(half.index, half.index, 1);
    fmpz_poly_taylor_shift(half.stretched, half.stretched, &(fmpz){1});
    if (fmpz_is_zero(&half.stretched->coeffs[0]))
        fmpq_div_2exp(add_root(roots), &(fmpq){*half.index, 1}, half.depth);
    isolate(roots, &half);
    fmpz_clear(half.index);
    fmpz_poly_clear(half.stretched);
}

penney_roots_t penney_roots(const fmpz_poly_t polynomial) {
    penney_roots_t roots = {0};
    interval_t all = {0};
    fmpz_poly_init(all.stretched);
    fmpz_poly_derivative(all.stretched, polynomial);
    fmpz_poly_gcd(all.stretched, all.stretched, polynomial);
    fmpz_poly_div(all.stretched, polynomial, all.stretched);
    isolate(&roots, &all);
    fmpz_poly_clear(all.stretched);
    return roots;
}

void penney_roots_free(penney_roots_t *roots) {
    for (size_t i = 0; i < roots->count; i++)
        fmpq_clear(&roots->values[i]);
    free(roots->values);
}
