/* What an endless race adds when it is asked: quantiles, turns, the working,
 * and formulas. */
#pragma once

#include "handlers/penney/race/answer.h"

/* Spends on all but the quantiles, whose cost shows only as they are found. */
bool race_afford_extras(race_answer_t *race, penney_budget_t *budget, problem_t *problem);

/* Once the race is solved, and is sure to end. */
bool race_find_quantiles(race_answer_t *race, penney_budget_t *budget, problem_t *problem);
bool race_solve_extras(race_answer_t *race, problem_t *problem);

void race_free_extras(race_answer_t *race);
