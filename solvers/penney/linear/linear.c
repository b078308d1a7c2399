#include "solvers/penney/linear/linear.h"

#include <stdlib.h>

#include "solvers/penney/cost.h"
#include "solvers/penney/linear/lifting.h"

enum {
    MOST_ELIMINATED = 15,    /* unknowns; lifting overtakes elimination at about this many */
    CACHED_ENTRIES = 100000, /* of the factors; the rest come from memory for every place */
};

/* Reads unknowns off the digits, as multiples of 1 / divisor. */
typedef struct {
    penney_lifting_t lifting;
    fmpz_t hadamard;
    fmpz_t divisor; /* of the determinant */
    fmpz_t modulus;
    size_t places; /* in the modulus */
} reader_t;

static bool reader_init(reader_t *reader, const fmpz_mat_t matrix,
                        const fmpz_mat_struct *follower) {
    if (fmpz_mat_nrows(matrix) <= MOST_ELIMINATED ||
        !penney_lifting_init(&reader->lifting, matrix, follower))
        return false;
    fmpz_init(reader->hadamard);
    fmpz_mat_det_bound(reader->hadamard, matrix);
    fmpz_init_set_ui(reader->divisor, 1);
    fmpz_init_set_ui(reader->modulus, 1);
    reader->places = 0;
    return true;
}

static void reader_free(reader_t *reader) {
    penney_lifting_free(&reader->lifting);
    fmpz_clear(reader->hadamard);
    fmpz_clear(reader->divisor);
    fmpz_clear(reader->modulus);
}

/* Above twice the product of the bounds, no two fractions within them are congruent. */
static void choose_modulus(reader_t *reader, const fmpz_t most_above, const fmpz_t most_below) {
    ulong prime = reader->lifting.factors.prime.n;
    double bits = (double)(fmpz_bits(most_above) + fmpz_bits(most_below) + 2);
    size_t places = (size_t)(bits / log2((double)prime)) + 1;
    if (places != reader->places) {
        fmpz_set_ui(reader->modulus, prime);
        fmpz_pow_ui(reader->modulus, reader->modulus, places);
        reader->places = places;
    }
}

/* `scale` times the unknown, which is at most `most_above` over det / divisor. */
static void read_fraction(fmpq_t fraction, reader_t *reader, size_t unknown, const fmpz_t scale,
                          const fmpz_t most_above) {
    fmpz_t most_below, residue;
    fmpz_init(most_below);
    fmpz_init(residue);
    fmpz_cdiv_q(most_below, reader->hadamard, reader->divisor);
    choose_modulus(reader, most_above, most_below);
    penney_lifting_read(residue, &reader->lifting, unknown, reader->places);
    fmpz_mul(residue, residue, scale);
    fmpz_mod(residue, residue, reader->modulus);
    fmpz_smod(fmpq_numref(fraction), residue, reader->modulus);
    fmpz_one(fmpq_denref(fraction));
    if (fmpz_cmpabs(fmpq_numref(fraction), most_above) > 0)
        fmpq_reconstruct_fmpz_2(fraction, residue, reader->modulus, most_above, most_below);
    fmpz_clear(most_below);
    fmpz_clear(residue);
}

/* The numerator of an unknown, or of their sum, is a sum of right-hand sides times minors. */
static void bound_numerators(fmpz_t bound, const reader_t *reader, const fmpz_mat_t sides) {
    ulong size = reader->lifting.factors.size;
    fmpz_mul_2exp(bound, reader->hadamard, (ulong)labs(fmpz_mat_max_bits(sides)));
    fmpz_mul_ui(bound, bound, size * size);
}

static void read_solution(fmpz_mat_t solution, reader_t *reader, const fmpz_mat_t sides) {
    fmpz_t bound;
    fmpq_t fraction;
    fmpz_init(bound);
    fmpq_init(fraction);
    bound_numerators(bound, reader, sides);
    fmpz_mat_zero(solution);
    slong sum = fmpz_mat_nrows(sides);
    for (slong column = 0; column < fmpz_mat_ncols(sides); column++) {
        penney_lifting_start(&reader->lifting, sides, column);
        for (slong row = sum; row >= 0; row--) {
            read_fraction(fraction, reader, (size_t)row, reader->divisor, bound);
            if (!fmpz_is_one(fmpq_denref(fraction))) {
                fmpz_mul(reader->divisor, reader->divisor, fmpq_denref(fraction));
                fmpz_mat_scalar_mul_fmpz(solution, solution, fmpq_denref(fraction));
            }
            if (row < sum)
                fmpz_swap(fmpz_mat_entry(solution, row, column), fmpq_numref(fraction));
        }
    }
    fmpz_clear(bound);
    fmpq_clear(fraction);
}

bool penney_solve(fmpz_mat_t solution, fmpz_t denominator, const fmpz_mat_t matrix,
                  const fmpz_mat_t sides) {
    reader_t reader;
    if (!reader_init(&reader, matrix, NULL))
        return fmpz_mat_solve(solution, denominator, matrix, sides);
    read_solution(solution, &reader, sides);
    fmpz_set(denominator, reader.divisor);
    reader_free(&reader);
    return true;
}

