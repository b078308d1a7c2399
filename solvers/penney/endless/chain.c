#include "solvers/penney/endless/chain.h"

#include <math.h>

#include <flint/fmpq_vec.h>

#include "base/memory.h"
#include "solvers/penney/endless/visits.h"
#include "solvers/penney/limits.h"

/* The second moment is the sum of 2 w - v, since t^2 is the sum of 2 k - 1 up to t. */
static void find_variance(fmpq_t variance, const fmpq_t mean, const fmpq_t timed_visits) {
    fmpq_mul_2exp(variance, timed_visits, 1);
    fmpq_sub(variance, variance, mean);
    fmpq_submul(variance, mean, mean);
}

static void find_durations(penney_outcome_t *outcome, const fmpq *timed_wins) {
    outcome->durations = _fmpq_vec_init((slong)outcome->players);
    for (size_t player = 0; player < outcome->players; player++)
        if (!fmpq_is_zero(&outcome->wins[player]))
            fmpq_div(&outcome->durations[player], &timed_wins[player], &outcome->wins[player]);
}

void penney_chain_solve(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail,
                        penney_outcome_t *outcome) {
    penney_automaton_t automaton;
    penney_automaton_build(&automaton, game, lineup);
    if (penney_automaton_ends(&automaton)) {
        slong players = (slong)lineup.players;
        fmpq *plain = _fmpq_vec_init(2 * players + 2), *timed = plain + players + 1;
        penney_visits(&automaton, plain, detail >= PENNEY_EVERYTHING ? timed : NULL);
        for (slong player = 0; player < players; player++)
            fmpq_swap(&outcome->wins[player], &plain[player]);
        if (detail >= PENNEY_EVERYTHING)
            find_variance(outcome->variance, &plain[players], &timed[players]);
        fmpq_swap(outcome->mean, &plain[players]);
        if (detail == PENNEY_BY_WINNER)
            find_durations(outcome, timed);
        _fmpq_vec_clear(plain, 2 * players + 2);
    }
    penney_automaton_free(&automaton);
}

double penney_chain_cost(const penney_game_t *game, penney_lineup_t lineup,
                         penney_detail_t detail) {
    penney_automaton_t automaton;
    double cost = INFINITY;
    if (penney_automaton_try(&automaton, game, lineup))
        cost = automaton.cost + penney_visits_cost(&automaton, detail >= PENNEY_EVERYTHING);
    penney_automaton_free(&automaton);
    return cost;
}

/* A copy of the race for each person's turn, in which every finish is his. */
static penney_automaton_t taking_turns(const penney_automaton_t *race, size_t people) {
    penney_automaton_t turns = {
        .states = people * race->states,
        .players = people,
        .edges = memory_zeroed(people * race->edge_count, sizeof *race->edges),
    };
    fmpz_set(turns.total, race->total);
    for (size_t person = 0; person < people; person++) {
        for (size_t i = 0; i < race->edge_count; i++) {
            const penney_edge_t *edge = &race->edges[i];
            penney_edge_t *copy = &turns.edges[turns.edge_count++];
            copy->from = (uint32_t)(person * race->states + edge->from);
            copy->to = (uint32_t)((person + 1) % people * race->states + edge->to);
            copy->finisher = edge->finisher == PENNEY_NOBODY ? PENNEY_NOBODY : (uint32_t)person;
            fmpz_set(&copy->weight, &edge->weight);
        }
    }
    return turns;
}

fmpq *penney_last_toss(const penney_game_t *game, penney_lineup_t lineup, size_t people) {
    penney_automaton_t race;
    penney_automaton_build(&race, game, lineup);
    penney_automaton_t turns = taking_turns(&race, people);
    fmpq *chances = _fmpq_vec_init((slong)people + 1);
    penney_visits(&turns, chances, NULL);
    fmpq_clear(&chances[people]);
    penney_automaton_free(&turns);
    penney_automaton_free(&race);
    return chances;
}

double penney_last_toss_cost(const penney_game_t *game, penney_lineup_t lineup, size_t people) {
    enum {
        MOST_EDGE_WORDS = 8000000
    };
    penney_automaton_t race;
    double cost = INFINITY;
    if (penney_automaton_try(&race, game, lineup) && people * race.states <= LIMIT_PENNEY_STATES &&
        people * race.edge_count * (3 + (size_t)fmpz_size(race.total)) <= MOST_EDGE_WORDS) {
        penney_automaton_t turns = taking_turns(&race, people);
        cost = race.cost + penney_visits_cost(&turns, false);
        penney_automaton_free(&turns);
    }
    penney_automaton_free(&race);
    return cost;
}
