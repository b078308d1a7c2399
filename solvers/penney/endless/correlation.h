/* Endless races without wild green, by correlation numbers (Conway; Guibas and Odlyzko).
 *
 * Set aside the patterns that cannot appear, and those that hold another before their own end. Let
 * x[i] be the chance that i is the longest pattern to appear on the last toss, and T the mean
 * duration. Follow any unfinished game with the symbols of pattern j: it ends after some k of them,
 * on a pattern whose last k symbols are j's first k. Summing over unfinished games,
 *
 *     T W(j) = sum over i of x[i] M[j][i],   M[j][i] = sum over those k of D^k W(j after k),
 *
 * where W multiplies the weights of symbols and D is their total. With the x summing to 1, that
 * settles x and T. If i ends with another pattern, x[i] is a draw; so shared finishes need no other
 * method. Marking each toss with a variable and differentiating gives the variance, from the same
 * sums with each term times k.
 *
 * For n players that is n^2 overlaps and one n by n integer system (linear.h), or two with the
 * variance. */
#pragma once

#include "solvers/penney/outcome.h"
#include "solvers/penney/pattern.h"

void penney_correlation_solve(const penney_game_t *game, penney_lineup_t lineup,
                              penney_detail_t detail, penney_outcome_t *outcome);
double penney_correlation_cost(const penney_game_t *game, penney_lineup_t lineup,
                               penney_detail_t detail);
