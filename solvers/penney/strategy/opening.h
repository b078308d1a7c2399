/* The best opening: the pattern whose best reply wins least.
 *
 * On a fair coin or die each opening meets only the replies that the shortcut leaves. Elsewhere it
 * meets every pattern, as in the table. On an endless fair coin Csirik showed that H, then T, then
 * HH is among the best from length 4 on, so long ones need no comparing at all. */
#pragma once

#include "solvers/penney/cost.h"
#include "solvers/penney/outcome.h"
#include "solvers/penney/pattern.h"

typedef struct {
    penney_pattern_t pair[2]; /* the opening, and the first of its best replies */
    penney_outcome_t outcome; /* of that pair */
    size_t *ranks;            /* of all the best, in symbol order; NULL if they were not compared */
    size_t count;
} penney_opening_t;

/* The most patterns of this length that can be compared; SIZE_MAX if the theorem spares that. */
size_t penney_most_openings(const penney_game_t *game, size_t length);

/* There are from two to that many patterns. False if the budget ran out. Free it either way. */
bool penney_best_opening(penney_opening_t *opening, const penney_game_t *game, size_t length,
                         penney_budget_t *budget);
void penney_opening_free(penney_opening_t *opening);
