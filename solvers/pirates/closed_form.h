/* The default rules, without playing a round. Call the most junior pirate seat 1.
 *
 * With c coins, a crew of k <= 2c + 1 loses nobody: the proposer needs (k - 1) / 2 votes, and just
 * that many pirates would get nothing without him, those in seats k - 2, k - 4, and so on. He pays
 * them a coin each.
 *
 * In a larger crew the coins buy only c votes, and the rest must come from pirates who would die
 * too. Those first suffice when the excess over 2c has doubled, so a proposer lives only in a crew
 * of 2c + 2^j. He has more than c empty-handed pirates to choose from and takes the most junior,
 * which are the odd seats up to 2c when j is even, and the even ones when j is odd. So the
 * first tie is in the crew of 2c + 2, unless there are no coins to choose a home for.
 *
 * The cost is that of writing the ranks asked for. */
#pragma once

#include "solvers/pirates/outcome.h"

pirates_outcome_t pirates_solve_closed_form(const pirates_game_t *game, pirates_ranks_t ranks);
