/* Endless races as an absorbing Markov chain on the matching automaton. It serves every race, and
 * is used where correlation numbers do not apply, or do not tell what is asked. */
#pragma once

#include "solvers/penney/outcome.h"
#include "solvers/penney/pattern.h"

/* Gives the mean duration at any detail. Leaves the outcome all 0 if the game might never end. */
void penney_chain_solve(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail,
                        penney_outcome_t *outcome);
double penney_chain_cost(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail);

/* For each of so many people who toss in turn, the chance that he makes the last toss. The game is
 * sure to end. Release with _fmpq_vec_clear(). */
fmpq *penney_last_toss(const penney_game_t *game, penney_lineup_t lineup, size_t people);
double penney_last_toss_cost(const penney_game_t *game, penney_lineup_t lineup, size_t people);
