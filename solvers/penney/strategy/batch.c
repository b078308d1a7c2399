#include "solvers/penney/strategy/batch.h"

#include <stdlib.h>

#include "base/memory.h"
#include "solvers/penney/race/race.h"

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
    penney_signer_init(&batch->signer, game);
}

void penney_batch_free(penney_batch_t *batch) {
    for (size_t i = 0; i < batch->room * batch->players; i++)
        fmpq_clear(&batch->wins[i]);
    free(batch->wins);
    free(batch->solved);
    penney_signer_free(&batch->signer);
    penney_catalog_free(&batch->signatures);
}

static size_t find_group(penney_batch_t *batch, const penney_pattern_t *patterns) {
    if (!batch->groups)
        batch->alike =
            penney_signature_decides(batch->game, (penney_lineup_t){patterns, batch->players});
    if (!batch->alike)
        return batch->groups;
    if (batch->fixed)
        penney_sign_candidate(&batch->signer, (penney_lineup_t){patterns, batch->fixed},
                              &patterns[batch->fixed]);
    else
        penney_sign_pair(&batch->signer, patterns);
    return penney_catalog_number(&batch->signatures, batch->signer.words, batch->signer.size);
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

static void make_room(penney_batch_t *batch) {
    size_t before = batch->room;
    batch->room = FLINT_MAX(batch->groups, 2 * before);
    batch->solved = memory_resize(batch->solved, batch->room, sizeof *batch->solved);
    batch->wins = memory_resize(batch->wins, batch->room * batch->players, sizeof *batch->wins);
    for (size_t group = before; group < batch->room; group++)
        batch->solved[group] = false;
    for (size_t i = before * batch->players; i < batch->room * batch->players; i++)
        fmpq_init(&batch->wins[i]);
}

bool penney_batch_solve(penney_batch_t *batch, const penney_pattern_t *patterns, uint32_t group) {
    if (group >= batch->room)
        make_room(batch);
    if (batch->solved[group])
        return false;
    penney_outcome_t outcome =
        penney_race(batch->game, (penney_lineup_t){patterns, batch->players}, batch->detail);
    for (size_t player = 0; player < batch->players; player++)
        fmpq_swap(&batch->wins[group * batch->players + player], &outcome.wins[player]);
    penney_outcome_free(&outcome);
    batch->solved[group] = true;
    return true;
}
