/* Endless races as an absorbing Markov chain on the matching automaton. It serves any source with
 * independent draws, and is used for wild green, where correlation numbers do not apply.
 *
 * With Q the chances of moving between states, the expected visits v solve (I - Q)' v = start, and
 * each player's chance is what flows from them along his finishing edges. The mean duration is the
 * sum of v. With m the mean wait from each state, (I - Q) m = 1, its second moment is the sum of
 * v (2 m - 1). That is one or two integer systems with a row for each state. */
#pragma once

#include "solvers/penney/outcome.h"
#include "solvers/penney/pattern.h"

void penney_chain_solve(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail,
                        penney_outcome_t *outcome);
double penney_chain_cost(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail);
