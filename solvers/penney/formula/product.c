#include "solvers/penney/formula/product.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <flint/nmod_vec.h>
#include <flint/ulong_extras.h>

#include "base/memory.h"
#include "solvers/penney/formula/team.h"
#include "solvers/penney/residue.h"

enum {
    MOST_DEGREE = 100000 /* keeps the extent in range. The estimate would rule out far less */
};

typedef struct {
    penney_team_t teams[2];
    penney_extent_t extent;
    double cost;
} plan_t;

/* A team's table, at one prime and point. */
typedef struct {
    const penney_team_t *team;
    size_t order, entries;
    fmpz_poly_struct *table;
    size_t *lowest;  /* power of x in each entry */
    ulong *residues; /* of the entries' coefficients from there up, end to end */
    ulong *values;
} side_t;

typedef struct {
    side_t sides[2];
    size_t players;
    nmod_t prime;
    size_t power_count;
    ulong *powers;
    ulong *room; /* five polynomials, each as long as both orders and 1 */
    __uint128_t *sums;
} product_t;

/* The denominator is the product of T - root over all the joint roots, none of which is above
 * 2^players where |x| = 1. If no players are alike it is the joint automaton's determinant, and the
 * closer bound of joint.h holds. */
static plan_t plan_split(const penney_team_t *all, size_t in_second) {
    plan_t plan = {.teams[1].as_numerators = true, .cost = INFINITY};
    double states = 1, players = (double)all->size;
    for (size_t i = 0; i < all->size; i++) {
        penney_team_t *team = &plan.teams[in_second >> i & 1];
        team->members[team->size++] = all->members[i];
        states *= (double)all->members[i].states;
    }
    double first = penney_team_order(&plan.teams[0]), second = penney_team_order(&plan.teams[1]);
    double roots = first * second;
    if (roots * players > MOST_DEGREE)
        return plan;
    size_t degree = (size_t)(roots * players), slack = FLINT_BIT_COUNT((ulong)roots + 1);
    plan.extent = (penney_extent_t){all->size + 2, degree,
                                    degree + slack + (roots < states ? (size_t)roots : 0)};
    double terms =
        penney_team_table_terms(&plan.teams[0]) + penney_team_table_terms(&plan.teams[1]);
    double each = 300 + first * (150 + 3 * first + 4.5 * second) +
                  7 * (players + 4) * (first + second) + 0.4 * terms;
    plan.cost = penney_team_table_cost(&plan.teams[0]) + penney_team_table_cost(&plan.teams[1]) +
                penney_interpolation_cost(plan.extent, each);
    return plan;
}

static plan_t make_plan(const penney_game_t *game, penney_lineup_t lineup) {
    plan_t best = {.cost = INFINITY};
    penney_team_t all;
    if (!game->separate || game->ties == PENNEY_TIES_PLAY_ON ||
        !penney_team_of_all(&all, game, lineup))
        return best;
    for (size_t in_second = 0; in_second < (size_t)1 << all.size; in_second++) {
        plan_t plan = plan_split(&all, in_second);
        if (plan.cost < best.cost)
            best = plan;
    }
    return best;
}

static side_t new_side(const penney_team_t *team, const penney_game_t *game) {
    side_t side = {team, .order = (size_t)penney_team_order(team)};
    side.entries = (team->size + 2) * side.order;
    side.table = penney_team_table(team, game);
    side.lowest = memory_zeroed(side.entries, sizeof *side.lowest);
    size_t terms = 0;
    for (size_t i = 0; i < side.entries; i++) {
        fmpz_poly_struct *entry = &side.table[i];
        while ((slong)side.lowest[i] < entry->length &&
               fmpz_is_zero(&entry->coeffs[side.lowest[i]]))
            side.lowest[i]++;
        fmpz_poly_shift_right(entry, entry, (slong)side.lowest[i]);
        terms += (size_t)entry->length;
    }
    side.residues = memory_alloc(terms + side.entries, sizeof(ulong));
    side.values = side.residues + terms;
    return side;
}

