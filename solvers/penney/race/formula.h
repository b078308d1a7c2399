/* An endless race on a coin, as formulas in the chance p of heads.
 *
 * Give heads the weight x and tails 1. By the matrix-tree theorem, the determinant of the chain's
 * equations, and its products with each chance and with the mean duration, are sums over forests of
 * edges. So they are polynomials in x with no negative coefficient, whose values at x = 1 bound
 * them all. They are found from their values at enough points, modulo enough primes, and then
 * rewritten in p. No point needs more than the sparse elimination that a single race does. */
#pragma once

#include <flint/fmpz_poly.h>

#include "solvers/penney/pattern.h"

/* In lowest terms. The denominator is positive for every p in (0, 1). */
typedef struct {
    fmpz_poly_t numerator, denominator;
} penney_formula_t;

/* Each player's chance, and then the mean duration. The coin's own bias plays no part. NULL if the
 * game might never end on a coin that can fall both ways. */
penney_formula_t *penney_formulas(const penney_game_t *game, penney_lineup_t lineup);
void penney_formulas_free(penney_formula_t *formulas, size_t players);
/* With a curve of each, and the fair biases. */
double penney_formulas_cost(const penney_game_t *game, penney_lineup_t lineup);

/* p is in (0, 1). */
void penney_formula_at(fmpq_t value, const penney_formula_t *formula, const fmpq_t p);

/* The numerator of a - b, whose roots are the biases that make them equal. */
void penney_formula_gap(fmpz_poly_t gap, const penney_formula_t *a, const penney_formula_t *b);
