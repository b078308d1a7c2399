/* Whether a race's simulation can be afforded, which depends on how long its games last. */
#pragma once

#include "handlers/penney/race/answer.h"

/* A game lasts `each` tosses on average. */
bool race_afford_simulation(const race_answer_t *race, double each, penney_budget_t *budget,
                            problem_t *problem);
