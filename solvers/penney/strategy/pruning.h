/* Passing over replies that cannot be best, in a limited game.
 *
 * A pattern wins no more often than it is expected to appear. So the likeliest candidate is solved
 * first, and those too rare to match it are passed over. On a loaded die that is nearly all.
 *
 * In a long scored game the exact counts run to thousands of bits. There each candidate first gets
 * a floor and a ceiling on its chance, from short counts. The contenders are those whose ceilings
 * reach the highest floor, and there is usually just one.
 *
 * But where chances differ by less than short counts can tell, as when many replies are all but
 * sure to win, there are too many. To learn that early, the promising replies are bounded first. If
 * the contenders then grow past what could be counted in full, the search is given up. */
#pragma once

#include "solvers/penney/strategy/search.h"

/* False if the budget ran out, or would. `settled` tells that all who are left are equally good. */
bool penney_prune(penney_search_t *search, penney_budget_t *budget, bool *settled);
