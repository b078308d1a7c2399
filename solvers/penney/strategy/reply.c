#include "solvers/penney/strategy/reply.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/strategy/pruning.h"

enum {
    MOST_LISTED = 1 + LIMIT_PENNEY_EQUALLY_GOOD
};

/* Of one candidate, if it shared nothing with the last. Most cost a tenth of this, which keeps the
 * grouping, and so a refusal for having too many groups, within a second. */
static double grouping_cost(penney_lineup_t opponents) {
    size_t compared =
        penney_lineup_symbols(opponents) + (opponents.players + 1) * opponents.patterns[0].length;
    return 60 + 6 * (double)compared;
}

static void keep_best(penney_search_t *search, penney_batch_t *batch) {
    for (size_t i = 0; penney_candidates_next(&search->candidates); i++)
        if (search->groups[i] != PENNEY_PASSED_OVER)
            penney_batch_solve(batch, search->lineup.patterns, search->groups[i]);
    size_t best = 0;
    for (size_t group = 1; group < batch->groups; group++)
        if (fmpq_cmp(penney_reply_wins(batch, group), penney_reply_wins(batch, best)) > 0)
            best = group;
    penney_search_keep(search, batch, penney_reply_wins(batch, best));
}

static bool compare_exactly(penney_search_t *search, penney_budget_t *budget) {
    penney_batch_t batch;
    penney_search_batch(search, &batch, PENNEY_CHANCES);
    bool affordable = penney_search_group(search, &batch, budget);
    if (affordable && batch.groups > 1)
        keep_best(search, &batch);
    penney_batch_free(&batch);
    return affordable;
}

/* Passes over all but the best. */
static penney_reply_status_t narrow(penney_search_t *search, penney_budget_t *budget) {
    penney_candidates_t *candidates = &search->candidates;
    search->count = penney_candidates_count(candidates);
    if (search->count > LIMIT_PENNEY_CANDIDATES)
        return PENNEY_REPLY_TOO_MANY;
    if (!penney_spend(budget, (double)search->count * grouping_cost(candidates->opponents)))
        return PENNEY_REPLY_TOO_COSTLY;
    if (!penney_candidates_next(candidates))
        return PENNEY_REPLY_NONE_LEFT;
    penney_candidates_rewind(candidates);
    search->groups = memory_zeroed(search->count, sizeof *search->groups);
    bool settled;
    return penney_prune(search, budget, &settled) && (settled || compare_exactly(search, budget))
               ? PENNEY_REPLY_FOUND
               : PENNEY_REPLY_TOO_COSTLY;
}

static int compare_patterns(const void *a, const void *b, void *length) {
    return memcmp(a, b, *(const size_t *)length);
}

/* A candidate comes before all that it stands for, so the first MOST_LISTED of the best hold every
 * pattern that is to be listed. */
static void list_best(penney_search_t *search, penney_replies_t *replies) {
    size_t length = replies->length = search->candidates.pattern.length;
    replies->symbols = memory_alloc(2 * (size_t)MOST_LISTED, length);
    for (size_t i = 0, found = 0;
         found < MOST_LISTED && penney_candidates_next(&search->candidates); i++) {
        if (search->groups[i] == PENNEY_PASSED_OVER)
            continue;
        found++;
        replies->count += penney_candidates_expand(
            &search->candidates, replies->symbols + replies->count * length, MOST_LISTED);
        qsort_r(replies->symbols, replies->count, length, compare_patterns, &length);
        replies->count = FLINT_MIN(replies->count, MOST_LISTED);
    }
}

static penney_reply_status_t find_replies(const penney_game_t *game, penney_lineup_t opponents,
                                          bool shortcut, penney_budget_t *budget,
                                          penney_replies_t *replies) {
    *replies = (penney_replies_t){0};
    penney_pattern_t *seats = memory_alloc(opponents.players + 1, sizeof *seats);
    penney_search_t search = {.lineup = {seats, opponents.players + 1}};
    penney_candidates_init(&search.candidates, game, opponents, shortcut);
    memcpy(seats, opponents.patterns, opponents.players * sizeof *seats);
    seats[opponents.players] = search.candidates.pattern;

    penney_reply_status_t status = narrow(&search, budget);
    if (status == PENNEY_REPLY_FOUND)
        list_best(&search, replies);

    penney_candidates_free(&search.candidates);
    free(seats);
    free(search.groups);
    return status;
}

penney_reply_status_t penney_best_replies(const penney_game_t *game, penney_lineup_t opponents,
                                          penney_budget_t *budget, penney_replies_t *replies) {
    bool shortcut = penney_lineup_is_plain(opponents) &&
                    penney_shortcut_holds(game, opponents.players, opponents.patterns[0].length);
    return find_replies(game, opponents, shortcut, budget, replies);
}

penney_reply_status_t penney_search_replies(const penney_game_t *game, penney_lineup_t opponents,
                                            penney_budget_t *budget, penney_replies_t *replies) {
    return find_replies(game, opponents, false, budget, replies);
}
