/* The matching automaton. A state is how far each pattern has got: the set of its starts that the
 * latest symbols match, as bits. Without wild green there are no more states than symbols in the
 * patterns. With it there may be exponentially many. */
#pragma once

#include "solvers/penney/pattern.h"

#define PENNEY_NOBODY UINT32_MAX

/* All the symbols that do the same in one state. A deck's two colours are never joined. */
typedef struct {
    uint32_t from, to;
    uint32_t finisher; /* whose pattern appears: a player, `players` for several, or nobody */
    bool red;          /* a deck's red card */
    fmpz weight;       /* positive; 1 in a deck, where the arrangements are counted */
} penney_edge_t;

/* Starts in state 0, and returns there when a pattern appears, unless overlaps count. */
typedef struct {
    size_t states;
    size_t players;
    penney_edge_t *edges;
    size_t edge_count;
    double cost; /* of building it */
} penney_automaton_t;

void penney_automaton_build(penney_automaton_t *automaton, const penney_game_t *game,
                            penney_lineup_t lineup);
/* For estimates: gives up, and returns false, if it grows too large. Free it either way. */
bool penney_automaton_try(penney_automaton_t *automaton, const penney_game_t *game,
                          penney_lineup_t lineup);
void penney_automaton_free(penney_automaton_t *automaton);
