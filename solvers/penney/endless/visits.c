#include "solvers/penney/endless/visits.h"

#include <stdlib.h>

#include <flint/fmpz_vec.h>
#include <flint/ulong_extras.h>

#include "base/memory.h"
#include "solvers/penney/cost.h"
#include "solvers/penney/endless/elimination.h"

enum {
    DIGIT_BITS = 54 /* at least */
};

/* One system (D - A) y = b, whose solution is v over D, or w over D^2. */
typedef struct {
    fmpz *rest;    /* of b, which the digits so far leave unexplained */
    ulong *digits; /* the latest of each state */
    fmpz *digit_sums, *sums;
} lifting_t;

/* In a numerator or denominator of the sums of v. Those of w have twice as many. */
static double fraction_bits(const penney_automaton_t *automaton) {
    double states = (double)automaton->states;
    return states * fmpz_dlog(automaton->total) / M_LN2 + log2(states) + 2;
}

static size_t digits_needed(const penney_automaton_t *automaton, size_t systems) {
    return (size_t)(2 * (double)systems * fraction_bits(automaton) / DIGIT_BITS) + 1;
}

static void factor(penney_elimination_t *elimination) {
    const penney_automaton_t *automaton = elimination->automaton;
    ulong *weights = memory_alloc(automaton->edge_count, sizeof *weights);
    for (ulong prime = PENNEY_FIRST_PRIME;; prime = n_nextprime(prime, true)) {
        for (size_t i = 0; i < automaton->edge_count; i++)
            weights[i] = fmpz_fdiv_ui(&automaton->edges[i].weight, prime);
        if (penney_elimination_factor(elimination, prime, fmpz_fdiv_ui(automaton->total, prime),
                                      weights))
            break;
    }
    free(weights);
}

static lifting_t new_lifting(const penney_automaton_t *automaton) {
    return (lifting_t){
        .rest = _fmpz_vec_init((slong)automaton->states),
        .digits = memory_alloc(automaton->states, sizeof(ulong)),
        .digit_sums = _fmpz_vec_init((slong)automaton->players + 1),
        .sums = _fmpz_vec_init((slong)automaton->players + 1),
    };
}

static void free_lifting(lifting_t *lifting, const penney_automaton_t *automaton) {
    _fmpz_vec_clear(lifting->rest, (slong)automaton->states);
    free(lifting->digits);
    _fmpz_vec_clear(lifting->digit_sums, (slong)automaton->players + 1);
    _fmpz_vec_clear(lifting->sums, (slong)automaton->players + 1);
}

/* Finds the digit that is worth `power`. */
static void lift(lifting_t *lifting, penney_elimination_t *elimination, const fmpz_t power) {
    const penney_automaton_t *automaton = elimination->automaton;
    size_t players = automaton->players;
    ulong *digits = lifting->digits;
    for (size_t state = 0; state < automaton->states; state++)
        digits[state] = fmpz_fdiv_ui(&lifting->rest[state], elimination->prime.n);
    penney_elimination_solve(elimination, digits);

    _fmpz_vec_zero(lifting->digit_sums, (slong)players + 1);
    for (size_t i = 0; i < automaton->edge_count; i++) {
        const penney_edge_t *edge = &automaton->edges[i];
        if (edge->finisher == PENNEY_NOBODY)
            fmpz_addmul_ui(&lifting->rest[edge->to], &edge->weight, digits[edge->from]);
        else if (edge->finisher < players)
            fmpz_addmul_ui(&lifting->digit_sums[edge->finisher], &edge->weight, digits[edge->from]);
    }
    for (size_t state = 0; state < automaton->states; state++) {
        fmpz *rest = &lifting->rest[state];
        fmpz_submul_ui(rest, automaton->total, digits[state]);
        fmpz_divexact_ui(rest, rest, elimination->prime.n);
        fmpz_addmul_ui(&lifting->digit_sums[players], automaton->total, digits[state]);
    }
    _fmpz_vec_scalar_addmul_fmpz(lifting->sums, lifting->digit_sums, (slong)players + 1, power);
}

static void read_fractions(fmpq *fractions, fmpz *sums, size_t count, const fmpz_t modulus) {
    for (size_t i = 0; i < count; i++) {
        fmpz_mod(&sums[i], &sums[i], modulus);
        fmpq_reconstruct_fmpz(&fractions[i], &sums[i], modulus);
    }
}

void penney_visits(const penney_automaton_t *automaton, fmpq *plain, fmpq *timed) {
    penney_elimination_t elimination;
    penney_elimination_plan(&elimination, automaton);
    factor(&elimination);
    lifting_t v = new_lifting(automaton), w = new_lifting(automaton);
    size_t count = automaton->players + 1;
    size_t enough = digits_needed(automaton, 1), all = digits_needed(automaton, timed ? 2 : 1);
    fmpz_t power;
    fmpz_init_set_ui(power, 1);
    fmpz_one(&v.rest[0]);
    for (size_t digit = 1; digit <= all; digit++) {
        lift(&v, &elimination, power);
        if (timed) {
            for (size_t state = 0; state < automaton->states; state++)
                fmpz_add_ui(&w.rest[state], &w.rest[state], v.digits[state]);
            lift(&w, &elimination, power);
        }
        fmpz_mul_ui(power, power, elimination.prime.n);
        if (digit == enough)
            read_fractions(plain, v.sums, count, power);
    }
    if (timed) {
        _fmpz_vec_scalar_mul_fmpz(w.sums, w.sums, (slong)count, automaton->total);
        read_fractions(timed, w.sums, count, power);
    }
    fmpz_clear(power);
    free_lifting(&v, automaton);
    free_lifting(&w, automaton);
    penney_elimination_free(&elimination);
}

double penney_visits_cost(const penney_automaton_t *automaton, bool timed) {
    penney_elimination_t elimination;
    double cost = INFINITY;
    if (penney_elimination_plan(&elimination, automaton)) {
        size_t systems = timed ? 2 : 1;
        double digits = (double)digits_needed(automaton, systems);
        double words = (double)fmpz_size(automaton->total), sums = (double)automaton->players + 1;
        double product = fmpz_bits(automaton->total) < 8 ? 8 : 25 + 1.5 * words;
        double digit = elimination.solve_cost + sums * (30 + digits * (1 + words) / 2) +
                       product * (double)(automaton->edge_count + 5 * automaton->states);
        cost = 2000 + elimination.plan_cost + elimination.factor_cost +
               (double)systems * digits * digit +
               2 * sums * penney_fraction_cost(digits * DIGIT_BITS);
    }
    penney_elimination_free(&elimination);
    return cost;
}
