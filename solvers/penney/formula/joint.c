#include "solvers/penney/formula/joint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/penney/endless/elimination.h"
#include "solvers/penney/residue.h"

enum {
    /* A weight's coefficients count ways for the streams to fall, so each is below 2^streams. */
    PACKED_BITS = 20,
    MOST_STREAMS = PACKED_BITS - 1,
};

typedef struct {
    penney_automaton_t automaton;
    penney_elimination_t elimination;
    size_t streams;
    penney_extent_t extent;

    nmod_t prime;
    ulong *coefficients; /* streams + 1 for each edge's weight, and then for the total */
    ulong *weights;      /* the same, at the current point */
    ulong *visits;
} joint_t;

/* False if it is too large. Free it either way. */
static bool make_plan(joint_t *joint, const penney_game_t *game, penney_lineup_t lineup) {
    *joint = (joint_t){.streams = penney_streams(game, lineup.players)};
    penney_game_t packed = penney_packed_game(game, PACKED_BITS);
    bool fits = joint->streams <= MOST_STREAMS &&
                penney_automaton_try(&joint->automaton, &packed, lineup) &&
                penney_elimination_plan(&joint->elimination, &joint->automaton);
    size_t states = joint->automaton.states, degree = states * joint->streams;
    joint->extent = (penney_extent_t){lineup.players + 2, degree, degree + FLINT_BIT_COUNT(states)};
    penney_game_free(&packed);
    return fits;
}

static void free_joint(joint_t *joint) {
    penney_elimination_free(&joint->elimination);
    penney_automaton_free(&joint->automaton);
    free(joint->coefficients);
    free(joint->weights);
    free(joint->visits);
}

static void unpack(ulong *coefficients, size_t count, const fmpz_t weight) {
    fmpz_t rest;
    fmpz_init_set(rest, weight);
    for (size_t k = 0; k < count; k++) {
        coefficients[k] = fmpz_fdiv_ui(rest, UWORD(1) << PACKED_BITS);
        fmpz_fdiv_q_2exp(rest, rest, PACKED_BITS);
    }
    fmpz_clear(rest);
}

static void prepare(joint_t *joint) {
    const penney_automaton_t *automaton = &joint->automaton;
    size_t edges = automaton->edge_count, terms = joint->streams + 1;
    joint->coefficients = memory_alloc((edges + 1) * terms, sizeof(ulong));
    joint->weights = memory_alloc(edges + 1, sizeof(ulong));
    joint->visits = memory_alloc(automaton->states, sizeof(ulong));
    for (size_t i = 0; i <= edges; i++)
        unpack(joint->coefficients + i * terms, terms,
               i < edges ? &automaton->edges[i].weight : automaton->total);
}

static void use_prime(void *joint, nmod_t prime) {
    ((joint_t *)joint)->prime = prime;
}

static void add_product(ulong *sum, ulong a, ulong b, nmod_t prime) {
    *sum = penney_residue((__uint128_t)a * b + *sum, prime);
}

static bool sample(void *context, ulong x, ulong *values) {
    joint_t *joint = context;
    const penney_automaton_t *automaton = &joint->automaton;
    size_t edges = automaton->edge_count, players = automaton->players, terms = joint->streams + 1;
    ulong *weights = joint->weights, *visits = joint->visits, powers[MOST_STREAMS + 1];
    nmod_t prime = joint->prime;
    penney_powers(powers, terms, x, prime);
    for (size_t i = 0; i <= edges; i++)
        weights[i] = penney_dot(joint->coefficients + i * terms, powers, terms, prime);
    if (!penney_elimination_factor(&joint->elimination, prime.n, weights[edges], weights))
        return false;
    memset(visits, 0, automaton->states * sizeof *visits);
    visits[0] = joint->elimination.determinant;
    penney_elimination_solve(&joint->elimination, visits);

    memset(values, 0, (players + 1) * sizeof *values);
    for (size_t i = 0; i < edges; i++) {
        const penney_edge_t *edge = &automaton->edges[i];
        if (edge->finisher < players)
            add_product(&values[edge->finisher], weights[i], visits[edge->from], prime);
    }
    for (size_t state = 0; state < automaton->states; state++)
        add_product(&values[players], weights[edges], visits[state], prime);
    values[players + 1] = joint->elimination.determinant;
    return true;
}

static size_t solve(fmpz_poly_struct *polynomials, const penney_game_t *game,
                    penney_lineup_t lineup) {
    joint_t joint;
    if (make_plan(&joint, game, lineup) && penney_automaton_ends(&joint.automaton)) {
        prepare(&joint);
        penney_interpolate(polynomials, joint.extent,
                           (penney_sampler_t){&joint, use_prime, sample});
    }
    free_joint(&joint);
    return joint.extent.degree;
}

static double cost(penney_extent_t *extent, const penney_game_t *game, penney_lineup_t lineup) {
    joint_t joint;
    double steps = INFINITY;
    if (make_plan(&joint, game, lineup)) {
        /* As measured: done over and over, an elimination takes less than its estimate. */
        double each = 0.7 * (joint.elimination.factor_cost + joint.elimination.solve_cost) +
                      (double)(joint.automaton.edge_count * (3 * joint.streams + 8));
        steps = joint.automaton.cost + joint.elimination.plan_cost +
                penney_interpolation_cost(*extent = joint.extent, each);
    }
    free_joint(&joint);
    return steps;
}

const penney_method_t penney_joint_method = {solve, cost};
