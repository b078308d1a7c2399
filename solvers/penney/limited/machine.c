#include "solvers/penney/limited/machine.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    BOTH = 2 /* as a finisher, among two players */
};

static const fmpz one_card = 1;

static void add_move(penney_machine_t *machine, penney_move_t move, size_t from, size_t to) {
    machine->moves =
        memory_grow(machine->moves, &machine->move_capacity, machine->move_count + 1, sizeof move);
    move.from = (uint32_t)from;
    move.to = (uint32_t)to;
    machine->moves[machine->move_count++] = move;
}

static penney_move_t move_along(const penney_edge_t *edge, uint32_t scorer) {
    return (penney_move_t){
        .red = edge->red,
        .scores = {scorer == 0 || scorer == BOTH, scorer == 1 || scorer == BOTH},
        .weight = &edge->weight,
    };
}

penney_machine_t penney_machine_race(const penney_automaton_t *automaton, const penney_game_t *game,
                                     bool lasting) {
    penney_machine_t machine = {
        .states = automaton->states + automaton->players + 1,
        .start_count = 1,
        .ends = {0, automaton->states + automaton->players + 1},
        .first_finish = automaton->states,
    };
    for (size_t i = 0; i < automaton->edge_count; i++) {
        const penney_edge_t *edge = &automaton->edges[i];
        add_move(&machine, move_along(edge, 0), edge->from,
                 edge->finisher == PENNEY_NOBODY ? edge->to
                                                 : machine.first_finish + edge->finisher);
    }
    for (size_t end = machine.first_finish; lasting && end < machine.states; end++) {
        bool deck = game->kind == PENNEY_DECK;
        add_move(&machine, (penney_move_t){.weight = deck ? &one_card : game->total}, end, end);
        if (deck)
            add_move(&machine, (penney_move_t){.weight = &one_card, .red = true}, end, end);
    }
    return machine;
}

static bool ever_finishes(const penney_automaton_t *automaton, uint32_t finisher) {
    for (size_t i = 0; i < automaton->edge_count; i++)
        if (automaton->edges[i].finisher == finisher)
            return true;
    return false;
}

static void add_guesses(penney_machine_t *machine, const penney_automaton_t *automaton) {
    uint32_t guesses[4] = {PENNEY_NOBODY};
    for (uint32_t finisher = 0; finisher <= BOTH; finisher++) {
        if (ever_finishes(automaton, finisher)) {
            guesses[machine->start_count] = finisher;
            machine->starts[machine->start_count++] = machine->states;
            machine->states += automaton->states;
        }
    }
    for (size_t guess = 0; guess < machine->start_count; guess++) {
        size_t copy = machine->starts[guess];
        for (size_t i = 0; i < automaton->edge_count; i++) {
            const penney_edge_t *edge = &automaton->edges[i];
            penney_move_t move = move_along(edge, guesses[guess]);
            if (edge->finisher == PENNEY_NOBODY)
                add_move(machine, move, copy + edge->from, copy + edge->to);
            else if (edge->finisher == guesses[guess])
                for (size_t next = 0; next < machine->start_count; next++)
                    add_move(machine, move, copy + edge->from, machine->starts[next]);
        }
    }
}

static int64_t gap_between_points(const penney_game_t *game, penney_lineup_t lineup,
                                  size_t player) {
    if (player == lineup.players)
        return game->tosses;
    const penney_pattern_t *pattern = &lineup.patterns[player];
    if (game->score == PENNEY_OCCURRENCES && !game->wild && !pattern->places)
        return (int64_t)(pattern->length - pattern->borders[pattern->length]);
    if (game->score != PENNEY_TRICKS)
        return 1;
    size_t shortest = SIZE_MAX;
    for (size_t first = 0, length; first < penney_pattern_size(pattern); first += length) {
        length = penney_alternative_length(pattern, first);
        shortest = FLINT_MIN(shortest, length);
    }
    return (int64_t)shortest;
}

penney_machine_t penney_machine_scored(const penney_automaton_t *automaton,
                                       const penney_game_t *game, penney_lineup_t lineup) {
    penney_machine_t machine = {
        .states = automaton->states,
        .start_count = 1,
        .ends = {0, automaton->states},
        .gaps = {gap_between_points(game, lineup, 0), gap_between_points(game, lineup, 1)},
    };
    if (game->score == PENNEY_CARDS) {
        add_guesses(&machine, automaton);
        return machine;
    }
    for (size_t i = 0; i < automaton->edge_count; i++) {
        const penney_edge_t *edge = &automaton->edges[i];
        add_move(&machine, move_along(edge, edge->finisher), edge->from, edge->to);
    }
    return machine;
}

/* Two copies: before the marked point, and after it. */
penney_machine_t penney_machine_marked(const penney_machine_t *scored, size_t player) {
    size_t after = scored->states;
    penney_machine_t machine = {
        .states = 2 * after,
        .start_count = scored->start_count,
        .ends = {after + scored->ends.first, scored->ends.count},
    };
    for (size_t i = 0; i < scored->start_count; i++)
        machine.starts[i] = scored->starts[i];
    for (size_t i = 0; i < scored->move_count; i++) {
        const penney_move_t *move = &scored->moves[i];
        add_move(&machine, *move, move->from, move->to);
        add_move(&machine, *move, after + move->from, after + move->to);
        if (move->scores[player])
            add_move(&machine, *move, move->from, after + move->to);
    }
    return machine;
}

void penney_machine_free(penney_machine_t *machine) {
    free(machine->moves);
}
