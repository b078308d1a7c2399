/* How often an endless game is in each state of its automaton, summed exactly.
 *
 * With Q the chances of moving between states, the expected visits v solve (I - Q)' v = start. Each
 * player's chance is what flows from them along his finishing edges, and the mean duration is their
 * sum. Solving again, (I - Q)' w = v, counts a visit just before toss t as t visits.
 *
 * The solutions are found a digit at a time, in the base of a prime (Dixon's lifting), and each
 * digit of v feeds the system for w as it comes. Only the sums are kept. The determinant is at most
 * the total weight to the power of the states, so a known number of digits settles each fraction.
 */
#pragma once

#include "solvers/penney/states/automaton.h"

/* The game is sure to end. Each list gets the flow to each player, and then the sum over all
 * states: `plain` for v, and `timed`, unless it is NULL, for w. */
void penney_visits(const penney_automaton_t *automaton, fmpq *plain, fmpq *timed);
double penney_visits_cost(const penney_automaton_t *automaton, bool timed);
