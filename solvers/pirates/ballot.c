#include "solvers/pirates/ballot.h"

#include "base/memory.h"

pirates_ballot_t pirates_hold_ballot(const pirates_game_t *game, int64_t proposer,
                                     const int64_t *offers, const int64_t *fallbacks) {
    int64_t voters = game->pirates - proposer;
    int64_t deaths = 1;
    for (int64_t i = 0; i < voters; i++)
        deaths += fallbacks[i] == PIRATES_DEAD;
    pirates_thrill_t thrill = pirates_thrill(game, deaths);

    pirates_ballot_t ballot = {
        .votes = memory_alloc((size_t)voters, sizeof *ballot.votes),
        .voters = (size_t)voters,
        .yes = game->proposer_votes,
        .votes_needed = pirates_votes_needed(game, voters + 1),
    };
    for (int64_t i = 0; i < voters; i++) {
        int64_t rank = proposer + 1 + i;
        int64_t price = pirates_price(game, rank, fallbacks[i], thrill);
        ballot.votes[i] =
            (pirates_vote_t){rank, offers[i], fallbacks[i], price, offers[i] >= price};
        ballot.yes += ballot.votes[i].yes;
    }
    ballot.passes = ballot.yes >= ballot.votes_needed;
    return ballot;
}
