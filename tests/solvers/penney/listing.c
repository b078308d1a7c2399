#include "tests/solvers/penney/listing.h"

#include <stdlib.h>

#include "base/memory.h"

bool listing_ends_with(const penney_game_t *game, const uint8_t *symbols, size_t count,
                       const penney_pattern_t *pattern) {
    for (size_t first = 0, length; first < penney_pattern_size(pattern); first += length) {
        length = penney_alternative_length(pattern, first);
        bool fits = length <= count;
        for (size_t k = 0; fits && k < length; k++)
            fits = penney_pattern_takes(pattern, game, first + k, symbols[count - length + k]);
        if (fits)
            return true;
    }
    return false;
}

/* Each stream has `count` symbols, the start's among them. */
static listing_verdict_t judge(const penney_game_t *game, penney_lineup_t lineup,
                               const uint8_t *symbols, size_t count) {
    listing_verdict_t verdict = {.winner = lineup.players};
    for (size_t drawn = 1, taken = 0; drawn <= count; drawn++) {
        size_t finishers = 0, finisher = 0;
        verdict.length = (int64_t)drawn - (int64_t)game->start_length;
        for (size_t player = 0; player < lineup.players; player++) {
            const uint8_t *stream = symbols + (game->separate ? player * count : 0);
            if (!listing_ends_with(game, stream + taken, drawn - taken, &lineup.patterns[player]))
                continue;
            finishers++;
            finisher = player;
            if (game->score != PENNEY_FIRST)
                verdict.scores[player] +=
                    game->score == PENNEY_CARDS ? (int64_t)(drawn - taken) : 1;
        }
        if (game->score == PENNEY_FIRST &&
            (finishers == 1 || (finishers && game->ties == PENNEY_TIES_DRAW))) {
            verdict.over = true;
            verdict.winner = finishers == 1 ? finisher : lineup.players;
            return verdict;
        }
        if (finishers && game->score != PENNEY_OCCURRENCES && game->ties != PENNEY_TIES_PLAY_ON)
            taken = drawn;
    }
    if (verdict.scores[0] != verdict.scores[1])
        verdict.winner = verdict.scores[1] > verdict.scores[0];
    return verdict;
}

listing_verdict_t listing_judge(const penney_game_t *game, penney_lineup_t lineup,
                                const uint8_t *symbols, int64_t count) {
    if (!game->start_length)
        return judge(game, lineup, symbols, (size_t)count);
    size_t whole = game->start_length + (size_t)count;
    uint8_t *all = memory_alloc(whole, 1);
    for (size_t k = 0; k < whole; k++)
        all[k] = k < game->start_length ? game->start[k] : symbols[k - game->start_length];
    listing_verdict_t verdict = judge(game, lineup, all, whole);
    free(all);
    return verdict;
}

static void find_chance(fmpq_t chance, const penney_game_t *game, const uint8_t *symbols,
                        size_t count) {
    ulong dealt[2] = {0}, deck = game->kind == PENNEY_DECK;
    for (size_t k = 0; deck && k < game->start_length; k++)
        dealt[game->start[k]]++;
    fmpz_t left;
    fmpz_init(left);
    fmpq_one(chance);
    for (size_t k = 0; k < count; k++) {
        fmpz_sub_ui(left, game->total, dealt[0] + dealt[1]);
        fmpz_mul(fmpq_denref(chance), fmpq_denref(chance), left);
        fmpz_sub_ui(left, &game->weights[symbols[k]], deck ? dealt[symbols[k]]++ : 0);
        fmpz_mul(fmpq_numref(chance), fmpq_numref(chance), left);
    }
    fmpq_canonicalise(chance);
    fmpz_clear(left);
}

bool listing_next(uint8_t *symbols, size_t count, const penney_game_t *game) {
    for (size_t k = 0; k < count; k++) {
        if (++symbols[k] < game->symbols)
            return true;
        symbols[k] = 0;
    }
    return false;
}

penney_outcome_t listing_solve(const penney_game_t *game, penney_lineup_t lineup, fmpq *timeline) {
    penney_outcome_t outcome = penney_outcome_new(lineup.players);
    uint8_t symbols[LISTING_MOST_TOSSES] = {0};
    size_t count = (size_t)game->tosses * penney_streams(game, lineup.players);
    fmpq_t chance;
    fmpq_init(chance);
    do {
        find_chance(chance, game, symbols, count);
        listing_verdict_t verdict = listing_judge(game, lineup, symbols, game->tosses);
        fmpq_addmul(outcome.mean, chance, &(fmpq){verdict.length, 1});
        for (size_t player = 0; player < 2; player++)
            fmpq_addmul(&outcome.mean_scores[player], chance, &(fmpq){verdict.scores[player], 1});
        if (verdict.winner < lineup.players) {
            fmpq *on_toss = &timeline[(int64_t)verdict.winner * game->tosses + verdict.length - 1];
            fmpq_add(on_toss, on_toss, chance);
            fmpq_add(&outcome.wins[verdict.winner], &outcome.wins[verdict.winner], chance);
        }
    } while (listing_next(symbols, count, game));
    fmpq_clear(chance);
    return outcome;
}
