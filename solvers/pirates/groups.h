/* The fast solver, for rules that treat all pirates alike.
 *
 * Every living voter's price is then his fallback plus one common rise, so the poorest are the
 * cheapest. A plan that passes raises them all by that amount and gives the other voters nothing.
 * So the pirates are kept in groups by amount, in a heap with the richest on top, and one shared
 * counter raises them all. A round takes the richest groups off, splits at most one by seniority,
 * and puts back all whom it passed over as one group with nothing.
 *
 * A proposer who dies hands the next a free vote, and a plan never needs more than one vote more.
 * So whoever was too dear for him is too dear for the next, and stays off the heap.
 *
 * A round adds at most three groups, and each is taken off once. With the sets of seats.h, a game
 * takes O(n log n) time and O(n) memory at worst. */
#pragma once

#include "solvers/pirates/outcome.h"

pirates_outcome_t pirates_solve_by_groups(const pirates_game_t *game, pirates_ranks_t ranks);
