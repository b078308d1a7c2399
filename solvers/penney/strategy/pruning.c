#include "solvers/penney/strategy/pruning.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/penney/limited/limited.h"
#include "solvers/penney/race/race.h"

/* The likeliest candidate is solved before the search is known to be affordable. */
#define MOST_STEPS_FOR_A_TRIAL 2e8
/* Bounds that cost less are all found before giving up, in case a late one beats every other. */
#define STEPS_OF_A_QUICK_REFUSAL 4e8

enum {
    MOST_TIED_BY_CHANCE = 3 /* so many contenders may well be equal, and yet be beaten later */
};

static penney_pattern_t likeliest_candidate(penney_candidates_t *candidates) {
    const penney_pattern_t *candidate = &candidates->pattern;
    penney_pattern_t likeliest = penney_pattern_new(NULL, candidate->length);
    fmpz_t greatest;
    fmpz_init_set_si(greatest, -1);
    while (penney_candidates_next(candidates)) {
        const fmpz *weight = penney_candidates_weight(candidates);
        if (fmpz_cmp(weight, greatest) > 0) {
            fmpz_set(greatest, weight);
            memcpy(likeliest.symbols, candidate->symbols, candidate->length);
        }
    }
    penney_pattern_changed(&likeliest, 0);
    fmpz_clear(greatest);
    return likeliest;
}

/* A pattern of weight W and length k is expected (tosses - k + 1) W / D^k times. */
static void pass_over_rare(penney_search_t *search, penney_lineup_t trial) {
    const penney_game_t *game = search->candidates.game;
    size_t length = search->candidates.pattern.length;
    penney_outcome_t outcome = penney_race(game, trial, PENNEY_CHANCES);
    const fmpq *to_beat = &outcome.wins[trial.players - 1];
    fmpz_t least;
    fmpz_init(least);
    fmpz_pow_ui(least, game->total, length);
    fmpz_mul(least, least, fmpq_numref(to_beat));
    fmpz_cdiv_q(least, least, fmpq_denref(to_beat));
    fmpz_cdiv_q_ui(least, least, (size_t)game->tosses - length + 1);
    for (size_t i = 0; penney_candidates_next(&search->candidates); i++)
        if (fmpz_cmp(penney_candidates_weight(&search->candidates), least) < 0)
            search->groups[i] = PENNEY_PASSED_OVER;
    fmpz_clear(least);
    penney_outcome_free(&outcome);
}

typedef struct {
    uint32_t group;
    double cost; /* of its exact chances */
} contender_t;

typedef struct {
    penney_batch_t bounds;
    fmpq_t floor;      /* the highest so far */
    contender_t *list; /* of the groups whose ceilings reach it */
    size_t count;
    double cost; /* of them all */
} contenders_t;

static bool contends(const contenders_t *contenders, uint32_t group) {
    return fmpq_cmp(penney_reply_wins(&contenders->bounds, group), contenders->floor) >= 0;
}

static void raise_floor(contenders_t *contenders, const fmpq_t floor) {
    fmpq_set(contenders->floor, floor);
    size_t before = contenders->count;
    contenders->count = 0;
    contenders->cost = 0;
    for (size_t k = 0; k < before; k++) {
        if (contends(contenders, contenders->list[k].group)) {
            contenders->cost += contenders->list[k].cost;
            contenders->list[contenders->count++] = contenders->list[k];
        }
    }
}

static void bound_group(contenders_t *contenders, penney_lineup_t lineup, uint32_t group) {
    penney_batch_t *bounds = &contenders->bounds;
    if (!penney_batch_solve(bounds, lineup.patterns, group) || !contends(contenders, group))
        return;
    fmpq_t floor;
    fmpq_init(floor);
    fmpq_neg(floor, &penney_batch_wins(bounds, group)[0]);
    fmpq_add_si(floor, floor, 1);
    if (fmpq_cmp(floor, contenders->floor) > 0)
        raise_floor(contenders, floor);
    fmpq_clear(floor);
    double cost = penney_race_cost(bounds->game, lineup, PENNEY_CHANCES);
    contenders->list[contenders->count++] = (contender_t){group, cost};
    contenders->cost += cost;
}

/* The likeliest, and those that end as the opponent begins. */
static bool is_promising(penney_lineup_t lineup, const penney_pattern_t *likeliest) {
    const penney_pattern_t *reply = &lineup.patterns[1];
    return penney_pattern_equal(reply, likeliest) ||
           !memcmp(reply->symbols + 1, lineup.patterns[0].symbols, reply->length - 1);
}

static bool are_too_many(const contenders_t *contenders, const penney_budget_t *budget) {
    const penney_batch_t *bounds = &contenders->bounds;
    return contenders->count > MOST_TIED_BY_CHANCE && !penney_affords(budget, contenders->cost) &&
           (double)bounds->groups * bounds->group_cost > STEPS_OF_A_QUICK_REFUSAL;
}

static bool find_contenders(penney_search_t *search, contenders_t *contenders,
                            const penney_pattern_t *likeliest, const penney_budget_t *budget) {
    for (size_t i = 0; penney_candidates_next(&search->candidates); i++)
        if (search->groups[i] != PENNEY_PASSED_OVER && is_promising(search->lineup, likeliest))
            bound_group(contenders, search->lineup, search->groups[i]);
    for (size_t i = 0; penney_candidates_next(&search->candidates); i++) {
        if (are_too_many(contenders, budget))
            return false;
        if (search->groups[i] != PENNEY_PASSED_OVER)
            bound_group(contenders, search->lineup, search->groups[i]);
    }
    return true;
}

static bool keep_contenders(penney_search_t *search, const penney_pattern_t *likeliest,
                            penney_budget_t *budget, bool *settled) {
    contenders_t contenders = {0};
    penney_search_batch(search, &contenders.bounds, PENNEY_CEILINGS);
    fmpq_init(contenders.floor);
    bool affordable = penney_search_group(search, &contenders.bounds, budget);
    contenders.list = memory_alloc(contenders.bounds.groups, sizeof *contenders.list);
    affordable = affordable && find_contenders(search, &contenders, likeliest, budget);
    if (affordable)
        penney_search_keep(search, &contenders.bounds, contenders.floor);
    *settled = contenders.count == 1;
    free(contenders.list);
    fmpq_clear(contenders.floor);
    penney_batch_free(&contenders.bounds);
    return affordable;
}

bool penney_prune(penney_search_t *search, penney_budget_t *budget, bool *settled) {
    const penney_game_t *game = search->candidates.game;
    *settled = false;
    if (game->kind == PENNEY_DECK || (size_t)game->tosses < search->candidates.pattern.length)
        return true;
    size_t players = search->lineup.players;
    penney_pattern_t *seats = memory_alloc(players, sizeof *seats),
                     *likeliest = &seats[players - 1];
    memcpy(seats, search->lineup.patterns, players * sizeof *seats);
    *likeliest = likeliest_candidate(&search->candidates);
    penney_lineup_t trial = {seats, players};
    if (!game->wild && !game->start_length &&
        penney_race_cost(game, trial, PENNEY_CHANCES) <= MOST_STEPS_FOR_A_TRIAL)
        pass_over_rare(search, trial);
    bool affordable =
        !penney_ceilings_help(game) || keep_contenders(search, likeliest, budget, settled);
    penney_pattern_free(likeliest);
    free(seats);
    return affordable;
}
