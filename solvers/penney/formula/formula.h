/* An endless race on a coin, as formulas in the chance p of heads.
 *
 * With heads weighing x and tails 1, each chance and the mean duration is a ratio of integer
 * polynomials in x. The quicker of two methods finds them, and they are then rewritten in p. */
#pragma once

#include <flint/fmpz_poly.h>

#include "solvers/penney/formula/method.h"

/* In lowest terms. The denominator is positive for every p in (0, 1). */
typedef struct {
    fmpz_poly_t numerator, denominator;
} penney_formula_t;

/* Each player's chance, and then the mean duration. The coin's own bias plays no part. NULL if the
 * game might never end on a coin that can fall both ways. */
penney_formula_t *penney_formulas(const penney_game_t *game, penney_lineup_t lineup);
/* The same, by a method that serves. */
penney_formula_t *penney_formulas_by(const penney_method_t *method, const penney_game_t *game,
                                     penney_lineup_t lineup);
void penney_formulas_free(penney_formula_t *formulas, size_t players);
/* With a curve of each, and the fair biases. */
double penney_formulas_cost(const penney_game_t *game, penney_lineup_t lineup);

/* p is in (0, 1). */
void penney_formula_at(fmpq_t value, const penney_formula_t *formula, const fmpq_t p);

/* The numerator of a - b, whose roots are the biases that make them equal. */
void penney_formula_gap(fmpz_poly_t gap, const penney_formula_t *a, const penney_formula_t *b);
