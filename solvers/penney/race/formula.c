#include "solvers/penney/race/formula.h"

#include <stdlib.h>
#include <string.h>

#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>

#include "base/memory.h"
#include "solvers/penney/cost.h"
#include "solvers/penney/endless/elimination.h"
#include "solvers/penney/residue.h"

enum {
    /* With heads weighing 2^PACKED_BITS, a weight's digits are its coefficients in x. They count
     * ways for the streams to fall, so each is below 2^streams. */
    PACKED_BITS = 20,
    MOST_STREAMS = PACKED_BITS - 1,
    PRIME_BITS = 54, /* at least */
};

typedef struct {
    penney_automaton_t automaton;
    penney_elimination_t elimination;
    size_t streams;
    size_t points; /* one more than the degree */
    size_t primes;
} plan_t;

/* False if it is too large. Free it either way. */
static bool make_plan(plan_t *plan, const penney_game_t *game, penney_lineup_t lineup) {
    *plan = (plan_t){.streams = penney_streams(game, lineup.players)};
    penney_game_t packed = *game;
    packed.weights[0] = WORD(1) << PACKED_BITS;
    packed.weights[1] = 1;
    *packed.total = packed.weights[0] + 1;
    if (plan->streams > MOST_STREAMS || !penney_automaton_try(&plan->automaton, &packed, lineup))
        return false;
    size_t degree = plan->automaton.states * plan->streams;
    plan->points = degree + 1;
    plan->primes = (degree + (size_t)log2((double)plan->automaton.states) + 1) / PRIME_BITS + 1;
    return penney_elimination_plan(&plan->elimination, &plan->automaton);
}

static void free_plan(plan_t *plan) {
    penney_elimination_free(&plan->elimination);
    penney_automaton_free(&plan->automaton);
}

typedef struct {
    plan_t *plan;
    nmod_t prime;
    ulong *coefficients; /* streams + 1 for each edge's weight, and then for the total */
    ulong *weights;      /* the same, at the current point */
    ulong *visits;
    ulong *values; /* at every point: of each player's numerator, the duration's, the determinant */
} sampler_t;

static void unpack(ulong *coefficients, size_t count, const fmpz_t weight) {
    fmpz_t rest;
    fmpz_init_set(rest, weight);
    for (size_t k = 0; k < count; k++) {
        coefficients[k] = fmpz_fdiv_ui(rest, UWORD(1) << PACKED_BITS);
        fmpz_fdiv_q_2exp(rest, rest, PACKED_BITS);
    }
    fmpz_clear(rest);
}

static sampler_t new_sampler(plan_t *plan) {
    const penney_automaton_t *automaton = &plan->automaton;
    size_t edges = automaton->edge_count, terms = plan->streams + 1;
    sampler_t sampler = {
        .plan = plan,
        .coefficients = memory_alloc((edges + 1) * terms, sizeof(ulong)),
        .weights = memory_alloc(edges + 1, sizeof(ulong)),
        .visits = memory_alloc(automaton->states, sizeof(ulong)),
        .values = memory_alloc((automaton->players + 2) * plan->points, sizeof(ulong)),
    };
    for (size_t i = 0; i <= edges; i++)
        unpack(sampler.coefficients + i * terms, terms,
               i < edges ? &automaton->edges[i].weight : automaton->total);
    return sampler;
}

static void free_sampler(sampler_t *sampler) {
    free(sampler->coefficients);
    free(sampler->weights);
    free(sampler->visits);
    free(sampler->values);
}

static ulong multiply_add(const sampler_t *sampler, ulong a, ulong b, ulong sum) {
    return penney_residue((__uint128_t)a * b + sum, sampler->prime);
}

/* Takes the values at x = point + 1. False if the prime will not do. */
static bool sample(sampler_t *sampler, size_t point) {
    plan_t *plan = sampler->plan;
    const penney_automaton_t *automaton = &plan->automaton;
    size_t edges = automaton->edge_count, players = automaton->players, terms = plan->streams + 1;
    ulong *weights = sampler->weights, *visits = sampler->visits;
    for (size_t i = 0; i <= edges; i++) {
        const ulong *coefficients = sampler->coefficients + i * terms;
        weights[i] = coefficients[terms - 1];
        for (size_t k = terms - 1; k--;)
            weights[i] = multiply_add(sampler, weights[i], point + 1, coefficients[k]);
    }
    if (!penney_elimination_factor(&plan->elimination, sampler->prime.n, weights[edges], weights))
        return false;
    memset(visits, 0, automaton->states * sizeof *visits);
    visits[0] = plan->elimination.determinant;
    penney_elimination_solve(&plan->elimination, visits);

    ulong *values = sampler->values + point;
    for (size_t i = 0; i < edges; i++) {
        const penney_edge_t *edge = &automaton->edges[i];
        if (edge->finisher >= players)
            continue;
        ulong *wins = &values[edge->finisher * plan->points];
        *wins = multiply_add(sampler, weights[i], visits[edge->from], *wins);
    }
    ulong *duration = &values[players * plan->points];
    for (size_t state = 0; state < automaton->states; state++)
        *duration = multiply_add(sampler, weights[edges], visits[state], *duration);
    values[(players + 1) * plan->points] = plan->elimination.determinant;
    return true;
}

