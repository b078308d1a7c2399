#include "tests/solvers/penney/listing.h"

static bool ends_with(const penney_game_t *game, const uint8_t *symbols, int64_t count,
                      const penney_pattern_t *pattern) {
    if ((size_t)count < pattern->length)
        return false;
    const uint8_t *end = symbols + count - pattern->length;
    for (size_t k = 0; k < pattern->length; k++)
        if (end[k] != pattern->symbols[k] && !(game->wild && end[k] == PENNEY_GREEN))
            return false;
    return true;
}

listing_verdict_t listing_judge(const penney_game_t *game, penney_lineup_t lineup,
                                const uint8_t *symbols, int64_t count) {
    listing_verdict_t verdict = {.winner = lineup.players, .length = count};
    for (int64_t toss = 1, taken = 0; toss <= count; toss++) {
        size_t finishers = 0, finisher = 0;
        for (size_t player = 0; player < lineup.players; player++) {
            if (!ends_with(game, symbols + taken, toss - taken, &lineup.patterns[player]))
                continue;
            finishers++;
            finisher = player;
            if (game->score != PENNEY_FIRST)
                verdict.scores[player] += game->score == PENNEY_CARDS ? toss - taken : 1;
        }
        if (finishers && game->score == PENNEY_FIRST)
            return (listing_verdict_t){.winner = finishers == 1 ? finisher : lineup.players,
                                       .length = toss};
        if (finishers && game->score != PENNEY_OCCURRENCES)
            taken = toss;
    }
    if (verdict.scores[0] != verdict.scores[1])
        verdict.winner = verdict.scores[1] > verdict.scores[0];
    return verdict;
}

static void find_chance(fmpq_t chance, const penney_game_t *game, const uint8_t *symbols) {
    ulong dealt[2] = {0}, deck = game->kind == PENNEY_DECK;
    fmpz_t left;
    fmpz_init(left);
    fmpq_one(chance);
    for (int64_t toss = 0; toss < game->tosses; toss++) {
        fmpz_sub_ui(left, &game->weights[symbols[toss]], deck ? dealt[symbols[toss]]++ : 0);
        fmpz_mul(fmpq_numref(chance), fmpq_numref(chance), left);
        fmpz_sub_ui(left, game->total, deck * (ulong)toss);
        fmpz_mul(fmpq_denref(chance), fmpq_denref(chance), left);
    }
    fmpq_canonicalise(chance);
    fmpz_clear(left);
}

static bool next_sequence(uint8_t *symbols, const penney_game_t *game) {
    for (int64_t toss = 0; toss < game->tosses; toss++) {
        if (++symbols[toss] < game->symbols)
            return true;
        symbols[toss] = 0;
    }
    return false;
}

penney_outcome_t listing_solve(const penney_game_t *game, penney_lineup_t lineup, fmpq *timeline) {
    penney_outcome_t outcome = penney_outcome_new(lineup.players);
    uint8_t symbols[LISTING_MOST_TOSSES] = {0};
    fmpq_t chance;
    fmpq_init(chance);
    do {
        find_chance(chance, game, symbols);
        listing_verdict_t verdict = listing_judge(game, lineup, symbols, game->tosses);
        fmpq_addmul(outcome.mean, chance, &(fmpq){verdict.length, 1});
        for (size_t player = 0; player < 2; player++)
            fmpq_addmul(&outcome.mean_scores[player], chance, &(fmpq){verdict.scores[player], 1});
        if (verdict.winner < lineup.players) {
            fmpq *on_toss = &timeline[(int64_t)verdict.winner * game->tosses + verdict.length - 1];
            fmpq_add(on_toss, on_toss, chance);
            fmpq_add(&outcome.wins[verdict.winner], &outcome.wins[verdict.winner], chance);
        }
    } while (next_sequence(symbols, game));
    fmpq_clear(chance);
    return outcome;
}
