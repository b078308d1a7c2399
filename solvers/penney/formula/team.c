#include "solvers/penney/formula/team.h"

#include <stdlib.h>

#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "solvers/penney/cost.h"
#include "solvers/penney/formula/method.h"
#include "solvers/penney/states/automaton.h"

enum {
    MOST_STATES = 1000 /* of one member. The estimate would rule out far fewer */
};

/* Newton's identities. The recurrence is 1, v1, … v(order), and sums[t] sums its roots' t-th
 * powers, from t = 1. */
static void recurrence_from_sums(fmpz *recurrence, size_t order, const fmpz *sums) {
    fmpz_one(recurrence);
    for (size_t t = 1; t <= order; t++) {
        for (size_t j = 0; j < t; j++)
            fmpz_submul(&recurrence[t], &recurrence[j], &sums[t - j]);
        fmpz_divexact_ui(&recurrence[t], &recurrence[t], t);
    }
}

static fmpz *sums_from_recurrence(size_t last, const fmpz *recurrence, size_t order) {
    fmpz *sums = _fmpz_vec_init((slong)last + 1);
    for (size_t t = 1; t <= last; t++) {
        if (t <= order)
            fmpz_submul_ui(&sums[t], &recurrence[t], t);
        for (size_t j = 1; j < t && j <= order; j++)
            fmpz_submul(&sums[t], &recurrence[j], &sums[t - j]);
    }
    return sums;
}

/* Moves the weight that is in each state on by a toss, and adds what finishes to `finished`. */
static void toss(fmpz **weights, fmpz_t finished, const penney_automaton_t *automaton) {
    fmpz *next = _fmpz_vec_init((slong)automaton->states);
    for (size_t i = 0; i < automaton->edge_count; i++) {
        const penney_edge_t *edge = &automaton->edges[i];
        fmpz_addmul(edge->finisher == PENNEY_NOBODY ? &next[edge->to] : finished, &edge->weight,
                    *weights + edge->from);
    }
    _fmpz_vec_clear(*weights, (slong)automaton->states);
    *weights = next;
}

/* Guibas and Odlyzko's (1 - total z) c(z) + weight z^length, where each overlap gives c the weight
 * of the symbols that follow it. */
static void plain_recurrence(fmpz *recurrence, const penney_game_t *game,
                             const penney_pattern_t *pattern) {
    size_t length = pattern->length, weighed = length;
    fmpz_t weight;
    fmpz_init_set_ui(weight, 1);
    for (size_t overlap = length;; weighed = overlap, overlap = pattern->borders[overlap]) {
        penney_multiply_by_weights(weight, game, pattern->symbols + overlap, weighed - overlap);
        fmpz *term = &recurrence[length - overlap];
        fmpz_add(term, term, weight);
        if (!overlap)
            break;
        fmpz_submul(term + 1, weight, game->total);
    }
    fmpz_clear(weight);
}

/* A power sum of the eigenvalues is the weight of the walks that come back to where they began. */
static void wide_recurrence(fmpz *recurrence, const penney_game_t *game,
                            const penney_pattern_t *pattern) {
    penney_automaton_t automaton;
    penney_automaton_build(&automaton, game, (penney_lineup_t){pattern, 1});
    size_t states = automaton.states;
    fmpz *sums = _fmpz_vec_init((slong)states + 1), *unused = sums;
    for (size_t state = 0; state < states; state++) {
        fmpz *weights = _fmpz_vec_init((slong)states);
        fmpz_one(&weights[state]);
        for (size_t t = 1; t <= states; t++) {
            toss(&weights, unused, &automaton);
            fmpz_add(&sums[t], &sums[t], &weights[state]);
        }
        _fmpz_vec_clear(weights, (slong)states);
    }
    recurrence_from_sums(recurrence, states, sums);
    _fmpz_vec_clear(sums, (slong)states + 1);
    penney_automaton_free(&automaton);
}

