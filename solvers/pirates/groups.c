#include "solvers/pirates/groups.h"

#include <stdlib.h>

#include "base/memory.h"
#include "solvers/pirates/seats.h"

/* Pirates who hold the same amount. Several groups may hold it until they reach the top. */
typedef struct {
    uint64_t base; /* the amount less the crew's `raised`, modulo 2^64 */
    pirates_seats_t seats;
} group_t;

/* The survivors of the last plan that passed, as the next proposer sees them. */
typedef struct {
    const pirates_game_t *game;
    pirates_seating_t seating;
    uint32_t survivors;
    int64_t proposer_coins;
    bool unique;

    group_t *heap; /* richest first; room for a group per pirate, and none is empty */
    size_t groups;
    uint64_t raised; /* all the rises so far; it may wrap around, but no amount does */

    group_t *dearest; /* passed over since that plan, and so off the heap; richest first */
    size_t dearest_count;
    uint32_t margin_left;     /* of the last of those groups, how many are not passed over yet */
    uint32_t candidates;      /* all the survivors who are not */
    int64_t candidates_coins; /* the sum of their fallbacks */
} crew_t;

static int64_t coins_of(const crew_t *crew, group_t group) {
    return (int64_t)(group.base + crew->raised);
}

static void push_group(crew_t *crew, int64_t coins, pirates_seats_t seats) {
    if (!seats)
        return;
    size_t at = crew->groups++;
    for (; at > 0 && coins_of(crew, crew->heap[(at - 1) / 2]) < coins; at = (at - 1) / 2)
        crew->heap[at] = crew->heap[(at - 1) / 2];
    crew->heap[at] = (group_t){(uint64_t)coins - crew->raised, seats};
}

static group_t pop_group(crew_t *crew) {
    group_t *heap = crew->heap;
    group_t richest = heap[0], last = heap[--crew->groups];
    size_t at = 0;
    for (size_t child = 1; child < crew->groups; at = child, child = 2 * at + 1) {
        /* heap[groups] still holds `last`, so it can stand in for a missing sibling. */
        child += coins_of(crew, heap[child + 1]) > coins_of(crew, heap[child]);
        if (coins_of(crew, heap[child]) <= coins_of(crew, last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return richest;
}

/* Everyone who holds the largest amount. */
static group_t pop_richest(crew_t *crew) {
    group_t richest = pop_group(crew);
    while (crew->groups && crew->heap[0].base == richest.base)
        richest.seats = pirates_seats_merge(&crew->seating, richest.seats, pop_group(crew).seats);
    return richest;
}

/* Passes over the richest until `wanted` candidates remain. It splits no group, since the plan may
 * yet fail. */
static void keep_cheapest(crew_t *crew, uint32_t wanted) {
    while (crew->candidates > wanted) {
        if (crew->margin_left == 0) {
            group_t richest = pop_richest(crew);
            crew->dearest[crew->dearest_count++] = richest;
            crew->margin_left = pirates_seats_count(&crew->seating, richest.seats);
        }
        uint32_t excess = crew->candidates - wanted;
        uint32_t count = excess < crew->margin_left ? excess : crew->margin_left;
        crew->margin_left -= count;
        crew->candidates -= count;
        crew->candidates_coins -= count * coins_of(crew, crew->dearest[crew->dearest_count - 1]);
    }
}

/* Moves the favoured of the margin back to the heap, to be raised with the rest. */
static void break_tie(crew_t *crew, group_t *margin) {
    bool buys_juniors = crew->game->favour == PIRATES_FAVOUR_JUNIOR;
    uint32_t passed_over = pirates_seats_count(&crew->seating, margin->seats) - crew->margin_left;
    pirates_halves_t halves = pirates_seats_split(&crew->seating, margin->seats,
                                                  buys_juniors ? crew->margin_left : passed_over);
    push_group(crew, coins_of(crew, *margin), buys_juniors ? halves.junior : halves.senior);
    margin->seats = buys_juniors ? halves.senior : halves.junior;
    crew->margin_left = 0;
}

static void pass_plan(crew_t *crew, uint32_t proposer, int64_t rise, int64_t cost) {
    pirates_seating_t *seating = &crew->seating;
    crew->unique = true;
    if (crew->margin_left) {
        group_t *margin = &crew->dearest[crew->dearest_count - 1];
        crew->unique = coins_of(crew, *margin) + rise == 0; /* a choice of whom to pay nothing */
        break_tie(crew, margin);
    }
    crew->raised += (uint64_t)rise;

    pirates_seats_t unpaid = pirates_seats_range(seating, crew->survivors + 1, proposer - 1);
    for (size_t i = 0; i < crew->dearest_count; i++)
        unpaid = pirates_seats_merge(seating, unpaid, crew->dearest[i].seats);
    crew->dearest_count = 0;
    push_group(crew, 0, unpaid);

    crew->proposer_coins = crew->game->coins - cost;
    push_group(crew, crew->proposer_coins, pirates_seats_range(seating, proposer, proposer));
    crew->survivors = crew->candidates = proposer;
    crew->candidates_coins = crew->game->coins;
}

/* `proposer` is his seat, and so the size of his crew. */
static void play_round(crew_t *crew, uint32_t proposer) {
    const pirates_game_t *game = crew->game;
    int64_t doomed = proposer - 1 - crew->survivors;
    int64_t wanted = pirates_votes_needed(game, proposer) - game->proposer_votes - doomed;
    keep_cheapest(crew, wanted > 0 ? (uint32_t)wanted : 0);

    int64_t rise = pirates_price(game, 1, 0, pirates_thrill(game, 1 + doomed));
    __int128_t cost = crew->candidates_coins + (__int128_t)rise * crew->candidates;
    if (cost <= game->coins)
        pass_plan(crew, proposer, rise, (int64_t)cost);
}

static pirates_outcome_t outcome_of(const crew_t *crew, pirates_ranks_t ranks) {
    int64_t pirates = crew->game->pirates;
    pirates_outcome_t outcome =
        pirates_outcome_start(pirates - crew->survivors, ranks, crew->groups);
    outcome.proposer_coins = crew->proposer_coins;
    outcome.unique = crew->unique;
    for (const group_t *group = crew->heap; group < crew->heap + crew->groups; group++) {
        int64_t coins = coins_of(crew, *group);
        pirates_seats_pay(&crew->seating, group->seats, (uint32_t)(pirates + 1 - ranks.to),
                          (uint32_t)(pirates + 1 - ranks.from), coins, outcome.allocation);
        pirates_outcome_add_payout(&outcome, coins,
                                   pirates_seats_count(&crew->seating, group->seats));
    }
    pirates_outcome_finish(&outcome);
    return outcome;
}

pirates_outcome_t pirates_solve_by_groups(const pirates_game_t *game, pirates_ranks_t ranks) {
    uint32_t pirates = (uint32_t)game->pirates;
    crew_t crew = {
        .game = game,
        .seating = pirates_seating_start(pirates),
        .heap = memory_alloc(pirates, sizeof *crew.heap),
        .dearest = memory_alloc(pirates, sizeof *crew.dearest),
    };
    for (uint32_t proposer = 1; proposer <= pirates; proposer++)
        play_round(&crew, proposer);
    /* If the last proposers died, those whom they would have passed over keep their coins. */
    for (size_t i = 0; i < crew.dearest_count; i++)
        push_group(&crew, coins_of(&crew, crew.dearest[i]), crew.dearest[i].seats);

    pirates_outcome_t outcome = outcome_of(&crew, ranks);
    free(crew.heap);
    free(crew.dearest);
    pirates_seating_free(&crew.seating);
    return outcome;
}
