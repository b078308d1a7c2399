/* Conway's leading numbers, from which the odds of plain patterns on one fair stream follow. */
#pragma once

#include "solvers/penney/pattern.h"

/* How many letters come up, if nothing else does and all are equally likely; otherwise 0. */
size_t penney_leading_base(const penney_game_t *game);

bool penney_has_leading_numbers(const penney_game_t *game, penney_lineup_t lineup);

/* Whether they alone settle the race: nothing has been drawn yet, and no pattern holds another. */
bool penney_leading_numbers_decide(const penney_game_t *game, penney_lineup_t lineup);

/* The sum of base^(k - 1) over each k for which the last k symbols of `earlier` are the first k
 * of `later`. */
void penney_leading_number(fmpz_t number, const penney_game_t *game,
                           const penney_pattern_t *earlier, const penney_pattern_t *later);
double penney_leading_numbers_cost(const penney_game_t *game, penney_lineup_t lineup);
