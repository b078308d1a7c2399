#include "solvers/penney/endless/correlation.h"

#include <stdlib.h>

#include <flint/fmpz_mat.h>

#include "base/memory.h"
#include "solvers/penney/catalog.h"
#include "solvers/penney/cost.h"
#include "solvers/penney/linear/linear.h"

/* A player whose pattern can appear on the last toss. */
typedef struct {
    size_t player;
    bool shares; /* it ends with another pattern */
} runner_t;

typedef struct {
    runner_t *runners;
    slong count;
    size_t *overlaps;   /* room for a row's */
    fmpz_mat_t sums;    /* M */
    fmpz_mat_t moments; /* M with each term times k; empty unless the variance is wanted */
    fmpz_mat_t weights; /* W, as a column */
} system_t;

static void find_runners(const penney_game_t *game, penney_lineup_t lineup, system_t *system) {
    system->runners = memory_alloc(lineup.players, sizeof *system->runners);
    system->count = 0;
    for (size_t i = 0; i < lineup.players; i++) {
        const penney_pattern_t *pattern = &lineup.patterns[i];
        bool runs = penney_pattern_possible(pattern, game), shares = false;
        for (size_t j = 0; runs && j < lineup.players; j++) {
            if (lineup.patterns[j].length >= pattern->length)
                continue;
            penney_overlap_t overlap = penney_overlap(pattern, &lineup.patterns[j]);
            runs = !overlap.inside;
            shares |= overlap.length == lineup.patterns[j].length;
        }
        if (runs)
            system->runners[system->count++] = (runner_t){i, shares};
    }
}

/* By Horner's rule, from the longest overlap down. `moment` may be NULL. */
static void correlate(fmpz_t sum, fmpz_t moment, const penney_game_t *game,
                      const penney_pattern_t *later, size_t overlap) {
    fmpz_t rest, power;
    fmpz_init_set_ui(rest, 1);
    fmpz_init(power);
    size_t longer = later->length;
    for (size_t k = overlap; k; longer = k, k = later->borders[k]) {
        penney_multiply_by_weights(rest, game, later->symbols + k, longer - k);
        fmpz_pow_ui(power, game->total, k - later->borders[k]);
        fmpz_add(sum, sum, rest);
        fmpz_mul(sum, sum, power);
        if (moment) {
            fmpz_addmul_ui(moment, rest, k);
            fmpz_mul(moment, moment, power);
        }
    }
    fmpz_clear(rest);
    fmpz_clear(power);
}

/* An entry depends only on the longest overlap, which most of a row have in common with others. */
static void fill_row(const penney_game_t *game, penney_lineup_t lineup, system_t *system, slong j) {
    const penney_pattern_t *later = &lineup.patterns[system->runners[j].player];
    fmpz *weight = fmpz_mat_entry(system->weights, j, 0);
    fmpz_one(weight);
    penney_multiply_by_weights(weight, game, later->symbols, later->length);

    fmpz *sums = fmpz_mat_entry(system->sums, j, 0);
    fmpz *moments = fmpz_mat_nrows(system->moments) ? fmpz_mat_entry(system->moments, j, 0) : NULL;
    size_t *overlaps = system->overlaps;
    for (slong i = 0; i < system->count; i++) {
        overlaps[i] = penney_overlap(&lineup.patterns[system->runners[i].player], later).length;
        slong alike = 0;
        while (overlaps[alike] != overlaps[i])
            alike++;
        if (alike == i) {
            correlate(&sums[i], moments ? &moments[i] : NULL, game, later, overlaps[i]);
            continue;
        }
        fmpz_set(&sums[i], &sums[alike]);
        if (moments)
            fmpz_set(&moments[i], &moments[alike]);
    }
}

static void fill_system(const penney_game_t *game, penney_lineup_t lineup, bool with_moments,
                        system_t *system) {
    slong n = system->count;
    fmpz_mat_init(system->sums, n, n);
    fmpz_mat_init(system->moments, with_moments ? n : 0, n);
    fmpz_mat_init(system->weights, n, 1);
    system->overlaps = memory_alloc((size_t)n, sizeof *system->overlaps);
    for (slong j = 0; j < n; j++)
        fill_row(game, lineup, system, j);
    free(system->overlaps);
}

/* M is never singular: its solution, x / T, is the one way for the game to go. With K the moments
 * and z solving M z = K x / T, the variance is T (T + 1 - 2 T (the sum of z)). */
