/* Many races in one game, of which those that must come out alike are solved once.
 *
 * Races with one signature (signature.h) form a group. The 2^20 replies to a pattern on a biased
 * coin fall into some thousands of groups, so a search can afford to be exact throughout.
 *
 * Add every race, which also estimates the cost. Then solve the groups, in any order. */
#pragma once

#include "solvers/penney/cost.h"
#include "solvers/penney/outcome.h"
#include "solvers/penney/strategy/signature.h"

typedef struct {
    const penney_game_t *game;
    size_t players; /* in each race */
    size_t fixed;   /* so many are the same in every race: all but the last, or neither of two */
    penney_detail_t detail; /* PENNEY_CHANCES, unless changed before the first race is added */
    size_t groups;

    bool alike; /* whether signatures hold; if not, each race is a group */
    penney_signer_t signer;
    penney_catalog_t signatures;
    double group_cost;

    fmpq *wins; /* `players` for each group, once any is solved */
    bool *solved;
    size_t room; /* for so many groups, in those two */
} penney_batch_t;

/* The patterns that vary are plain, and have one length. */
void penney_batch_init(penney_batch_t *batch, const penney_game_t *game, size_t players,
                       size_t fixed);
void penney_batch_free(penney_batch_t *batch);

/* Finds the race's group, and spends on it if it is new. False if the budget ran out. */
bool penney_batch_add(penney_batch_t *batch, const penney_pattern_t *patterns,
                      penney_budget_t *budget, uint32_t *group);

/* Solves the group, or returns false if that is done. */
bool penney_batch_solve(penney_batch_t *batch, const penney_pattern_t *patterns, uint32_t group);

/* Each player's chance in a solved group. Valid until the next is solved. */
static inline const fmpq *penney_batch_wins(const penney_batch_t *batch, size_t group) {
    return batch->wins + group * batch->players;
}