static bool sample_all(sampler_t *sampler, ulong prime) {
    const plan_t *plan = sampler->plan;
    nmod_init(&sampler->prime, prime);
    memset(sampler->values, 0, (plan->automaton.players + 2) * plan->points * sizeof(ulong));
    bool sound = true;
    for (size_t point = 0; sound && point < plan->points; point++)
        sound = sample(sampler, point);
    return sound;
}

/* Fills the numerators of players + 2 formulas with the polynomials in x. */
static void interpolate(penney_formula_t *formulas, plan_t *plan) {
    sampler_t sampler = new_sampler(plan);
    ulong *points = memory_alloc(plan->points, sizeof *points);
    for (size_t point = 0; point < plan->points; point++)
        points[point] = point + 1;
    fmpz_t modulus;
    fmpz_init_set_ui(modulus, 1);
    for (ulong prime = PENNEY_FIRST_PRIME, used = 0; used < plan->primes;
         prime = n_nextprime(prime, true)) {
        if (!sample_all(&sampler, prime))
            continue;
        nmod_poly_t residues;
        nmod_poly_init(residues, prime);
        for (size_t i = 0; i < plan->automaton.players + 2; i++) {
            nmod_poly_interpolate_nmod_vec(residues, points, sampler.values + i * plan->points,
                                           (slong)plan->points);
            fmpz_poly_CRT_ui(formulas[i].numerator, formulas[i].numerator, modulus, residues, 0);
        }
        nmod_poly_clear(residues);
        fmpz_mul_ui(modulus, modulus, prime);
        used++;
    }
    fmpz_clear(modulus);
    free(points);
    free_sampler(&sampler);
}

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

penney_formula_t *penney_formulas(const penney_game_t *game, penney_lineup_t lineup) {
    plan_t plan;
    penney_formula_t *formulas = NULL;
    if (make_plan(&plan, game, lineup) && penney_automaton_ends(&plan.automaton)) {
        size_t count = lineup.players + 2;
        formulas = memory_alloc(count, sizeof *formulas);
        for (size_t i = 0; i < count; i++) {
            fmpz_poly_init(formulas[i].numerator);
            fmpz_poly_init(formulas[i].denominator);
        }
        interpolate(formulas, &plan);
        for (size_t i = 0; i < count; i++)
            rewrite_in_p(formulas[i].numerator, plan.points);
        for (size_t i = 0; i < count - 1; i++)
            reduce(&formulas[i], formulas[count - 1].numerator);
    }
    free_plan(&plan);
    return formulas;
}

void penney_formulas_free(penney_formula_t *formulas, size_t players) {
    for (size_t i = 0; formulas && i < players + 2; i++) {
        fmpz_poly_clear(formulas[i].numerator);
        fmpz_poly_clear(formulas[i].denominator);
    }
    free(formulas);
}

double penney_formulas_cost(const penney_game_t *game, penney_lineup_t lineup) {
    plan_t plan;
    double cost = INFINITY;
    if (make_plan(&plan, game, lineup)) {
        double points = (double)plan.points, primes = (double)plan.primes;
        double formulas = (double)lineup.players + 2;
        /* As measured: done over and over, an elimination takes less than its estimate. */
        double sample = 0.7 * (plan.elimination.factor_cost + plan.elimination.solve_cost) +
                        6 * (double)(plan.automaton.edge_count * (plan.streams + 1));
        cost = plan.automaton.cost + plan.elimination.plan_cost +
               primes * points * (sample + formulas * (1500 + 2 * points)) +
               formulas * points * (10000 + 90 * points);
    }
    free_plan(&plan);
    return cost;
}

void penney_formula_at(fmpq_t value, const penney_formula_t *formula, const fmpq_t p) {
    fmpq_t below;
    fmpq_init(below);
    fmpz_poly_evaluate_fmpq(value, formula->numerator, p);
    fmpz_poly_evaluate_fmpq(below, formula->denominator, p);
    fmpq_div(value, value, below);
    fmpq_clear(below);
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