/* The divisor times z solves a system whose right-hand side is follower × solution. */
static void read_follower(fmpq_t sum, reader_t *reader, const fmpz_mat_t follower,
                          const fmpz_mat_t solution) {
    size_t size = reader->lifting.factors.size;
    fmpz_t bound, square;
    fmpz_init(bound);
    fmpz_init(square);
    bound_numerators(bound, reader, solution);
    fmpz_mul_2exp(bound, bound, (ulong)labs(fmpz_mat_max_bits(follower)));
    fmpz_mul_ui(bound, bound, size);
    fmpz_mul(square, reader->divisor, reader->divisor);
    read_fraction(sum, reader, size + 1, square, bound);
    fmpq_div_fmpz(sum, sum, square);
    fmpz_clear(bound);
    fmpz_clear(square);
}

/* The sum is y' K x, where A' y = 1. That keeps the long numbers of x out of the second system. */
static void follow_by_transpose(fmpq_t sum, const fmpz_mat_t matrix, const fmpz_mat_t follower,
                                const fmpz_mat_t solution, const fmpz_t denominator) {
    slong size = fmpz_mat_nrows(matrix);
    fmpz_mat_t transpose, column, y;
    fmpz_mat_init(transpose, size, size);
    fmpz_mat_init(column, size, 1);
    fmpz_mat_init(y, size, 1);
    fmpz_mat_transpose(transpose, matrix);
    for (slong row = 0; row < size; row++)
        fmpz_one(fmpz_mat_entry(column, row, 0));
    fmpq_zero(sum);
    fmpz_mat_solve(y, fmpq_denref(sum), transpose, column);
    fmpz_mat_mul_classical(column, follower, solution);
    for (slong row = 0; row < size; row++)
        fmpz_addmul(fmpq_numref(sum), fmpz_mat_entry(y, row, 0), fmpz_mat_entry(column, row, 0));
    fmpz_mul(fmpq_denref(sum), fmpq_denref(sum), denominator);
    fmpq_canonicalise(sum);
    fmpz_mat_clear(transpose);
    fmpz_mat_clear(column);
    fmpz_mat_clear(y);
}

void penney_solve_and_follow(fmpz_mat_t solution, fmpz_t denominator, fmpq_t sum,
                             const fmpz_mat_t matrix, const fmpz_mat_t follower,
                             const fmpz_mat_t side) {
    reader_t reader;
    if (!reader_init(&reader, matrix, follower)) {
        fmpz_mat_solve(solution, denominator, matrix, side);
        follow_by_transpose(sum, matrix, follower, solution, denominator);
        return;
    }
    read_solution(solution, &reader, side);
    fmpz_set(denominator, reader.divisor);
    read_follower(sum, &reader, follower, solution);
    reader_free(&reader);
}

static double lifting_cost(penney_system_size_t size, bool follows) {
    double n = size.unknowns, bits = size.determinant_bits, words = 1 + size.entry_bits / 64;
    double places = 2 + 2 * (bits + size.entry_bits) / penney_prime_bits((size_t)n);
    double products = size.values * (1 + words);
    double place = 0.8 * n * n + n * (60 + 3 * words) + products;
    double uncached = 3.5 * fmax(0, n * n - CACHED_ENTRIES);
    return n * n * (n / 2 + 150) + places * (uncached + (follows ? 2 * place + products : place)) +
           5 * n * penney_product_cost(bits) + 2 * penney_fraction_cost(2 * bits);
}

/* Lifting is never slower than FLINT, whose estimate is the closer one for short numbers. */
double penney_solve_cost(penney_system_size_t size, bool follows) {
    double by_flint = (follows ? 2 : 1) *
                      penney_system_cost(size.unknowns, size.entry_bits, size.determinant_bits);
    return size.unknowns <= MOST_ELIMINATED ? by_flint
                                            : fmin(by_flint, lifting_cost(size, follows));
}

/* What any numerator shares with the denominator also divides the product of them all. */
void penney_reduce_together(fmpq *fractions, size_t count, const fmpz_t denominator) {
    fmpz_t shared, factor;
    fmpz_init_set_ui(shared, 1);
    fmpz_init(factor);
    for (size_t i = 0; i < count; i++) {
        if (fmpz_is_zero(fmpq_numref(&fractions[i])))
            continue;
        fmpz_mul(shared, shared, fmpq_numref(&fractions[i]));
        fmpz_mod(shared, shared, denominator);
    }
    fmpz_gcd(shared, shared, denominator);
    for (size_t i = 0; i < count; i++) {
        fmpz *numerator = fmpq_numref(&fractions[i]);
        fmpz_gcd(factor, numerator, fmpz_is_zero(numerator) ? denominator : shared);
        if (fmpz_sgn(denominator) < 0)
            fmpz_neg(factor, factor);
        fmpz_divexact(numerator, numerator, factor);
        fmpz_divexact(fmpq_denref(&fractions[i]), denominator, factor);
    }
    fmpz_clear(shared);
    fmpz_clear(factor);
}
