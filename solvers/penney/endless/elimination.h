/* Solving an automaton's equations modulo a prime, by taking its states out one at a time.
 *
 * With A[t][s] the weight from s to t and D the total, the system is (D - A) y = b. A state has few
 * edges, and taking it out joins each that enters it to each that leaves. So the states that add
 * fewest go first (Markowitz's rule), and the work is usually far below states^3. In a game that is
 * sure to end any order is sound, and one plan serves for all weights and primes. */
#pragma once

#include <flint/flint.h>

#include "base/flint_compat.h"
#include "solvers/penney/states/automaton.h"

/* 2^55 - 55. A row's products can be summed in two words, and a residue times a small weight is
 * still a small fmpz. The primes that follow it serve as well. */
#define PENNEY_FIRST_PRIME UWORD(36028797018963913)

typedef struct {
    const penney_automaton_t *automaton;
    uint32_t *ranks;   /* of each state, in the order of elimination */
    size_t cell_count; /* in the two triangular factors */
    double plan_cost, factor_cost, solve_cost;

    /* The factors, row by row in that order. A diagonal cell holds its pivot's inverse. */
    size_t *starts, *diagonals;
    uint32_t *columns;
    size_t *edge_cells;
    ulong *cells;
    __uint128_t *sums; /* scratch */
    ulong *ranked;     /* scratch */

    nmod_t prime;
    ulong determinant;
} penney_elimination_t;

/* False if the factors would be too much work. Free it either way. */
bool penney_elimination_plan(penney_elimination_t *elimination,
                             const penney_automaton_t *automaton);
void penney_elimination_free(penney_elimination_t *elimination);

/* Takes the total and each edge's weight as residues. False if the prime divides a pivot. */
bool penney_elimination_factor(penney_elimination_t *elimination, ulong prime, ulong total,
                               const ulong *weights);

/* Turns b, which has a residue for each state, into y. */
void penney_elimination_solve(penney_elimination_t *elimination, ulong *vector);
