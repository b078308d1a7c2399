#include "solvers/penney/batch.h"

#include <stdlib.h>

#include <flint/ulong_extras.h>

#include "base/memory.h"
#include "solvers/penney/race.h"

enum {
    /* An estimate may itself build an automaton. So after the first groups only one in so many gets
     * its own, and stands for those that follow. A prime, not to keep step with the candidates. */
    ESTIMATED_GROUPS = 61,
    /* A group's signature and chances stay in memory, some 250 bytes for two players. At this price
     * the budget runs out before they reach 250 MB. */
    STEPS_TO_KEEP_A_CHANCE = 2500,
};

void penney_batch_init(penney_batch_t *batch, const penney_game_t *game, size_t players,
                       size_t fixed) {
    *batch = (penney_batch_t){
        .game = game, .players = players, .fixed = fixed, .detail = PENNEY_CHANCES};
    ulong code = 1;
    for (size_t letter = 0; letter < game->letters; letter++) {
        /* In a deck, a run's chance depends on its colours even if they start level. */
        size_t twin = game->kind == PENNEY_DECK ? letter : penney_first_twin(game, letter);
        if (letter && twin == letter)
            code = n_nextprime(code, true);
        batch->codes[letter] = twin == letter ? code : batch->codes[twin];
    }
}

void penney_batch_free(penney_batch_t *batch) {
    for (size_t i = 0; i < batch->solved * batch->players; i++)
        fmpq_clear(&batch->wins[i]);
    free(batch->wins);
    free(batch->signature);
    penney_catalog_free(&batch->signatures);
}

/* Appends what `earlier` can do for `later`, and returns the signature's new length. */
static size_t sign_pair(penney_batch_t *batch, size_t size, const penney_pattern_t *patterns,
                        size_t earlier, size_t later) {
    const penney_pattern_t *pattern = &patterns[later];
    bool varies = later >= batch->fixed;
    size_t needed = size + 2 + (varies ? 2 * pattern->length : 0);
    if (needed > batch->signature_capacity)
        batch->signature =
            memory_grow(batch->signature, &batch->signature_capacity, needed, sizeof(uint64_t));

    penney_overlap_t overlap = penney_overlap(&patterns[earlier], pattern);
    batch->signature[size++] = 2 * overlap.length + overlap.inside;
    if (!varies)
        return size;
    /* A pattern against itself goes on to the overlap 0, past which all of it sticks out. */
    uint64_t code = 1;
    for (size_t k = overlap.length, at = pattern->length; k || earlier == later;
         k = pattern->borders[k]) {
        while (at > k)
            code *= batch->codes[pattern->symbols[--at]];
        batch->signature[size++] = code;
        if (!k)
            break;
        batch->signature[size++] = pattern->borders[k];
    }
    return size;
}

static size_t find_group(penney_batch_t *batch, const penney_pattern_t *patterns) {
    if (batch->game->wild)
        return batch->groups;
    size_t size = 0;
    for (size_t later = batch->fixed; later < batch->players; later++) {
        size = sign_pair(batch, size, patterns, later, later);
        for (size_t other = 0; other < later; other++) {
            size = sign_pair(batch, size, patterns, other, later);
            size = sign_pair(batch, size, patterns, later, other);
        }
    }
    return penney_catalog_number(&batch->signatures, batch->signature, size);
}

bool penney_batch_add(penney_batch_t *batch, const penney_pattern_t *patterns,
                      penney_budget_t *budget, uint32_t *group) {
    *group = (uint32_t)find_group(batch, patterns);
    if (*group < batch->groups)
        return true;
    batch->groups++;
    if (*group < ESTIMATED_GROUPS || *group % ESTIMATED_GROUPS == 0)
        batch->group_cost = penney_race_cost(
            batch->game, (penney_lineup_t){patterns, batch->players}, batch->detail);
    return penney_spend(budget,
                        batch->group_cost + (double)batch->players * STEPS_TO_KEEP_A_CHANCE);
}

void penney_batch_solve(penney_batch_t *batch, const penney_pattern_t *patterns, uint32_t group) {
    if (group < batch->solved)
        return;
    penney_outcome_t outcome =
        penney_race(batch->game, (penney_lineup_t){patterns, batch->players}, batch->detail);
    size_t first = batch->solved++ * batch->players;
    batch->wins =
        memory_grow(batch->wins, &batch->wins_capacity, first + batch->players, sizeof(fmpq));
    for (size_t player = 0; player < batch->players; player++) {
        fmpq_init(&batch->wins[first + player]);
        fmpq_swap(&batch->wins[first + player], &outcome.wins[player]);
    }
    penney_outcome_free(&outcome);
}
