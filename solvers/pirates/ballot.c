#include "solvers/pirates/ballot.h"

#include "base/memory.h"
#include "solvers/pirates/price.h"

static int64_t value_of_lot(const pirates_game_t *game, int64_t rank, pirates_lot_t lot) {
    pirates_rounded_t value = pirates_stakes(game, 0, lot).thrill_and_lot;
    return pirates_round_for(pirates_trait_of(game->greed, rank), value);
}

pirates_ballot_t pirates_hold_ballot(const pirates_game_t *game, int64_t proposer,
                                     const int64_t *offers, pirates_split_t fallback) {
    int64_t voters = game->pirates - proposer;
    int64_t deaths = 1;
    for (int64_t i = 0; i < voters; i++)
        deaths += fallback.shares[i] == PIRATES_DEAD;
    pirates_stakes_t stakes = pirates_stakes(game, deaths, fallback.lot);

    pirates_ballot_t ballot = {
        .votes = memory_alloc((size_t)voters, sizeof *ballot.votes),
        .voters = (size_t)voters,
        .yes = game->proposer_votes,
        .votes_needed = pirates_votes_needed(game, voters + 1),
        .lot = fallback.lot,
    };
    for (size_t i = 0; i < ballot.voters; i++) {
        pirates_vote_t vote = {
            .rank = proposer + 1 + (int64_t)i,
            .offer = offers[i],
            .fallback = fallback.shares[i],
            .in_lot = pirates_is_in_lot(&fallback, i),
            .expelled =
                fallback.shares[i] == PIRATES_DEAD && game->rejected == PIRATES_REJECTED_EXPELLED,
        };
        int64_t price = pirates_price(game, &stakes, vote.rank, vote.fallback, vote.in_lot);
        vote.price = price < PIRATES_HIGHEST_PRICE ? price : PIRATES_HIGHEST_PRICE;
        vote.yes = vote.offer >= price;
        if (vote.in_lot)
            vote.fallback = value_of_lot(game, vote.rank, fallback.lot);
        if (vote.expelled)
            vote.fallback = 0;
        ballot.votes[i] = vote;
        ballot.yes += vote.yes;
    }
    ballot.passes = ballot.yes >= ballot.votes_needed;
    return ballot;
}
