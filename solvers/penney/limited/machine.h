/* A game's scoring as a machine whose paths can be counted: the matching automaton, with moves that
 * give each player at most one point.
 *
 * Under `cards` a trick is worth its length, which the automaton does not know. So the machine
 * guesses, as each trick begins, who will take it, and pays him for each card as it falls. A wrong
 * guess has no move on. Every deal thus has exactly one path that ends on the guess "nobody", and
 * the machine is only three or four copies of the automaton. */
#pragma once

#include "solvers/penney/states/automaton.h"

typedef struct {
    uint32_t from, to;
    bool red;
    bool scores[2];
    const fmpz *weight; /* borrowed from the automaton */
} penney_move_t;

typedef struct {
    size_t first, count;
} penney_states_t;

typedef struct {
    size_t states;
    penney_move_t *moves;
    size_t move_count, move_capacity;
    size_t starts[4];
    size_t start_count;
    penney_states_t ends; /* where a whole game's path may end */
    size_t first_finish;  /* in a race, the last states are one for each finisher */
    int64_t gaps[2];      /* the fewest tosses between a player's points; 0 if no lead is kept */
} penney_machine_t;

/* For `first`. A path stays in its finisher's state if `lasting`, and otherwise
 * is there only on the toss that finishes it. Player 0 scores on every toss of the race, so his
 * score is its duration. */
penney_machine_t penney_machine_race(const penney_automaton_t *automaton, const penney_game_t *game,
                                     bool lasting);

/* For the other scores. A lone player meets an opponent who never scores. */
penney_machine_t penney_machine_scored(const penney_automaton_t *automaton,
                                       const penney_game_t *game, penney_lineup_t lineup);

/* Has a path for each path of `scored` and each point that the player scores on it. The weight of
 * all its paths is therefore his mean score. */
penney_machine_t penney_machine_marked(const penney_machine_t *scored, size_t player);

void penney_machine_free(penney_machine_t *machine);
