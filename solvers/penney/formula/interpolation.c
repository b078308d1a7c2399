#include "solvers/penney/formula/interpolation.h"

#include <stdlib.h>

#include <flint/fmpz.h>
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>

#include "base/memory.h"
#include "solvers/penney/residue.h"

enum {
    PRIME_BITS = 55 /* each is just above this power of 2, so that products can be summed */
};

/* Point i is shift / root^(2 i). */
typedef struct {
    size_t points;
    nmod_t prime;
    ulong shift;
    ulong *powers; /* of the root, whose order is `points` */
} grid_t;

/* An odd number, so that the squares of the roots are all the roots again. */
static size_t points_needed(penney_extent_t extent) {
    return (extent.degree + 1) | 1;
}

/* With a bit for the sign. */
static size_t primes_needed(penney_extent_t extent) {
    return extent.bits / PRIME_BITS + 1;
}

static void next_prime(grid_t *grid) {
    ulong prime = grid->prime.n;
    do
        prime += 2 * grid->points;
    while (!n_is_prime(prime));
    nmod_init(&grid->prime, prime);
    /* n_primitive_root_prime() goes wrong above 2^53. */
    for (size_t order = 0; order < grid->points;) {
        ulong root = nmod_pow_ui(++grid->shift, (prime - 1) / grid->points, grid->prime);
        penney_powers(grid->powers, grid->points, root, grid->prime);
        for (order = 1; order < grid->points && grid->powers[order] != 1;)
            order++;
    }
}

static ulong inverse_power(const grid_t *grid, size_t exponent) {
    return grid->powers[(grid->points - exponent % grid->points) % grid->points];
}

/* The values lie `stride` apart. Since 2 i j = i^2 + j^2 - (j - i)^2, the sum of value i times
 * root^(2 i j) is a cyclic convolution. */
static void transform(nmod_poly_t polynomial, const grid_t *grid, const ulong *values,
                      size_t stride) {
    size_t points = grid->points;
    nmod_t prime = grid->prime;
    ulong *weighted = memory_alloc(4 * points, sizeof *weighted);
    ulong *chirp = weighted + points, *product = chirp + points;
    for (size_t i = 0; i < points; i++) {
        weighted[i] = nmod_mul(values[i * stride], grid->powers[i * i % points], prime);
        chirp[i] = inverse_power(grid, i * i);
    }
    _nmod_poly_mul(product, weighted, (slong)points, chirp, (slong)points, prime);
    product[2 * points - 1] = 0;
    ulong scale = n_invmod(points, prime.n), step = n_invmod(grid->shift, prime.n);
    for (size_t j = 0; j < points; j++, scale = nmod_mul(scale, step, prime))
        nmod_poly_set_coeff_ui(polynomial, (slong)j,
                               nmod_mul(nmod_add(product[j], product[points + j], prime),
                                        nmod_mul(scale, grid->powers[j * j % points], prime),
                                        prime));
    free(weighted);
}

static bool sample_all(ulong *values, size_t count, const grid_t *grid, penney_sampler_t sampler) {
    sampler.use_prime(sampler.context, grid->prime);
    bool sound = true;
    for (size_t i = 0; sound && i < grid->points; i++)
        sound = sampler.sample(sampler.context,
                               nmod_mul(grid->shift, inverse_power(grid, 2 * i), grid->prime),
                               values + i * count);
    return sound;
}

void penney_interpolate(fmpz_poly_struct *polynomials, penney_extent_t extent,
                        penney_sampler_t sampler) {
    grid_t grid = {.points = points_needed(extent)};
    grid.prime.n = (UWORD(1) << PRIME_BITS) / (2 * grid.points) * (2 * grid.points) + 1;
    grid.powers = memory_alloc(grid.points, sizeof *grid.powers);
    ulong *values = memory_alloc(grid.points * extent.count, sizeof *values);
    fmpz_t modulus;
    fmpz_init_set_ui(modulus, 1);
    for (size_t used = 0; used < primes_needed(extent);) {
        next_prime(&grid);
        if (!sample_all(values, extent.count, &grid, sampler))
            continue;
        nmod_poly_t residues;
        nmod_poly_init(residues, grid.prime.n);
        for (size_t i = 0; i < extent.count; i++) {
            transform(residues, &grid, values + i, extent.count);
            fmpz_poly_CRT_ui(&polynomials[i], &polynomials[i], modulus, residues, true);
        }
        nmod_poly_clear(residues);
        fmpz_mul_ui(modulus, modulus, grid.prime.n);
        used++;
    }
    fmpz_clear(modulus);
    free(values);
    free(grid.powers);
}

double penney_interpolation_cost(penney_extent_t extent, double sample_cost) {
    double points = (double)points_needed(extent), primes = (double)primes_needed(extent);
    return primes * (1e5 + points * (sample_cost + (double)extent.count * (250 + 2 * primes)));
}
