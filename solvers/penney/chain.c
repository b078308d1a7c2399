#include "solvers/penney/chain.h"

#include <flint/fmpz_mat.h>

#include "solvers/penney/automaton.h"
#include "solvers/penney/cost.h"

/* (I - Q)', times the total weight. False if no pattern can appear. */
static bool fill_system(fmpz_mat_t system, const penney_game_t *game,
                        const penney_automaton_t *automaton) {
    bool ends = false;
    for (slong state = 0; state < (slong)automaton->states; state++)
        fmpz_set(fmpz_mat_entry(system, state, state), game->total);
    for (size_t i = 0; i < automaton->edge_count; i++) {
        const penney_edge_t *edge = &automaton->edges[i];
        fmpz *entry = fmpz_mat_entry(system, edge->to, edge->from);
        if (edge->finisher == PENNEY_NOBODY)
            fmpz_sub(entry, entry, &edge->weight);
        else
            ends = true;
    }
    return ends;
}

/* `visits` over `denominator` is v over the total weight. */
static void find_wins(const penney_automaton_t *automaton, const fmpz_mat_t visits,
                      const fmpz_t denominator, penney_outcome_t *outcome) {
    for (size_t i = 0; i < automaton->edge_count; i++) {
        const penney_edge_t *edge = &automaton->edges[i];
        if (edge->finisher < automaton->players)
            fmpz_addmul(fmpq_numref(&outcome->wins[edge->finisher]), &edge->weight,
                        fmpz_mat_entry(visits, edge->from, 0));
    }
    for (size_t player = 0; player < automaton->players; player++) {
        fmpz_set(fmpq_denref(&outcome->wins[player]), denominator);
        fmpq_canonicalise(&outcome->wins[player]);
    }
}

static void find_duration(fmpz_mat_t system, const penney_game_t *game, const fmpz_mat_t visits,
                          const fmpz_t denominator, penney_outcome_t *outcome) {
    slong states = fmpz_mat_nrows(system);
    fmpz_mat_t totals, waits;
    fmpz_mat_init(totals, states, 1);
    fmpz_mat_init(waits, states, 1);
    for (slong state = 0; state < states; state++)
        fmpz_set(fmpz_mat_entry(totals, state, 0), game->total);
    fmpz_mat_transpose(system, system);
    fmpq *variance = outcome->variance;
    fmpz_mat_solve(waits, fmpq_denref(variance), system, totals);
    fmpq_set_fmpz_frac(outcome->mean, fmpz_mat_entry(waits, 0, 0), fmpq_denref(variance));

    for (slong state = 0; state < states; state++)
        fmpz_addmul(fmpq_numref(variance), fmpz_mat_entry(visits, state, 0),
                    fmpz_mat_entry(waits, state, 0));
    fmpz_mul(fmpq_numref(variance), fmpq_numref(variance), game->total);
    fmpz_mul_ui(fmpq_numref(variance), fmpq_numref(variance), 2);
    fmpz_mul(fmpq_denref(variance), fmpq_denref(variance), denominator);
    fmpq_canonicalise(variance);
    fmpq_sub(variance, variance, outcome->mean);
    fmpq_submul(variance, outcome->mean, outcome->mean);
    fmpz_mat_clear(totals);
    fmpz_mat_clear(waits);
}

void penney_chain_solve(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail,
                        penney_outcome_t *outcome) {
    penney_automaton_t automaton;
    penney_automaton_build(&automaton, game, lineup);
    slong states = (slong)automaton.states;
    fmpz_mat_t system, start, visits;
    fmpz_t denominator;
    fmpz_mat_init(system, states, states);
    fmpz_mat_init(start, states, 1);
    fmpz_mat_init(visits, states, 1);
    fmpz_init(denominator);

    if (fill_system(system, game, &automaton)) {
        fmpz_one(fmpz_mat_entry(start, 0, 0));
        fmpz_mat_solve(visits, denominator, system, start);
        find_wins(&automaton, visits, denominator, outcome);
        if (detail == PENNEY_EVERYTHING)
            find_duration(system, game, visits, denominator, outcome);
    }
    fmpz_clear(denominator);
    fmpz_mat_clear(system);
    fmpz_mat_clear(start);
    fmpz_mat_clear(visits);
    penney_automaton_free(&automaton);
}

double penney_chain_cost(const penney_game_t *game, penney_lineup_t lineup,
                         penney_detail_t detail) {
    penney_automaton_t automaton;
    double cost = INFINITY;
    if (penney_automaton_try(&automaton, game, lineup)) {
        double states = (double)automaton.states, toss_bits = penney_bits_per_toss(game);
        cost = automaton.cost + (detail == PENNEY_EVERYTHING ? 2 : 1) *
                                    penney_system_cost(states, toss_bits, states * toss_bits);
    }
    penney_automaton_free(&automaton);
    return cost;
}
