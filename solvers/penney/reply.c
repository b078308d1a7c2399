#include "solvers/penney/reply.h"

#include <stdlib.h>
#include <string.h>

#include <flint/flint.h>
#include <flint/longlong.h>

#include "base/memory.h"
#include "solvers/penney/batch.h"
#include "solvers/penney/candidates.h"
#include "solvers/penney/limited.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/race.h"

#define PASSED_OVER UINT32_MAX
/* The likeliest candidate is solved before the search is known to be affordable. */
#define MOST_STEPS_FOR_A_TRIAL 2e8

enum {
    MOST_LISTED = 1 + LIMIT_PENNEY_EQUALLY_GOOD
};

typedef struct {
    penney_candidates_t candidates;
    penney_pattern_t *seats; /* the opponents, then the current candidate; all borrowed */
    penney_batch_t batch;
    uint32_t *groups;    /* of each candidate */
    fmpz_t least_weight; /* of a candidate that could be best */
} search_t;

/* Some number above the limit, if there are more than that. */
static size_t count_candidates(penney_candidates_t *candidates) {
    /* Two letters alone give 2^(length - 1) candidates. */
    if (!candidates->shortcut && candidates->game->letters > 1 &&
        candidates->pattern.length > FLINT_BIT_COUNT(LIMIT_PENNEY_CANDIDATES))
        return LIMIT_PENNEY_CANDIDATES + 1;
    size_t count = 0;
    while (count <= LIMIT_PENNEY_CANDIDATES && penney_candidates_next(candidates))
        count++;
    return count;
}

static double grouping_cost(penney_lineup_t opponents) {
    size_t compared =
        penney_lineup_symbols(opponents) + (opponents.players + 1) * opponents.patterns[0].length;
    return 60 + 6 * (double)compared;
}

static void weigh_candidate(fmpz_t weight, const search_t *search) {
    const penney_pattern_t *pattern = &search->candidates.pattern;
    fmpz_one(weight);
    penney_multiply_by_weights(weight, search->batch.game, pattern->symbols, pattern->length);
}

static penney_pattern_t likeliest_candidate(search_t *search) {
    const penney_pattern_t *candidate = &search->candidates.pattern;
    penney_pattern_t likeliest = penney_pattern_new(NULL, candidate->length);
    fmpz_t weight, greatest;
    fmpz_init(weight);
    fmpz_init_set_si(greatest, -1);
    while (penney_candidates_next(&search->candidates)) {
        weigh_candidate(weight, search);
        if (fmpz_cmp(weight, greatest) > 0) {
            fmpz_swap(weight, greatest);
            memcpy(likeliest.symbols, candidate->symbols, candidate->length);
        }
    }
    penney_pattern_changed(&likeliest, 0);
    fmpz_clear(weight);
    fmpz_clear(greatest);
    return likeliest;
}

/* A pattern of weight W and length k is expected (tosses - k + 1) W / D^k times. */
static void find_least_weight(search_t *search) {
    const penney_game_t *game = search->batch.game;
    size_t length = search->candidates.pattern.length, seat = search->batch.players - 1;
    if (game->kind == PENNEY_DECK || game->wild || (size_t)game->tosses < length)
        return;
    penney_lineup_t lineup = {search->seats, seat + 1};
    search->seats[seat] = likeliest_candidate(search);
    if (penney_race_cost(game, lineup, PENNEY_CHANCES) <= MOST_STEPS_FOR_A_TRIAL) {
        penney_outcome_t trial = penney_race(game, lineup, PENNEY_CHANCES);
        fmpz *least = search->least_weight;
        fmpz_pow_ui(least, game->total, length);
        fmpz_mul(least, least, fmpq_numref(&trial.wins[seat]));
        fmpz_cdiv_q(least, least, fmpq_denref(&trial.wins[seat]));
        fmpz_cdiv_q_ui(least, least, (size_t)game->tosses - length + 1);
        penney_outcome_free(&trial);
    }
    penney_pattern_free(&search->seats[seat]);
    search->seats[seat] = search->candidates.pattern;
}

static bool too_rare(const search_t *search) {
    if (fmpz_is_zero(search->least_weight))
        return false;
    fmpz_t weight;
    fmpz_init(weight);
    weigh_candidate(weight, search);
    bool rare = fmpz_cmp(weight, search->least_weight) < 0;
    fmpz_clear(weight);
    return rare;
}

static bool add_races(search_t *search, penney_batch_t *batch, penney_budget_t *budget) {
    for (size_t i = 0; penney_candidates_next(&search->candidates); i++) {
        if (search->groups[i] == PASSED_OVER || too_rare(search))
            search->groups[i] = PASSED_OVER;
        else if (!penney_batch_add(batch, search->seats, budget, &search->groups[i]))
            return false;
    }
    return true;
}

