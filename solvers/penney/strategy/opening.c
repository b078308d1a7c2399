#include "solvers/penney/strategy/opening.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/race/race.h"
#include "solvers/penney/strategy/candidates.h"
#include "solvers/penney/strategy/reply.h"
#include "solvers/penney/strategy/table.h"

enum {
    HEADS,
    TAILS,
};

static bool csirik_holds(const penney_game_t *game, size_t length) {
    return game->kind == PENNEY_COIN && length >= 4 && penney_shortcut_holds(game, 1, length);
}

size_t penney_most_openings(const penney_game_t *game, size_t length) {
    if (csirik_holds(game, length))
        return SIZE_MAX;
    return penney_shortcut_holds(game, 1, length) ? LIMIT_PENNEY_FAIR_OPENINGS
                                                  : LIMIT_PENNEY_OPENINGS;
}

/* Keeps the ranks whose best reply wins least so far, which is `least`. */
static void consider(penney_opening_t *opening, fmpq_t least, size_t rank, const fmpq *reply_wins) {
    int order = opening->count ? fmpq_cmp(reply_wins, least) : -1;
    if (order < 0) {
        fmpq_set(least, reply_wins);
        opening->count = 0;
    }
    if (order <= 0)
        opening->ranks[opening->count++] = rank;
}

/* LIMIT_PENNEY_FAIR_OPENINGS keeps this far within any budget, so it solves as it goes. */
static void compare_by_shortcut(penney_opening_t *opening, const penney_game_t *game, size_t count,
                                fmpq_t least) {
    penney_pattern_t *pair = opening->pair;
    penney_batch_t batch;
    penney_batch_init(&batch, game, 2, 0);
    for (size_t rank = 0; rank < count; rank++) {
        penney_pattern_unrank(&pair[0], game, rank);
        uint32_t best = UINT32_MAX, group;
        for (size_t letter = 0; letter < game->letters; letter++) {
            penney_shortcut_reply(&pair[1], letter, &pair[0]);
            if (penney_pattern_equal(&pair[0], &pair[1]))
                continue;
            penney_batch_add(&batch, pair, &(penney_budget_t){0}, &group);
            penney_batch_solve(&batch, pair, group);
            if (best == UINT32_MAX || fmpq_cmp(&penney_batch_wins(&batch, group)[1],
                                               &penney_batch_wins(&batch, best)[1]) > 0)
                best = group;
        }
        consider(opening, least, rank, &penney_batch_wins(&batch, best)[1]);
    }
    penney_batch_free(&batch);
}

static void choose_by_shortcut(penney_opening_t *opening, const penney_game_t *game, size_t count,
                               fmpq_t least) {
    penney_pattern_t *first = &opening->pair[0];
    if (opening->ranks) {
        compare_by_shortcut(opening, game, count, least);
        penney_pattern_unrank(first, game, opening->ranks[0]);
    }
    if (csirik_holds(game, first->length)) {
        memset(first->symbols, HEADS, first->length);
        memset(first->symbols + 1, TAILS, first->length - 3);
        penney_pattern_changed(first, 0);
    }
    penney_replies_t replies;
    penney_best_replies(game, (penney_lineup_t){first, 1}, &(penney_budget_t){0}, &replies);
    penney_shortcut_reply(&opening->pair[1], replies.symbols[0], first);
    free(replies.symbols);
    opening->outcome = penney_race(game, (penney_lineup_t){opening->pair, 2}, PENNEY_CHANCES);
}

static bool choose_by_table(penney_opening_t *opening, const penney_game_t *game,
                            penney_budget_t *budget, fmpq_t least) {
    penney_table_t table;
    bool affordable = penney_table_plan(&table, game, opening->pair[0].length, budget);
    if (affordable) {
        penney_table_solve(&table);
        for (size_t rank = 0; rank < table.count; rank++)
            consider(opening, least, rank, penney_table_wins(&table, table.replies[rank], rank));
        size_t ranks[] = {opening->ranks[0], table.replies[opening->ranks[0]]};
        opening->outcome = penney_outcome_new(2);
        for (size_t i = 0; i < 2; i++) {
            penney_pattern_unrank(&opening->pair[i], game, ranks[i]);
            fmpq_set(&opening->outcome.wins[i], penney_table_wins(&table, ranks[i], ranks[1 - i]));
        }
    }
    penney_table_free(&table);
    return affordable;
}

bool penney_best_opening(penney_opening_t *opening, const penney_game_t *game, size_t length,
                         penney_budget_t *budget) {
    *opening = (penney_opening_t){
        .pair = {penney_pattern_new(NULL, length), penney_pattern_new(NULL, length)}};
    size_t count = penney_pattern_count(game, length, LIMIT_PENNEY_FAIR_OPENINGS);
    if (count <= LIMIT_PENNEY_FAIR_OPENINGS)
        opening->ranks = memory_zeroed(count, sizeof *opening->ranks);
    fmpq_t least;
    fmpq_init(least);
    bool affordable = true;
    if (penney_shortcut_holds(game, 1, length))
        choose_by_shortcut(opening, game, count, least);
    else
        affordable = choose_by_table(opening, game, budget, least);
    fmpq_clear(least);
    return affordable;
}

void penney_opening_free(penney_opening_t *opening) {
    penney_pattern_free(&opening->pair[0]);
    penney_pattern_free(&opening->pair[1]);
    penney_outcome_free(&opening->outcome);
    free(opening->ranks);
}