static void solve_system(system_t *system, penney_detail_t detail, penney_outcome_t *outcome) {
    fmpz_mat_t shares;
    fmpz_t denominator, whole;
    fmpz_mat_init(shares, system->count, 1);
    fmpz_init(denominator);
    fmpz_init(whole);
    fmpq *variance = outcome->variance;
    if (detail == PENNEY_EVERYTHING)
        penney_solve_and_follow(shares, denominator, variance, system->sums, system->moments,
                                system->weights);
    else
        penney_solve(shares, denominator, system->sums, system->weights);
    for (slong i = 0; i < system->count; i++) {
        fmpz *share = fmpz_mat_entry(shares, i, 0);
        fmpz_add(whole, whole, share);
        if (!system->runners[i].shares)
            fmpz_swap(fmpq_numref(&outcome->wins[system->runners[i].player]), share);
    }
    penney_reduce_together(outcome->wins, outcome->players, whole);
    if (detail == PENNEY_EVERYTHING) {
        fmpq_set_fmpz_frac(outcome->mean, denominator, whole);
        fmpq_mul_si(variance, variance, -2);
        fmpq_add_si(variance, variance, 1);
        fmpq_mul(variance, variance, outcome->mean);
        fmpq_add_si(variance, variance, 1);
        fmpq_mul(variance, variance, outcome->mean);
    }
    fmpz_mat_clear(shares);
    fmpz_clear(denominator);
    fmpz_clear(whole);
}

void penney_correlation_solve(const penney_game_t *game, penney_lineup_t lineup,
                              penney_detail_t detail, penney_outcome_t *outcome) {
    system_t system;
    find_runners(game, lineup, &system);
    if (system.count) {
        fill_system(game, lineup, detail == PENNEY_EVERYTHING, &system);
        solve_system(&system, detail, outcome);
        fmpz_mat_clear(system.sums);
        fmpz_mat_clear(system.moments);
        fmpz_mat_clear(system.weights);
    }
    free(system.runners);
}

/* Numbers a run of symbols by its value in some large base. A clash only raises an estimate. */
#define RUN_BASE UINT64_C(0x9e3779b97f4a7c15)

static void catalog_endings(penney_catalog_t *endings, penney_lineup_t lineup) {
    for (size_t i = 0; i < lineup.players; i++) {
        uint64_t run = 0, place = 1;
        for (size_t k = lineup.patterns[i].length; k--; place *= RUN_BASE) {
            run += (lineup.patterns[i].symbols[k] + 1U) * place;
            penney_catalog_number(endings, &run, 1);
        }
    }
}

/* A row has at most one value for each start of its pattern with which some pattern ends. */
static size_t count_starts(const penney_catalog_t *endings, const penney_pattern_t *pattern) {
    size_t count = 0;
    uint64_t run = 0;
    for (size_t k = 0; k < pattern->length; k++) {
        run = run * RUN_BASE + pattern->symbols[k] + 1U;
        count += penney_catalog_holds(endings, &run, 1);
    }
    return count;
}

double penney_correlation_cost(const penney_game_t *game, penney_lineup_t lineup,
                               penney_detail_t detail) {
    enum {
        FEW_PLAYERS = 15 /* counting would cost more than it could take off the estimate */
    };
    bool everything = detail == PENNEY_EVERYTHING, counted = lineup.players > FEW_PLAYERS;
    penney_catalog_t endings = {0};
    if (counted)
        catalog_endings(&endings, lineup);
    double n = (double)lineup.players, toss_bits = penney_bits_per_toss(game), sums = 0;
    double bits = (double)penney_lineup_symbols(lineup) * toss_bits;
    penney_system_size_t size = {.unknowns = n, .determinant_bits = bits};
    for (size_t j = 0; j < lineup.players; j++) {
        const penney_pattern_t *pattern = &lineup.patterns[j];
        double length = (double)pattern->length;
        double values = counted ? fmin(n, (double)count_starts(&endings, pattern)) : n;
        sums += length * (4 * n + values * (6 + length * toss_bits / 64 * (1 + toss_bits / 64)));
        size.entry_bits = fmax(size.entry_bits, length * toss_bits);
        size.values += values;
    }
    penney_catalog_free(&endings);
    double cost = sums + penney_solve_cost(size, everything) + n * penney_fraction_cost(bits);
    /* The variance, and printing every chance. */
    return everything
               ? cost + sums + n * penney_fraction_cost(bits) + 4 * penney_fraction_cost(2 * bits)
               : cost;
}
