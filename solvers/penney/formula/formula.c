#include "solvers/penney/formula/formula.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "solvers/penney/formula/joint.h"
#include "solvers/penney/formula/product.h"

/* Of the polynomials' count times their degree squared. The answer has up to 0.8 bytes for each,
 * and four times that is held while it is written. */
#define MOST_SIZE 1.1e8

enum {
    HORNER_TERMS = 24
};

/* Turns each x^k into p^k (1 - p)^(degree - k). */
static void rewrite_in_p(fmpz_poly_t polynomial, size_t points) {
    fmpz_poly_reverse(polynomial, polynomial, (slong)points);
    fmpz_poly_taylor_shift(polynomial, polynomial, &(fmpz){-1});
    fmpz_poly_reverse(polynomial, polynomial, (slong)points);
}

static void reduce(penney_formula_t *formula, const fmpz_poly_t determinant) {
    fmpz_poly_t common;
    fmpz_poly_init(common);
    fmpz_poly_gcd(common, formula->numerator, determinant);
    fmpq_t middle;
    fmpq_init(middle);
    fmpz_poly_evaluate_fmpq(middle, common, &(fmpq){1, 2});
    if (fmpq_sgn(middle) < 0)
        fmpz_poly_neg(common, common);
    fmpz_poly_div(formula->numerator, formula->numerator, common);
    fmpz_poly_div(formula->denominator, determinant, common);
    fmpq_clear(middle);
    fmpz_poly_clear(common);
}

/* With rewriting and reducing the polynomials, the curve, the fair biases and printing it all. */
static double cost_by(const penney_method_t *method, const penney_game_t *game,
                      penney_lineup_t lineup) {
    penney_extent_t extent = {0};
    double cost = method->cost(&extent, game, lineup), degree = (double)extent.degree;
    if ((double)extent.count * degree * degree > MOST_SIZE)
        return INFINITY;
    double fair_biases = lineup.players == 2 ? 200 * degree * degree : 0;
    return cost + (double)extent.count * degree * (10000 + 24 * degree) + fair_biases;
}

static const penney_method_t *quicker_method(const penney_game_t *game, penney_lineup_t lineup) {
    double by_product = cost_by(&penney_product_method, game, lineup);
    return isfinite(by_product) && by_product < cost_by(&penney_joint_method, game, lineup)
               ? &penney_product_method
               : &penney_joint_method;
}

penney_formula_t *penney_formulas_by(const penney_method_t *method, const penney_game_t *game,
                                     penney_lineup_t lineup) {
    size_t count = lineup.players + 1;
    fmpz_poly_struct *polynomials = memory_alloc(count + 1, sizeof *polynomials);
    for (size_t i = 0; i <= count; i++)
        fmpz_poly_init(&polynomials[i]);
    size_t degree = method->solve(polynomials, game, lineup);
    for (size_t i = 0; i <= count; i++)
        rewrite_in_p(&polynomials[i], degree + 1);
    penney_formula_t *formulas =
        fmpz_poly_is_zero(&polynomials[count]) ? NULL : memory_alloc(count, sizeof *formulas);
    for (size_t i = 0; formulas && i < count; i++) {
        fmpz_poly_init(formulas[i].numerator);
        fmpz_poly_init(formulas[i].denominator);
        fmpz_poly_swap(formulas[i].numerator, &polynomials[i]);
        reduce(&formulas[i], &polynomials[count]);
    }
    for (size_t i = 0; i <= count; i++)
        fmpz_poly_clear(&polynomials[i]);
    free(polynomials);
    return formulas;
}

penney_formula_t *penney_formulas(const penney_game_t *game, penney_lineup_t lineup) {
    return penney_formulas_by(quicker_method(game, lineup), game, lineup);
}

void penney_formulas_free(penney_formula_t *formulas, size_t players) {
    for (size_t i = 0; formulas && i <= players; i++) {
        fmpz_poly_clear(formulas[i].numerator);
        fmpz_poly_clear(formulas[i].denominator);
    }
    free(formulas);
}

double penney_formulas_cost(const penney_game_t *game, penney_lineup_t lineup) {
    return fmin(cost_by(&penney_product_method, game, lineup),
                cost_by(&penney_joint_method, game, lineup));
}

/* The sum of c(k) a^k b^(to - 1 - k) for k in [from, to), over a^from, where p is a / b. By halves,
 * since FLINT's evaluation takes a long product for every coefficient. */
static void evaluate(fmpz_t value, const fmpz_poly_t polynomial, slong from, slong to,
                     const fmpq_t p) {
    fmpz_t power = {1}, upper = {0};
    if (to - from > HORNER_TERMS) {
        slong middle = (from + to) / 2;
        evaluate(value, polynomial, from, middle, p);
        evaluate(upper, polynomial, middle, to, p);
        fmpz_pow_ui(power, fmpq_denref(p), (ulong)(to - middle));
        fmpz_mul(value, value, power);
        fmpz_pow_ui(power, fmpq_numref(p), (ulong)(middle - from));
        fmpz_addmul(value, upper, power);
    } else {
        fmpz_zero(value);
        for (slong k = to; k-- > from; fmpz_mul(power, power, fmpq_denref(p))) {
            fmpz_mul(value, value, fmpq_numref(p));
            if (k < polynomial->length)
                fmpz_addmul(value, &polynomial->coeffs[k], power);
        }
    }
    fmpz_clear(power);
    fmpz_clear(upper);
}

void penney_formula_at(fmpq_t value, const penney_formula_t *formula, const fmpq_t p) {
    slong terms = FLINT_MAX(formula->numerator->length, formula->denominator->length);
    evaluate(fmpq_numref(value), formula->numerator, 0, terms, p);
    evaluate(fmpq_denref(value), formula->denominator, 0, terms, p);
    fmpq_canonicalise(value);
}

void penney_formula_gap(fmpz_poly_t gap, const penney_formula_t *a, const penney_formula_t *b) {
    fmpz_poly_t common, term;
    fmpz_poly_init(common);
    fmpz_poly_init(term);
    fmpz_poly_gcd(common, a->denominator, b->denominator);
    fmpz_poly_div(gap, b->denominator, common);
    fmpz_poly_mul(gap, gap, a->numerator);
    fmpz_poly_div(term, a->denominator, common);
    fmpz_poly_mul(term, term, b->numerator);
    fmpz_poly_sub(gap, gap, term);
    fmpz_poly_clear(common);
    fmpz_poly_clear(term);
}
