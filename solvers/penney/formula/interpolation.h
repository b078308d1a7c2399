/* Integer polynomials from their values at enough points, modulo enough primes.
 *
 * Each prime has as many roots of unity as there are points, and the points are those roots times
 * one number. So a polynomial is a Fourier transform of its values, which is one product of
 * polynomials at any length (Bluestein). */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <flint/fmpz_poly.h>

#include "base/flint_compat.h"

/* Bounds on each polynomial's degree, and on the length of its coefficients. */
typedef struct {
    size_t count, degree, bits;
} penney_extent_t;

typedef struct {
    void *context;
    void (*use_prime)(void *context, nmod_t prime);
    /* Gives each polynomial's value at x, or returns false if the prime will not do. */
    bool (*sample)(void *context, ulong x, ulong *values);
} penney_sampler_t;

/* The polynomials are 0 at first. */
void penney_interpolate(fmpz_poly_struct *polynomials, penney_extent_t extent,
                        penney_sampler_t sampler);
double penney_interpolation_cost(penney_extent_t extent, double sample_cost);