static void free_side(side_t *side) {
    for (size_t i = 0; i < side->entries; i++)
        fmpz_poly_clear(&side->table[i]);
    free(side->table);
    free(side->lowest);
    free(side->residues);
}

static void use_prime(void *context, nmod_t prime) {
    product_t *product = context;
    product->prime = prime;
    for (const side_t *side = product->sides; side < product->sides + 2; side++) {
        ulong *residue = side->residues;
        for (size_t i = 0; i < side->entries; i++)
            for (slong k = 0; k < side->table[i].length; k++)
                *residue++ = fmpz_fdiv_ui(&side->table[i].coeffs[k], prime.n);
    }
}

static void evaluate(side_t *side, const ulong *powers, nmod_t prime) {
    const ulong *residues = side->residues;
    for (size_t i = 0; i < side->entries; residues += side->table[i++].length)
        side->values[i] =
            penney_dot(residues, powers + side->lowest[i], (size_t)side->table[i].length, prime);
}

static ulong *row_of(const side_t *side, size_t row) {
    return side->values + row * side->order;
}

/* A remainder in Euclid's algorithm, which is `factor` times W modulo C. */
typedef struct {
    ulong *terms, *factor;
    slong length, factor_length;
} remainder_t;

/* Takes multiples of the divisor from the other, until it is the shorter. */
static void divide(remainder_t *rest, const remainder_t *divisor, nmod_t prime) {
    ulong inverse = prime.n - n_invmod(divisor->terms[divisor->length - 1], prime.n);
    while (rest->length >= divisor->length) {
        slong shift = rest->length - divisor->length;
        ulong share = nmod_mul(rest->terms[--rest->length], inverse, prime);
        _nmod_vec_scalar_addmul_nmod(rest->terms + shift, divisor->terms, divisor->length - 1,
                                     share, prime);
        if (!divisor->factor_length)
            continue;
        _nmod_vec_scalar_addmul_nmod(rest->factor + shift, divisor->factor, divisor->factor_length,
                                     share, prime);
        rest->factor_length = FLINT_MAX(rest->factor_length, shift + divisor->factor_length);
    }
    while (rest->length && !rest->terms[rest->length - 1])
        rest->length--;
}

/* Returns the resultant: the product of W over the roots of C, which is monic. Unless that is 0,
 * one of the two factors becomes the resultant over W, modulo C, and *inverse points to it. */
static ulong invert(ulong **inverse, remainder_t c, remainder_t w, nmod_t prime) {
    slong order = c.length - 1;
    ulong resultant = 1;
    for (divide(&w, &c, prime); w.length > 1;) {
        remainder_t rest = c;
        divide(&rest, &w, prime);
        ulong lead = nmod_pow_ui(w.terms[w.length - 1], (ulong)(c.length - rest.length), prime);
        resultant =
            nmod_mul(resultant, c.length % 2 || w.length % 2 ? lead : prime.n - lead, prime);
        c = w;
        w = rest;
    }
    if (!w.length)
        return 0;
    resultant = nmod_mul(resultant, nmod_pow_ui(*w.terms, (ulong)c.length - 2, prime), prime);
    _nmod_vec_scalar_mul_nmod(*inverse = w.factor, w.factor, order, resultant, prime);
    return nmod_mul(resultant, *w.terms, prime);
}

/* Lays out C and W, and turns the second team's numerators into each U. */
static void set_up(product_t *product, ulong *c, ulong *w, ulong x) {
    side_t *first = &product->sides[0], *second = &product->sides[1];
    size_t a = first->order, b = second->order;
    nmod_t prime = product->prime;
    penney_powers(product->powers, product->power_count, x, prime);
    evaluate(first, product->powers, prime);
    evaluate(second, product->powers, prime);
    for (size_t j = 0; j < a; j++)
        c[j] = row_of(first, first->team->size + 1)[a - 1 - j];
    c[a] = 1;
    penney_powers(product->powers, b + 1,
                  nmod_pow_ui(nmod_add(x, 1, prime), product->players, prime), prime);
    for (ulong *row = second->values; row < second->values + second->entries; row += b)
        for (size_t j = 0; j < b; j++)
            row[j] = nmod_mul(row[j], product->powers[b - 1 - j], prime);
    w[0] = product->powers[b];
    memcpy(w + 1, row_of(second, second->team->size + 1), b * sizeof *w);
}

