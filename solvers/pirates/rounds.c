#include "solvers/pirates/rounds.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/pirates/margin.h"
#include "solvers/pirates/price.h"

static pirates_split_t empty_split(size_t pirates) {
    return (pirates_split_t){.shares = memory_zeroed(pirates, sizeof(int64_t)),
                             .in_lot = memory_zeroed(pirates, sizeof(bool))};
}

pirates_rounds_t pirates_rounds_start(const pirates_game_t *game) {
    size_t pirates = (size_t)game->pirates;
    return (pirates_rounds_t){
        .game = game,
        .split = empty_split(pirates),
        .fallback = empty_split(pirates),
        .prices = memory_zeroed(pirates, sizeof(int64_t)),
        .scratch = memory_alloc(pirates, sizeof(int64_t)),
    };
}

void pirates_rounds_free(pirates_rounds_t *rounds) {
    pirates_split_free(&rounds->split);
    pirates_split_free(&rounds->fallback);
    free(rounds->prices);
    free(rounds->scratch);
    *rounds = (pirates_rounds_t){0};
}

static void price_voters(const pirates_rounds_t *rounds, pirates_stakes_t stakes,
                         int64_t first_voter) {
    /* Copies, which no store to a price can change. */
    const pirates_game_t game = *rounds->game;
    const pirates_split_t split = rounds->split;
    for (int64_t i = first_voter; i < game.pirates; i++)
        rounds->prices[i] = pirates_price(&game, &stakes, i + 1, split.shares[i],
                                          pirates_is_in_lot(&split, (size_t)i));
}

static void pay_voters(const int64_t *prices, int64_t *shares, size_t voters,
                       pirates_margin_t margin, pirates_favour_t favour) {
    size_t ties_left = margin.bought;
    for (size_t turn = 0; turn < voters; turn++) {
        size_t i = favour == PIRATES_FAVOUR_SENIOR ? turn : voters - 1 - turn;
        /* Without branches, which random lists would make unpredictable. */
        bool wins_tie = (prices[i] == margin.price) & (ties_left > 0);
        ties_left -= wins_tie;
        shares[i] = prices[i] * (wins_tie | (prices[i] < margin.price));
    }
}

/* `proposer` is his index. */
static void pass_plan(pirates_rounds_t *rounds, int64_t proposer, pirates_margin_t margin) {
    const pirates_game_t *game = rounds->game;
    rounds->survivors = rounds->crew;
    rounds->unique = !pirates_margin_is_tied(margin);
    if (!rounds->unique && !rounds->first_tie)
        rounds->first_tie = rounds->crew;

    pirates_split_t split = {.shares = rounds->fallback.shares, .in_lot = rounds->fallback.in_lot};
    split.shares[proposer] = (int64_t)rounds->balance;
    pay_voters(rounds->prices + proposer + 1, split.shares + proposer + 1, (size_t)rounds->crew - 1,
               margin, game->favour);
    if (!rounds->unique && game->favour == PIRATES_FAVOUR_RANDOM) {
        split.lot = (pirates_lot_t){margin.price, (int64_t)margin.bought, (int64_t)margin.tied};
        for (int64_t i = proposer + 1; i < game->pirates; i++)
            split.in_lot[i] = rounds->prices[i] == margin.price;
    }
    rounds->fallback = rounds->split;
    rounds->split = split;
}

bool pirates_rounds_next(pirates_rounds_t *rounds) {
    const pirates_game_t *game = rounds->game;
    if (rounds->crew == game->pirates)
        return false;
    int64_t voters = rounds->crew++;
    int64_t rejected = voters - rounds->survivors;
    int64_t proposer = game->pirates - rounds->crew;

    pirates_stakes_t stakes = pirates_stakes(game, 1 + rejected, rounds->split.lot);
    price_voters(rounds, stakes, proposer + 1);
    int64_t wanted = pirates_votes_needed(game, rounds->crew) - game->proposer_votes;
    pirates_margin_t margin =
        pirates_find_margin(rounds->prices + proposer + 1, (size_t)voters, (size_t)wanted,
                            rounds->last_margin, rounds->scratch);
    rounds->last_margin = margin.price;
    rounds->balance =
        game->coins - margin.cost - stakes.excess * pirates_votes_to_buy(game, wanted, rejected);
    if (rounds->balance >= 0)
        pass_plan(rounds, proposer, margin);
    else
        rounds->split.shares[proposer] = PIRATES_DEAD;
    return true;
}

pirates_split_t pirates_rounds_split(const pirates_rounds_t *rounds) {
    return pirates_split_after(rounds->split, rounds->game->pirates - rounds->crew);
}

static pirates_outcome_t outcome_of(const pirates_rounds_t *rounds, pirates_ranks_t ranks) {
    const int64_t *shares = rounds->split.shares;
    int64_t deaths = rounds->crew - rounds->survivors;
    pirates_outcome_t outcome = pirates_outcome_start(deaths, ranks, (size_t)rounds->survivors);
    outcome.proposer_coins = shares[deaths];
    outcome.unique = rounds->unique;
    outcome.first_tie = rounds->first_tie;

    pirates_split_t listed = pirates_split_after(rounds->split, ranks.from - 1);
    size_t count = pirates_ranks_count(ranks);
    memcpy(outcome.allocation, listed.shares, count * sizeof *outcome.allocation);
    outcome.lot = listed.lot;
    if (listed.lot.entrants) {
        outcome.in_lot = memory_alloc(count, sizeof *outcome.in_lot);
        memcpy(outcome.in_lot, listed.in_lot, count * sizeof *outcome.in_lot);
    }

    for (int64_t i = deaths; i < rounds->crew; i++) {
        pirates_outcome_add_payout(&outcome, shares[i], 1);
        if (i > deaths && shares[i])
            pirates_outcome_add_paid(&outcome, i + 1);
    }
    pirates_outcome_finish(&outcome);
    return outcome;
}

pirates_outcome_t pirates_rounds_finish(pirates_rounds_t *rounds, pirates_ranks_t ranks,
                                        pirates_balance_t *balances) {
    while (pirates_rounds_next(rounds))
        if (balances)
            balances[rounds->crew - 1] = rounds->balance;
    return outcome_of(rounds, ranks);
}

pirates_outcome_t pirates_solve_by_rounds(const pirates_game_t *game, pirates_ranks_t ranks,
                                          pirates_balance_t *balances) {
    pirates_rounds_t rounds = pirates_rounds_start(game);
    pirates_outcome_t outcome = pirates_rounds_finish(&rounds, ranks, balances);
    pirates_rounds_free(&rounds);
    return outcome;
}
