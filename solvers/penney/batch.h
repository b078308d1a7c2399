/* Many races in one game, of which those that must come out alike are solved once.
 *
 * Without wild green, the chances under any score and length depend only on each pattern's own
 * chance, on where the patterns overlap, and on the chance of what sticks out past each overlap
 * (Guibas and Odlyzko; Goulden and Jackson). Those facts are a race's signature, and races with one
 * signature form a group. The 2^20 replies to a pattern on a biased coin fall into some thousands
 * of groups, so a search can afford to be exact throughout.
 *
 * Add every race, which also estimates the cost. Then ask for their chances in the same order. */
#pragma once

#include "solvers/penney/catalog.h"
#include "solvers/penney/cost.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/outcome.h"
#include "solvers/penney/pattern.h"

typedef struct {
    const penney_game_t *game;
    size_t players;         /* in each race */
    size_t fixed;           /* the first so many patterns are the same in every race */
    penney_detail_t detail; /* PENNEY_CHANCES, unless changed before the first race is added */
    size_t groups;

    /* 1 or a prime for each letter, the same for letters that are as likely. Their product stands
     * for the chance of a run of letters, exactly and in one word. */
    uint64_t codes[LIMIT_PENNEY_FACES];
    uint64_t *signature;
    size_t signature_capacity;
    penney_catalog_t signatures;
    double group_cost;

    fmpq *wins; /* `players` for each solved group */
    size_t solved, wins_capacity;
} penney_batch_t;

/* The patterns that vary have one length. If the letters have c different chances, c to the power
 * of that length is at most LIMIT_PENNEY_CANDIDATES, so that the codes cannot overflow. */
void penney_batch_init(penney_batch_t *batch, const penney_game_t *game, size_t players,
                       size_t fixed);
void penney_batch_free(penney_batch_t *batch);

/* Finds the race's group, and spends on it if it is new. False if the budget ran out. */
bool penney_batch_add(penney_batch_t *batch, const penney_pattern_t *patterns,
                      penney_budget_t *budget, uint32_t *group);

/* Solves the group, unless that is done. */
void penney_batch_solve(penney_batch_t *batch, const penney_pattern_t *patterns, uint32_t group);

/* Each player's chance in a solved group. Valid until the next is solved. */
static inline const fmpq *penney_batch_wins(const penney_batch_t *batch, size_t group) {
    return batch->wins + group * batch->players;
}
