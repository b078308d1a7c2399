#include "solvers/penney/strategy/search.h"

#include <stdlib.h>

#include "base/memory.h"

void penney_search_batch(const penney_search_t *search, penney_batch_t *batch,
                         penney_detail_t detail) {
    penney_batch_init(batch, search->candidates.game, search->lineup.players,
                      search->lineup.players - 1);
    batch->detail = detail;
}

bool penney_search_group(penney_search_t *search, penney_batch_t *batch, penney_budget_t *budget) {
    for (size_t i = 0; penney_candidates_next(&search->candidates); i++)
        if (search->groups[i] != PENNEY_PASSED_OVER &&
            !penney_batch_add(batch, search->lineup.patterns, budget, &search->groups[i]))
            return false;
    return true;
}

void penney_search_keep(penney_search_t *search, const penney_batch_t *batch, const fmpq_t least) {
    bool *kept = memory_alloc(batch->groups, sizeof *kept);
    for (size_t group = 0; group < batch->groups; group++)
        kept[group] = fmpq_cmp(penney_reply_wins(batch, group), least) >= 0;
    for (size_t i = 0; i < search->count; i++)
        if (search->groups[i] != PENNEY_PASSED_OVER && !kept[search->groups[i]])
            search->groups[i] = PENNEY_PASSED_OVER;
    free(kept);
}
