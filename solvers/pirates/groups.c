#include "solvers/pirates/groups.h"

#include <stdlib.h>

#include "solvers/pirates/ledger.h"
#include "solvers/pirates/price.h"

/* The last plan that passed, as the next proposer sees it. */
typedef struct {
    const pirates_game_t *game;
    pirates_ledger_t ledger;
    uint32_t entered; /* the ledger holds seats 1 to this */
    uint32_t survivors;
    int64_t proposer_coins;
    bool unique;
    int64_t first_tie;
} crew_t;

/* Enters the seats up to `last` in the ledger, with that amount. */
static void enter(crew_t *crew, uint32_t last, int64_t coins) {
    pirates_seats_t seats = pirates_seats_range(&crew->ledger.seating, crew->entered + 1, last);
    pirates_ledger_add(&crew->ledger, coins, seats);
    crew->entered = last;
}

static void pass_plan(crew_t *crew, uint32_t proposer, uint32_t bought, int64_t rise,
                      int64_t kept) {
    bool juniors = crew->game->favour == PIRATES_FAVOUR_JUNIOR;
    pirates_ledger_add(&crew->ledger, 0, pirates_ledger_keep(&crew->ledger, bought, rise, juniors));
    enter(crew, proposer - 1, 0);
    enter(crew, proposer, kept);
    crew->survivors = proposer;
    crew->proposer_coins = kept;
}

/* `proposer` is his seat, and so the size of his crew. */
static pirates_balance_t play_round(crew_t *crew, uint32_t proposer) {
    const pirates_game_t *game = crew->game;
    int64_t rejected = proposer - 1 - crew->survivors;
    int64_t wanted = pirates_votes_needed(game, proposer) - game->proposer_votes;
    uint32_t bought = (uint32_t)pirates_votes_to_buy(game, wanted, rejected);
    pirates_stakes_t stakes = pirates_stakes(game, 1 + rejected, (pirates_lot_t){0});
    int64_t rise = pirates_price(game, &stakes, 1, 0, false);

    pirates_margin_t margin = pirates_ledger_margin(&crew->ledger, bought);
    margin.price += rise;
    pirates_balance_t balance = game->coins - margin.cost - (rise + stakes.excess) * bought;
    if (balance >= 0) {
        crew->unique = !pirates_margin_is_tied(margin);
        if (!crew->unique && !crew->first_tie)
            crew->first_tie = proposer;
        pass_plan(crew, proposer, bought, rise, (int64_t)balance);
    } else if (game->rejected == PIRATES_REJECTED_EXPELLED) {
        enter(crew, proposer, 0);
    }
    return balance;
}

/* For a group that holds some coins. */
static void pay_group(const crew_t *crew, pirates_group_t group, pirates_outcome_t *outcome) {
    const pirates_seating_t *seating = &crew->ledger.seating;
    int64_t flip = crew->game->pirates + 1; /* a seat and its rank add up to this */
    pirates_seats_pay(seating, group.seats, (uint32_t)(flip - outcome->ranks.to),
                      (uint32_t)(flip - outcome->ranks.from), group.coins, outcome->allocation);
    uint32_t count = pirates_seats_count(seating, group.seats);
    pirates_outcome_add_payout(outcome, group.coins, count);

    uint32_t voters = count - (group.coins == crew->proposer_coins); /* he has the last seat */
    if (voters) {
        pirates_outcome_add_paid(outcome, flip - pirates_seats_at(seating, group.seats, 0));
        pirates_outcome_add_paid(outcome,
                                 flip - pirates_seats_at(seating, group.seats, voters - 1));
    }
}

static pirates_outcome_t outcome_of(const crew_t *crew, pirates_ranks_t ranks) {
    size_t count;
    pirates_group_t *groups = pirates_ledger_groups(&crew->ledger, &count);
    pirates_outcome_t outcome =
        pirates_outcome_start(crew->game->pirates - crew->survivors, ranks, count + 1);
    outcome.proposer_coins = crew->proposer_coins;
    outcome.unique = crew->unique;
    outcome.first_tie = crew->first_tie;
    int64_t unpaid = crew->survivors; /* their group would count the expelled too */
    for (size_t i = 0; i < count; i++) {
        if (groups[i].coins) {
            pay_group(crew, groups[i], &outcome);
            unpaid -= pirates_seats_count(&crew->ledger.seating, groups[i].seats);
        }
    }
    pirates_outcome_add_payout(&outcome, 0, unpaid);
    pirates_outcome_finish(&outcome);
    free(groups);
    return outcome;
}

pirates_outcome_t pirates_solve_by_groups(const pirates_game_t *game, pirates_ranks_t ranks,
                                          pirates_balance_t *balances) {
    uint32_t pirates = (uint32_t)game->pirates;
    crew_t crew = {.game = game, .ledger = pirates_ledger_start(pirates)};
    for (uint32_t proposer = 1; proposer <= pirates; proposer++) {
        pirates_balance_t balance = play_round(&crew, proposer);
        if (balances)
            balances[proposer - 1] = balance;
    }
    pirates_outcome_t outcome = outcome_of(&crew, ranks);
    pirates_ledger_free(&crew.ledger);
    return outcome;
}
