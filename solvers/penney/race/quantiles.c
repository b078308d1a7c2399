#include "solvers/penney/race/quantiles.h"

#include <stdlib.h>
#include <string.h>

#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/states/automaton.h"

typedef __uint128_t fixed_t;

enum {
    POINT = 127,      /* bits after it */
    LOST_BY_EDGE = 8, /* units in the last place on one toss, at most */
};

/* Edges that leave one state with one chance, and so need one product between them. */
typedef struct {
    fixed_t chance;
    uint32_t from, size;
} fan_t;

/* The quantiles in the order in which the game passes them. */
typedef struct {
    const penney_automaton_t *automaton;
    const fmpq *chances;
    size_t *order;
    size_t count, found;
    int64_t *tosses;
    int64_t last_toss; /* to be tried */
    penney_budget_t *budget;

    fan_t *fans;
    size_t fan_count;
    uint32_t *targets; /* of each fan in turn */
    double toss_cost;  /* in fixed point */
} search_t;

static const fmpq *next_chance(const search_t *search) {
    return &search->chances[search->order[search->found]];
}

static bool may_toss(const search_t *search, int64_t made, double cost) {
    return made < search->last_toss && penney_spend(search->budget, cost);
}

static int compare_chances(const void *a, const void *b, void *chances) {
    return fmpq_cmp((const fmpq *)chances + *(const size_t *)a,
                    (const fmpq *)chances + *(const size_t *)b);
}

static fixed_t round_down(const fmpz_t numerator, const fmpz_t denominator) {
    fmpz_t scaled;
    fmpz_init(scaled);
    fmpz_mul_2exp(scaled, numerator, POINT);
    fmpz_fdiv_q(scaled, scaled, denominator);
    ulong words[2];
    fmpz_get_ui_array(words, 2, scaled);
    fmpz_clear(scaled);
    return (fixed_t)words[1] << 64 | words[0];
}

/* Less than 6 units too low. */
static fixed_t times(fixed_t a, fixed_t b) {
    fixed_t a_high = a >> 64, b_high = b >> 64;
    return 2 * (a_high * b_high + (a_high * (uint64_t)b >> 64) + (b_high * (uint64_t)a >> 64));
}

/* The next quantile is reached when the chance that the game is still on falls to this. */
static fixed_t next_threshold(const search_t *search) {
    fmpq_t left;
    fmpq_init(left);
    fmpq_one(left);
    fmpq_sub(left, left, next_chance(search));
    fixed_t threshold = round_down(fmpq_numref(left), fmpq_denref(left));
    fmpq_clear(left);
    return threshold;
}

/* Returns the chance that the game is still on. */
static fixed_t toss_roughly(const search_t *search, fixed_t *now, fixed_t *next) {
    size_t states = search->automaton->states;
    memset(next, 0, states * sizeof *next);
    const uint32_t *target = search->targets;
    for (const fan_t *fan = search->fans; fan < search->fans + search->fan_count; fan++) {
        fixed_t flow = times(now[fan->from], fan->chance);
        for (const uint32_t *end = target + fan->size; target < end; target++)
            next[*target] += flow;
    }
    fixed_t still_on = 0;
    for (size_t state = 0; state < states; state++)
        still_on += now[state] = next[state];
    return still_on;
}

static void make_fans(search_t *search) {
    const penney_automaton_t *automaton = search->automaton;
    search->fans = memory_alloc(automaton->edge_count, sizeof *search->fans);
    search->targets = memory_alloc(automaton->edge_count, sizeof *search->targets);
    const penney_edge_t *last = NULL;
    size_t count = 0;
    for (size_t i = 0; i < automaton->edge_count; i++) {
        const penney_edge_t *edge = &automaton->edges[i];
        if (edge->finisher != PENNEY_NOBODY)
            continue;
        if (!last || last->from != edge->from || !fmpz_equal(&last->weight, &edge->weight))
            search->fans[search->fan_count++] =
                (fan_t){round_down(&edge->weight, automaton->total), edge->from, 0};
        search->fans[search->fan_count - 1].size++;
        search->targets[count++] = edge->to;
        last = edge;
    }
    search->toss_cost =
        10 + 4 * (double)search->fan_count + 1.2 * (double)(count + automaton->states);
}

/* Goes on until all are found, or one is too close to call. False if it gives up before that. */
static bool search_roughly(search_t *search) {
    const penney_automaton_t *automaton = search->automaton;
    fixed_t *now = memory_zeroed(2 * automaton->states, sizeof *now);
    fixed_t *next = now + automaton->states;
    fixed_t still_on = now[0] = (fixed_t)1 << POINT, lost = 0;
    bool in_reach = true;
    for (int64_t toss = 0; search->found < search->count && !fmpq_is_one(next_chance(search));) {
        fixed_t threshold = next_threshold(search);
        while (still_on > threshold && (in_reach = may_toss(search, toss, search->toss_cost))) {
            still_on = toss_roughly(search, now, next);
            lost += (fixed_t)LOST_BY_EDGE * automaton->edge_count;
            toss++;
        }
        if (still_on + lost > threshold)
            break;
        search->tosses[search->order[search->found++]] = toss;
    }
    free(now);
    return in_reach;
}

