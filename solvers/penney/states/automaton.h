/* The matching automaton. A state is the players' progress, as the tracker keeps it. Plain patterns
 * on one stream have no more states than symbols. Separate streams multiply the players' states,
 * and wide patterns or wild green may have exponentially many. */
#pragma once

#include "solvers/penney/states/tracker.h"

/* The tosses that do the same in one state. A deck's two colours are never joined. */
typedef struct {
    uint32_t from, to;
    uint32_t finisher; /* whose pattern appears: a player, `players` for several, or nobody */
    bool red;          /* a deck's red card */
    fmpz weight;       /* positive; 1 in a deck, where the arrangements are counted */
} penney_edge_t;

/* Starts in state 0, and returns there when somebody finishes, unless overlaps count. */
typedef struct {
    size_t states;
    size_t players;
    penney_edge_t *edges; /* in the order of `from` */
    size_t edge_count;
    fmpz_t total; /* of the weights that leave any one state */
    double cost;  /* of building it */
} penney_automaton_t;

void penney_automaton_build(penney_automaton_t *automaton, const penney_game_t *game,
                            penney_lineup_t lineup);
/* For estimates: gives up, and returns false, if it grows too large. Free it either way. */
bool penney_automaton_try(penney_automaton_t *automaton, const penney_game_t *game,
                          penney_lineup_t lineup);
void penney_automaton_free(penney_automaton_t *automaton);

/* Whether somebody can still finish from every state, so that an endless game is sure to end. */
bool penney_automaton_ends(const penney_automaton_t *automaton);
