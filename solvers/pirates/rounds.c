#include "solvers/pirates/rounds.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/pirates/margin.h"

pirates_rounds_t pirates_rounds_start(const pirates_game_t *game) {
    size_t pirates = (size_t)game->pirates;
    return (pirates_rounds_t){
        .game = game,
        .shares = memory_zeroed(pirates, sizeof(int64_t)),
        .fallbacks = memory_zeroed(pirates, sizeof(int64_t)),
        .prices = memory_zeroed(pirates, sizeof(int64_t)),
        .scratch = memory_alloc(pirates, sizeof(int64_t)),
    };
}

void pirates_rounds_free(pirates_rounds_t *rounds) {
    free(rounds->shares);
    free(rounds->fallbacks);
    free(rounds->prices);
    free(rounds->scratch);
    *rounds = (pirates_rounds_t){0};
}

static void price_voters(const pirates_rounds_t *rounds, int64_t first_voter) {
    const pirates_game_t game = *rounds->game; /* a copy, which no store to a price can change */
    pirates_thrill_t thrill = pirates_thrill(&game, rounds->crew - rounds->survivors);
    for (int64_t i = first_voter; i < game.pirates; i++)
        rounds->prices[i] = pirates_price(&game, i + 1, rounds->shares[i], thrill);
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

bool pirates_rounds_next(pirates_rounds_t *rounds) {
    const pirates_game_t *game = rounds->game;
    if (rounds->crew == game->pirates)
        return false;
    size_t voters = (size_t)rounds->crew++;
    int64_t proposer = game->pirates - rounds->crew;
    const int64_t *prices = rounds->prices + proposer + 1;

    price_voters(rounds, proposer + 1);
    size_t wanted = (size_t)(pirates_votes_needed(game, rounds->crew) - game->proposer_votes);
    pirates_margin_t margin =
        pirates_find_margin(prices, voters, wanted, rounds->last_margin, rounds->scratch);
    rounds->last_margin = margin.price;
    if (margin.cost > game->coins) {
        rounds->shares[proposer] = PIRATES_DEAD;
        return true;
    }

    int64_t *shares = rounds->fallbacks;
    rounds->fallbacks = rounds->shares;
    rounds->shares = shares;
    shares[proposer] = game->coins - (int64_t)margin.cost;
    pay_voters(prices, shares + proposer + 1, voters, margin, game->favour);
    rounds->survivors = rounds->crew;
    rounds->unique = margin.price == 0 || margin.bought == margin.tied;
    return true;
}

const int64_t *pirates_rounds_allocation(const pirates_rounds_t *rounds) {
    return rounds->shares + (rounds->game->pirates - rounds->crew);
}

pirates_outcome_t pirates_rounds_finish(pirates_rounds_t *rounds, pirates_ranks_t ranks) {
    while (pirates_rounds_next(rounds))
        continue;
    int64_t deaths = rounds->crew - rounds->survivors;
    pirates_outcome_t outcome = pirates_outcome_start(deaths, ranks, (size_t)rounds->survivors);
    outcome.proposer_coins = rounds->shares[deaths];
    outcome.unique = rounds->unique;
    memcpy(outcome.allocation, rounds->shares + ranks.from - 1,
           pirates_ranks_count(ranks) * sizeof *outcome.allocation);
    for (int64_t i = deaths; i < rounds->crew; i++)
        pirates_outcome_add_payout(&outcome, rounds->shares[i], 1);
    pirates_outcome_finish(&outcome);
    return outcome;
}

pirates_outcome_t pirates_solve_by_rounds(const pirates_game_t *game, pirates_ranks_t ranks) {
    pirates_rounds_t rounds = pirates_rounds_start(game);
    pirates_outcome_t outcome = pirates_rounds_finish(&rounds, ranks);
    pirates_rounds_free(&rounds);
    return outcome;
}
