/* The fast solver, for rules that treat all pirates alike and draw no lots.
 *
 * Every price is then the voter's fallback plus one common rise, so the poorest are the cheapest. A
 * plan that passes raises them all by that amount and gives the other voters nothing. So the
 * pirates are kept in groups by amount, in a ledger. A round asks it what the votes would cost,
 * however many are needed. If the plan passes, it takes the richest groups off, splits at most one
 * by seniority, and puts back all whom it passed over as one group with nothing.
 *
 * A proposer who dies stays out of the ledger until a plan passes, since his vote is free. One who
 * is expelled enters it at once, with nothing.
 *
 * A round adds at most two groups, and each is taken off once. With the sets of seats.h, a game
 * takes O(n log n) time and O(n) memory. */
#pragma once

#include "solvers/pirates/outcome.h"

/* `balances` is NULL, or has room for one for each crew from 1. */
pirates_outcome_t pirates_solve_by_groups(const pirates_game_t *game, pirates_ranks_t ranks,
                                          pirates_balance_t *balances);