/* With each y^j / W modulo C in turn, finds what the first team's going on makes of it, and sums
 * U / W for the second team's going on. */
static bool sample(void *context, ulong x, ulong *values) {
    product_t *product = context;
    const side_t *first = &product->sides[0], *second = &product->sides[1];
    size_t a = first->order, b = second->order, width = a + b + 1, players = product->players;
    nmod_t prime = product->prime;
    ulong *c = memset(product->room, 0, 5 * width * sizeof(ulong));
    ulong *w = c + width, *factors = w + width, *spent = factors + 2 * width, *quotient;
    set_up(product, c, w, x);
    memcpy(spent, c, (a + 1) * sizeof *c);
    factors[width] = 1;
    values[players + 1] = invert(&quotient, (remainder_t){spent, factors, (slong)a + 1, 0},
                                 (remainder_t){w, factors + width, (slong)b + 1, 1}, prime);
    if (!values[players + 1])
        return false;

    ulong *against_first = w, *against_second = spent;
    const ulong *first_on = row_of(first, first->team->size);
    const ulong *second_on = row_of(second, second->team->size);
    memset(product->sums, 0, a * sizeof *product->sums);
    for (size_t j = 0; j < b; j++) {
        against_first[j] = penney_dot(quotient, first_on, a, prime);
        ulong top = prime.n - quotient[a - 1], below = 0;
        for (size_t i = 0; i < a; i++) {
            ulong here = quotient[i];
            product->sums[i] += (__uint128_t)here * second_on[j];
            quotient[i] = penney_residue((__uint128_t)top * c[i] + below, prime);
            below = here;
        }
    }
    for (size_t i = 0; i < a; i++)
        against_second[i] = penney_residue(product->sums[i], prime);
    for (const side_t *side = first; side <= second; side++)
        for (size_t i = 0; i < side->team->size; i++)
            values[side->team->members[i].player] =
                penney_dot(row_of(side, i), side == first ? against_second : against_first,
                           side->order, prime);
    /* The first toss, and one more for each that all outlast. */
    values[players] =
        nmod_add(values[players + 1], penney_dot(first_on, against_second, a, prime), prime);
    return true;
}

static size_t solve(fmpz_poly_struct *polynomials, const penney_game_t *game,
                    penney_lineup_t lineup) {
    plan_t plan = make_plan(game, lineup);
    product_t product = {{new_side(&plan.teams[0], game), new_side(&plan.teams[1], game)},
                         .players = lineup.players};
    size_t a = product.sides[0].order, b = product.sides[1].order;
    product.power_count = FLINT_MAX(a * plan.teams[0].size, b * plan.teams[1].size) + 1;
    product.powers = memory_alloc(product.power_count + 1, sizeof *product.powers);
    product.room = memory_alloc(5 * (a + b + 1), sizeof *product.room);
    product.sums = memory_alloc(a, sizeof *product.sums);
    penney_interpolate(polynomials, plan.extent, (penney_sampler_t){&product, use_prime, sample});
    free(product.powers);
    free(product.room);
    free(product.sums);
    free_side(&product.sides[0]);
    free_side(&product.sides[1]);

    /* Replaying divides everything by the chance that one player finishes alone. */
    if (game->ties == PENNEY_TIES_REPLAY) {
        fmpz_poly_struct *denominator = &polynomials[lineup.players + 1];
        fmpz_poly_zero(denominator);
        for (size_t player = 0; player < lineup.players; player++)
            fmpz_poly_add(denominator, denominator, &polynomials[player]);
    }
    return plan.extent.degree;
}

static double cost(penney_extent_t *extent, const penney_game_t *game, penney_lineup_t lineup) {
    plan_t plan = make_plan(game, lineup);
    *extent = plan.extent;
    return plan.cost;
}

const penney_method_t penney_product_method = {solve, cost};