static fmpz *own_recurrence(const penney_member_t *member, const penney_game_t *game) {
    fmpz *recurrence = _fmpz_vec_init((slong)member->states + 1);
    (member->pattern->places ? wide_recurrence : plain_recurrence)(recurrence, game,
                                                                   member->pattern);
    return recurrence;
}

/* Wide patterns count only if they are equal, since their recurrences take long to find. */
static bool are_alike(const penney_member_t *a, const penney_member_t *b,
                      const penney_game_t *game) {
    if (a->pattern->places || b->pattern->places || a->states != b->states)
        return penney_pattern_equal(a->pattern, b->pattern);
    penney_game_t packed = penney_packed_game(game, 3); /* no coefficient is beyond ±2 */
    fmpz *of_a = own_recurrence(a, &packed), *of_b = own_recurrence(b, &packed);
    slong terms = (slong)a->states + 1;
    bool alike = _fmpz_vec_equal(of_a, of_b, terms);
    _fmpz_vec_clear(of_a, terms);
    _fmpz_vec_clear(of_b, terms);
    penney_game_free(&packed);
    return alike;
}

bool penney_team_of_all(penney_team_t *team, const penney_game_t *game, penney_lineup_t lineup) {
    *team = (penney_team_t){.size = lineup.players};
    penney_game_t packed = penney_packed_game(game, 1);
    bool fits = lineup.players <= PENNEY_MOST_MEMBERS;
    for (size_t player = 0; fits && player < lineup.players; player++) {
        penney_member_t *member = &team->members[player];
        *member = (penney_member_t){&lineup.patterns[player], .player = player};
        penney_automaton_t automaton;
        fits = penney_automaton_try(&automaton, &packed, (penney_lineup_t){member->pattern, 1}) &&
               automaton.states <= MOST_STATES;
        member->states = automaton.states;
        penney_automaton_free(&automaton);
        while (fits && member->kind < player &&
               !are_alike(member, &team->members[member->kind], game))
            member->kind++;
    }
    penney_game_free(&packed);
    return fits;
}

/* Among the members from `first` on. */
static size_t count_of_kind(const penney_team_t *team, size_t kind, size_t first) {
    size_t count = 0;
    for (size_t i = first; i < team->size; i++)
        count += team->members[i].kind == kind;
    return count;
}

double penney_team_order(const penney_team_t *team) {
    double order = 1;
    for (size_t i = team->size; i--;) {
        size_t alike = count_of_kind(team, team->members[i].kind, i);
        order = order * (double)(team->members[i].states + alike - 1) / (double)alike;
    }
    return order;
}

/* Multiplies each power sum by that of the products of `count` of the member's roots, chosen in any
 * order and with repeats. Those are complete symmetric functions, which Newton's identities give.
 */
static void take_in_kind(fmpz *sums, size_t order, const penney_member_t *member, size_t count,
                         const penney_game_t *game) {
    fmpz *recurrence = own_recurrence(member, game);
    fmpz *own = sums_from_recurrence(order * count, recurrence, member->states);
    for (size_t t = 1; t <= order; t++) {
        fmpz *negated = _fmpz_vec_init((slong)count + 1);
        fmpz *complete = _fmpz_vec_init((slong)count + 1);
        for (size_t i = 1; i <= count; i++)
            fmpz_neg(&negated[i], &own[i * t]);
        recurrence_from_sums(complete, count, negated);
        fmpz_mul(&sums[t], &sums[t], &complete[count]);
        _fmpz_vec_clear(negated, (slong)count + 1);
        _fmpz_vec_clear(complete, (slong)count + 1);
    }
    _fmpz_vec_clear(own, (slong)(order * count) + 1);
    _fmpz_vec_clear(recurrence, (slong)member->states + 1);
}

static void find_recurrence(fmpz *recurrence, size_t order, const penney_team_t *team,
                            const penney_game_t *game) {
    fmpz *sums = _fmpz_vec_init((slong)order + 1);
    for (size_t t = 1; t <= order; t++)
        fmpz_one(&sums[t]);
    for (size_t i = 0; i < team->size; i++) {
        const penney_member_t *member = &team->members[i];
        if (count_of_kind(team, member->kind, i) == 1)
            take_in_kind(sums, order, member, count_of_kind(team, member->kind, 0), game);
    }
    recurrence_from_sums(recurrence, order, sums);
    _fmpz_vec_clear(sums, (slong)order + 1);
}