/* The counts of the games in each state, and of those that are over, all out of `whole`. */
typedef struct {
    fmpz *now, *next;
    fmpz_t over, whole;
} counts_t;

static void toss_exactly(const penney_automaton_t *automaton, counts_t *counts) {
    fmpz_mul(counts->over, counts->over, automaton->total);
    fmpz_mul(counts->whole, counts->whole, automaton->total);
    _fmpz_vec_zero(counts->next, (slong)automaton->states);
    for (size_t i = 0; i < automaton->edge_count; i++) {
        const penney_edge_t *edge = &automaton->edges[i];
        fmpz_addmul(edge->finisher == PENNEY_NOBODY ? &counts->next[edge->to] : counts->over,
                    &counts->now[edge->from], &edge->weight);
    }
    _fmpz_vec_swap(counts->now, counts->next, (slong)automaton->states);
}

static bool reaches(const counts_t *counts, const fmpq_t chance) {
    fmpz_t margin;
    fmpz_init(margin);
    fmpz_mul(margin, counts->over, fmpq_denref(chance));
    fmpz_submul(margin, counts->whole, fmpq_numref(chance));
    bool reached = fmpz_sgn(margin) >= 0;
    fmpz_clear(margin);
    return reached;
}

/* Counts up to the next quantile. A game that outlasts its states can last for any time. */
static penney_quantiles_status_t settle_exactly(search_t *search) {
    const penney_automaton_t *automaton = search->automaton;
    slong states = (slong)automaton->states;
    counts_t counts = {.now = _fmpz_vec_init(2 * states), .whole = {1}};
    counts.next = counts.now + states;
    fmpz_one(&counts.now[0]);
    penney_quantiles_status_t status = PENNEY_QUANTILES_FOUND;
    int64_t toss = 0;
    for (; status == PENNEY_QUANTILES_FOUND && !reaches(&counts, next_chance(search)); toss++) {
        double words = (double)(fmpz_size(counts.whole) * fmpz_size(automaton->total));
        if (toss == states && fmpq_is_one(next_chance(search)))
            status = PENNEY_QUANTILES_NEVER;
        else if (!may_toss(search, toss, (double)(automaton->edge_count + 4) * (40 + words)))
            status = PENNEY_QUANTILES_TOO_COSTLY;
        else
            toss_exactly(automaton, &counts);
    }
    search->tosses[search->order[search->found++]] = toss;
    _fmpz_vec_clear(counts.now, 2 * states);
    fmpz_clear(counts.over);
    fmpz_clear(counts.whole);
    return status;
}

/* A long wait is close to exponential, which tells how far off a quantile is. */
static bool looks_out_of_reach(const search_t *search, const fmpq_t chance, const fmpq_t mean) {
    double rarity = -log1p(-fmin(fmpq_get_d(chance), 1 - 1e-15));
    double tosses = rarity * exp(fmpz_dlog(fmpq_numref(mean)) - fmpz_dlog(fmpq_denref(mean)));
    return !penney_affords(search->budget, tosses * search->toss_cost);
}

static penney_quantiles_status_t find_all(search_t *search) {
    penney_quantiles_status_t status = PENNEY_QUANTILES_FOUND;
    while (status == PENNEY_QUANTILES_FOUND && search->found < search->count) {
        if (!search_roughly(search))
            return PENNEY_QUANTILES_TOO_COSTLY;
        if (search->found < search->count)
            status = settle_exactly(search);
    }
    return status;
}

penney_quantiles_status_t penney_quantiles(int64_t *tosses, const fmpq *chances, size_t count,
                                           const penney_game_t *game, penney_lineup_t lineup,
                                           const fmpq_t mean, penney_budget_t *budget) {
    penney_automaton_t automaton;
    search_t search = {&automaton,      chances,          memory_alloc(count, sizeof(size_t)),
                       count,           .tosses = tosses, .last_toss = INT64_MAX,
                       .budget = budget};
    for (size_t i = 0; i < count; i++)
        search.order[i] = i;
    qsort_r(search.order, count, sizeof(size_t), compare_chances, (void *)chances);

    penney_quantiles_status_t status = PENNEY_QUANTILES_TOO_COSTLY;
    if (penney_automaton_try(&automaton, game, lineup) && penney_spend(budget, automaton.cost)) {
        make_fans(&search);
        if (looks_out_of_reach(&search, &chances[search.order[count - 1]], mean))
            search.last_toss = LIMIT_PENNEY_QUANTILE_TOSSES;
        status = find_all(&search);
    }
    penney_automaton_free(&automaton);
    free(search.order);
    free(search.fans);
    free(search.targets);
    return status;
}