static const fmpq *reply_wins(const penney_batch_t *batch, size_t group) {
    return &penney_batch_wins(batch, group)[batch->players - 1];
}

static size_t best_group(search_t *search, penney_batch_t *batch) {
    for (size_t i = 0; penney_candidates_next(&search->candidates); i++)
        if (search->groups[i] != PASSED_OVER)
            penney_batch_solve(batch, search->seats, search->groups[i]);
    size_t best = 0;
    for (size_t group = 1; group < batch->groups; group++)
        if (fmpq_cmp(reply_wins(batch, group), reply_wins(batch, best)) > 0)
            best = group;
    return best;
}

/* Solves one group of another batch as the first of the search's own. */
static bool solve_favourite(search_t *search, size_t favourite, penney_budget_t *budget) {
    for (size_t i = 0; penney_candidates_next(&search->candidates); i++) {
        if (search->groups[i] != favourite || search->batch.groups)
            continue;
        uint32_t group;
        if (!penney_batch_add(&search->batch, search->seats, budget, &group))
            return false;
        penney_batch_solve(&search->batch, search->seats, group);
    }
    return true;
}

static bool pass_over_low_ceilings(search_t *search, size_t count, penney_budget_t *budget) {
    penney_batch_t ceilings;
    penney_batch_init(&ceilings, search->batch.game, search->batch.players, search->batch.fixed);
    ceilings.detail = PENNEY_CEILINGS;
    bool affordable = add_races(search, &ceilings, budget) &&
                      solve_favourite(search, best_group(search, &ceilings), budget);
    for (size_t i = 0; affordable && i < count; i++)
        if (search->groups[i] != PASSED_OVER &&
            fmpq_cmp(reply_wins(&ceilings, search->groups[i]), reply_wins(&search->batch, 0)) < 0)
            search->groups[i] = PASSED_OVER;
    penney_batch_free(&ceilings);
    return affordable;
}

static penney_reply_status_t plan(search_t *search, penney_budget_t *budget) {
    size_t count = count_candidates(&search->candidates);
    if (count == 0)
        return PENNEY_REPLY_NONE_LEFT;
    if (count > LIMIT_PENNEY_CANDIDATES)
        return PENNEY_REPLY_TOO_MANY;
    if (!penney_spend(budget, (double)count * grouping_cost(search->candidates.opponents)))
        return PENNEY_REPLY_TOO_COSTLY;
    search->groups = memory_zeroed(count, sizeof *search->groups);
    find_least_weight(search);
    if (penney_ceilings_help(search->batch.game) && !pass_over_low_ceilings(search, count, budget))
        return PENNEY_REPLY_TOO_COSTLY;
    return add_races(search, &search->batch, budget) ? PENNEY_REPLY_FOUND : PENNEY_REPLY_TOO_COSTLY;
}

static int compare_patterns(const void *a, const void *b, void *length) {
    return memcmp(a, b, *(const size_t *)length);
}

/* A candidate comes before all that it stands for, so the first MOST_LISTED of the best hold every
 * pattern that is to be listed. */
static void list_best(search_t *search, size_t best, penney_replies_t *replies) {
    size_t length = replies->length = search->candidates.pattern.length;
    replies->symbols = memory_alloc(2 * (size_t)MOST_LISTED, length);
    for (size_t i = 0, found = 0;
         found < MOST_LISTED && penney_candidates_next(&search->candidates); i++) {
        if (search->groups[i] == PASSED_OVER ||
            !fmpq_equal(reply_wins(&search->batch, search->groups[i]),
                        reply_wins(&search->batch, best)))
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
    search_t search = {.seats = memory_alloc(opponents.players + 1, sizeof *search.seats)};
    penney_candidates_init(&search.candidates, game, opponents, shortcut);
    penney_batch_init(&search.batch, game, opponents.players + 1, opponents.players);
    memcpy(search.seats, opponents.patterns, opponents.players * sizeof *search.seats);
    search.seats[opponents.players] = search.candidates.pattern;

    penney_reply_status_t status = plan(&search, budget);
    if (status == PENNEY_REPLY_FOUND)
        list_best(&search, best_group(&search, &search.batch), replies);

    penney_batch_free(&search.batch);
    penney_candidates_free(&search.candidates);
    free(search.seats);
    free(search.groups);
    fmpz_clear(search.least_weight);
    return status;
}

penney_reply_status_t penney_best_replies(const penney_game_t *game, penney_lineup_t opponents,
                                          penney_budget_t *budget, penney_replies_t *replies) {
    bool shortcut = penney_shortcut_holds(game, opponents.players, opponents.patterns[0].length);
    return find_replies(game, opponents, shortcut, budget, replies);
}

penney_reply_status_t penney_search_replies(const penney_game_t *game, penney_lineup_t opponents,
                                            penney_budget_t *budget, penney_replies_t *replies) {
    return find_replies(game, opponents, false, budget, replies);
}