/* Multiplies the member's own row by his finishing, and every other by his going on. */
static void take_in_tosses(fmpz *rows, size_t order, const penney_team_t *team, size_t member,
                           const penney_game_t *game) {
    penney_automaton_t automaton;
    penney_automaton_build(&automaton, game, (penney_lineup_t){team->members[member].pattern, 1});
    fmpz *weights = _fmpz_vec_init((slong)automaton.states);
    fmpz_one(weights);
    for (size_t t = 0; t < order; t++) {
        fmpz_t finished = {0}, waiting = {0};
        toss(&weights, finished, &automaton);
        _fmpz_vec_sum(waiting, weights, (slong)automaton.states);
        for (size_t row = 0; row <= team->size; row++)
            fmpz_mul(&rows[row * order + t], &rows[row * order + t],
                     row == member ? finished : waiting);
        fmpz_clear(finished);
        fmpz_clear(waiting);
    }
    _fmpz_vec_clear(weights, (slong)automaton.states);
    penney_automaton_free(&automaton);
}

/* Where |x| = 1 no root is above 2^size, so no entry is above 2^(order (size + 1)). That bounds its
 * coefficients too. */
static double packed_bits(const penney_team_t *team) {
    return penney_team_order(team) * (double)(team->size + 1) + 2;
}

fmpz_poly_struct *penney_team_table(const penney_team_t *team, const penney_game_t *game) {
    size_t order = (size_t)penney_team_order(team), bits = (size_t)packed_bits(team);
    size_t terms = (team->size + 1) * order;
    penney_game_t packed = penney_packed_game(game, bits);
    fmpz *rows = _fmpz_vec_init((slong)(terms + 1 + order)), *recurrence = rows + terms;
    for (size_t i = 0; i < terms; i++)
        fmpz_one(&rows[i]);
    for (size_t member = 0; member < team->size; member++)
        take_in_tosses(rows, order, team, member, &packed);
    find_recurrence(recurrence, order, team, &packed);
    for (size_t i = terms; team->as_numerators && i--;)
        for (size_t j = 1; j <= i % order; j++)
            fmpz_addmul(&rows[i], &recurrence[j], &rows[i - j]);

    fmpz_poly_struct *table = memory_alloc(terms + order, sizeof *table);
    for (size_t i = 0; i < terms + order; i++) {
        fmpz_poly_init(&table[i]);
        fmpz_poly_bit_unpack(&table[i], &rows[i + (i >= terms)], bits);
    }
    _fmpz_vec_clear(rows, (slong)(terms + 1 + order));
    penney_game_free(&packed);
    return table;
}

double penney_team_table_cost(const penney_team_t *team) {
    double order = penney_team_order(team), bits = packed_bits(team), size = (double)team->size;
    double rows = team->as_numerators ? size + 2 : 1;
    double cost = rows * order * order / 2 * penney_product_cost(bits * order * size / 3);
    for (size_t i = 0; i < team->size; i++) {
        double states = (double)team->members[i].states;
        double toss = states * (100 + bits * bits * order / 5000);
        cost += order * toss + order * states / 2 * penney_product_cost(bits * order / 3);
        if (team->members[i].pattern->places)
            cost += states * states * states * (100 + bits * bits * states / 10000);
    }
    return cost;
}

/* A player of one state only shifts the others' coefficients, and a plain pattern's own numerators
 * and recurrence have few. */
double penney_team_table_terms(const penney_team_t *team) {
    double order = penney_team_order(team), spread = 0;
    bool plain = true;
    for (size_t i = 0; i < team->size; i++) {
        spread += team->members[i].states > 1;
        plain &= !team->members[i].pattern->places;
    }
    bool few = team->as_numerators && plain && spread <= 1;
    return (double)(team->size + 2) * order * (3 + (few ? 0 : order * spread / 2));
}
