#include "solvers/penney/correlation.h"

#include <stdlib.h>

#include <flint/fmpz_mat.h>

#include "base/memory.h"
#include "solvers/penney/cost.h"

/* A player whose pattern can appear on the last toss. */
typedef struct {
    size_t player;
    bool shares; /* it ends with another pattern */
} runner_t;

typedef struct {
    runner_t *runners;
    slong count;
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
                      const penney_pattern_t *earlier, const penney_pattern_t *later) {
    fmpz_t rest, power;
    fmpz_init_set_ui(rest, 1);
    fmpz_init(power);
    size_t longer = later->length;
    for (size_t k = penney_overlap(earlier, later).length; k; longer = k, k = later->borders[k]) {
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

static void fill_system(const penney_game_t *game, penney_lineup_t lineup, bool with_moments,
                        system_t *system) {
    slong n = system->count;
    fmpz_mat_init(system->sums, n, n);
    fmpz_mat_init(system->moments, with_moments ? n : 0, n);
    fmpz_mat_init(system->weights, n, 1);
    for (slong j = 0; j < n; j++) {
        const penney_pattern_t *later = &lineup.patterns[system->runners[j].player];
        fmpz *weight = fmpz_mat_entry(system->weights, j, 0);
        fmpz_one(weight);
        penney_multiply_by_weights(weight, game, later->symbols, later->length);
        for (slong i = 0; i < n; i++)
            correlate(fmpz_mat_entry(system->sums, j, i),
                      with_moments ? fmpz_mat_entry(system->moments, j, i) : NULL, game,
                      &lineup.patterns[system->runners[i].player], later);
    }
}

/* With K the moments and y solving M' y = 1, the variance is T (T + 1 - 2 y' K x). Solving for y
 * keeps the long numbers of x out of the second system. x is `shares` over `whole`. */
static void find_variance(system_t *system, const fmpz_mat_t shares, const fmpz_t whole,
                          penney_outcome_t *outcome) {
    fmpz_mat_t ones, y, moved;
    fmpz_mat_init(ones, system->count, 1);
    fmpz_mat_init(y, system->count, 1);
    fmpz_mat_init(moved, system->count, 1);
    fmpq *variance = outcome->variance;
    for (slong j = 0; j < system->count; j++)
        fmpz_one(fmpz_mat_entry(ones, j, 0));
    fmpz_mat_transpose(system->sums, system->sums);
    fmpz_mat_solve(y, fmpq_denref(variance), system->sums, ones);
    fmpz_mat_mul_classical(moved, system->moments, shares);
    for (slong j = 0; j < system->count; j++)
        fmpz_addmul(fmpq_numref(variance), fmpz_mat_entry(y, j, 0), fmpz_mat_entry(moved, j, 0));
    fmpz_mul_si(fmpq_numref(variance), fmpq_numref(variance), -2);
    fmpz_mul(fmpq_denref(variance), fmpq_denref(variance), whole);
    fmpq_canonicalise(variance);
    fmpq_add(variance, variance, outcome->mean);
    fmpq_add_si(variance, variance, 1);
    fmpq_mul(variance, variance, outcome->mean);
    fmpz_mat_clear(ones);
    fmpz_mat_clear(y);
    fmpz_mat_clear(moved);
}

/* M is never singular: its solution, x / T, is the one way for the game to go. */
static void solve_system(system_t *system, penney_detail_t detail, penney_outcome_t *outcome) {
    fmpz_mat_t shares;
    fmpz_t denominator, whole;
    fmpz_mat_init(shares, system->count, 1);
    fmpz_init(denominator);
    fmpz_init(whole);
    fmpz_mat_solve(shares, denominator, system->sums, system->weights);
    for (slong i = 0; i < system->count; i++)
        fmpz_add(whole, whole, fmpz_mat_entry(shares, i, 0));
    for (slong i = 0; i < system->count; i++)
        if (!system->runners[i].shares)
            fmpq_set_fmpz_frac(&outcome->wins[system->runners[i].player],
                               fmpz_mat_entry(shares, i, 0), whole);
    if (detail == PENNEY_EVERYTHING) {
        fmpq_set_fmpz_frac(outcome->mean, denominator, whole);
        find_variance(system, shares, whole, outcome);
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

double penney_correlation_cost(const penney_game_t *game, penney_lineup_t lineup,
                               penney_detail_t detail) {
    double n = (double)lineup.players, toss_bits = penney_bits_per_toss(game);
    double sums = 0, widest = 0;
    for (size_t j = 0; j < lineup.players; j++) {
        double length = (double)lineup.patterns[j].length;
        sums += n * length * (10 + length * toss_bits / 64 * (1 + toss_bits / 64));
        widest = fmax(widest, length * toss_bits);
    }
    double bits = (double)penney_lineup_symbols(lineup) * toss_bits;
    double solve = sums + penney_system_cost(n, widest, bits) + n * penney_fraction_cost(bits);
    return detail == PENNEY_EVERYTHING ? 2 * solve + 4 * penney_fraction_cost(2 * bits) : solve;
}
