#include "solvers/pirates/closed_form.h"

/* The plan that passes: a coin each to seats top_seat, top_seat - 2, and so on down. */
typedef struct {
    int64_t crew;
    int64_t top_seat;
    bool unique;
} plan_t;

static plan_t passing_plan(int64_t pirates, int64_t coins) {
    int64_t excess = pirates - 2 * coins;
    if (excess <= 1)
        return (plan_t){.crew = pirates, .top_seat = pirates - 2, .unique = true};
    int doublings = 63 - __builtin_clzll((uint64_t)excess);
    return (plan_t){
        .crew = 2 * coins + (INT64_C(1) << doublings),
        .top_seat = 2 * coins - (doublings % 2 == 0),
        .unique = coins == 0,
    };
}

pirates_outcome_t pirates_solve_closed_form(const pirates_game_t *game, pirates_ranks_t ranks) {
    plan_t plan = passing_plan(game->pirates, game->coins);
    int64_t paid = (plan.top_seat + 1) / 2;
    pirates_outcome_t outcome = pirates_outcome_start(game->pirates - plan.crew, ranks, 3);
    outcome.proposer_coins = game->coins - paid;
    outcome.unique = plan.unique;
    outcome.first_tie = plan.unique ? 0 : 2 * game->coins + 2;
    if (paid) {
        int64_t first = game->pirates + 1 - plan.top_seat;
        outcome.paid = (pirates_ranks_t){first, first + 2 * (paid - 1)};
    }

    for (int64_t rank = ranks.from; rank <= ranks.to; rank++) {
        int64_t seat = game->pirates + 1 - rank;
        if (seat == plan.crew)
            outcome.allocation[rank - ranks.from] = outcome.proposer_coins;
        else if (seat <= plan.top_seat)
            outcome.allocation[rank - ranks.from] = (plan.top_seat - seat) % 2 == 0;
    }

    pirates_outcome_add_payout(&outcome, outcome.proposer_coins, 1);
    pirates_outcome_add_payout(&outcome, 1, paid);
    pirates_outcome_add_payout(&outcome, 0, plan.crew - 1 - paid);
    pirates_outcome_finish(&outcome);
    return outcome;
}
