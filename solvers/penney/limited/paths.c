#include "solvers/penney/limited/paths.h"

#include <stdlib.h>

#include <flint/flint.h>
#include <flint/longlong.h>
#include <gmp.h>

#include "base/memory.h"
#include "solvers/penney/cost.h"

/* Outside a deck they are held twice over, and they have some room to spare. */
#define MOST_LIMBS 1e7
/* More than this falls out of the cache, and each costs half as much again. */
#define CACHED_LIMBS 2.5e5
/* Limbs in a rough count, and the bits that are freed at a time for it to grow into. */
#define ROUGH_WIDTH 2
#define ROUGH_ROOM 24
#define TOSSES_IN_A_WAVE 8

static penney_span_t reds_after(const penney_game_t *game, int64_t toss) {
    if (game->kind != PENNEY_DECK)
        return (penney_span_t){0, 0};
    return (penney_span_t){FLINT_MAX(0, toss - fmpz_get_si(&game->weights[PENNEY_BLACK])),
                           FLINT_MIN(toss, fmpz_get_si(&game->weights[PENNEY_RED]))};
}

static int64_t most_points(const penney_machine_t *machine, size_t player, int64_t tosses) {
    return (tosses + machine->gaps[player] - 1) / machine->gaps[player];
}

static penney_span_t leads_after(const penney_game_t *game, const penney_machine_t *machine,
                                 int64_t toss) {
    if (!machine->gaps[0])
        return (penney_span_t){0, 0};
    int64_t left = game->tosses - toss;
    return (penney_span_t){
        -FLINT_MIN(most_points(machine, 1, toss), most_points(machine, 0, left) + 1),
        FLINT_MIN(most_points(machine, 0, toss), most_points(machine, 1, left) + 1)};
}

/* A deck's counts are of arrangements of two colours. */
static double count_bits_per_toss(const penney_game_t *game) {
    return game->kind == PENNEY_DECK ? 1 : penney_bits_per_toss(game);
}

/* A marked machine has up to `toss` paths for each game. Two more bits cover rounding. */
static size_t bits_after(double toss_bits, int64_t toss) {
    return (size_t)(toss_bits * (double)toss) + FLINT_BIT_COUNT((ulong)toss) + 2;
}

static size_t width_after(double toss_bits, int64_t toss) {
    return bits_after(toss_bits, toss) / FLINT_BITS + 1;
}

/* Each number of reds that may ever be dealt has a set of counts. */
static size_t count_sets(const penney_game_t *game) {
    return (size_t)reds_after(game, game->tosses).high + 1;
}

void penney_paths_start(penney_paths_t *paths, const penney_game_t *game,
                        const penney_machine_t *machine, bool rough) {
    *paths = (penney_paths_t){
        .game = game,
        .machine = machine,
        .toss_bits = count_bits_per_toss(game),
        .rough = rough,
        .arrivals = penney_arrivals_new(machine),
        .by_reds = memory_zeroed(count_sets(game), sizeof *paths->by_reds),
    };
    fmpz_one(paths->denominator);
    penney_counts_start(&paths->by_reds[0], machine);
}

static void adopt_spare(penney_paths_t *paths, penney_counts_t *counts) {
    penney_counts_t old = *counts;
    *counts = paths->spare;
    paths->spare = old;
}

/* What all the sets of counts have in common on one toss. */
typedef struct {
    penney_span_t reds_before, reds, leads;
    size_t bits; /* in a count, before any are dropped */
} toss_t;

static toss_t begin_toss(penney_paths_t *paths) {
    const penney_game_t *game = paths->game;
    if (game->kind == PENNEY_DECK)
        fmpz_mul_si(paths->denominator, paths->denominator, fmpz_get_si(game->total) - paths->toss);
    else
        fmpz_mul(paths->denominator, paths->denominator, game->total);
    int64_t toss = ++paths->toss;
    return (toss_t){reds_after(game, toss - 1), reds_after(game, toss),
                    leads_after(game, paths->machine, toss), bits_after(paths->toss_bits, toss)};
}

static bool holds(penney_span_t span, int64_t number) {
    return span.low <= number && number <= span.high;
}

/* The counts from before the toss, made wide enough for it; NULL if there were none. */
static const penney_counts_t *counts_before(penney_paths_t *paths, const toss_t *toss,
                                            int64_t reds) {
    if (!holds(toss->reds_before, reds))
        return NULL;
    penney_counts_t *counts = &paths->by_reds[reds];
    size_t bits = toss->bits - counts->dropped, width = bits / FLINT_BITS + 1;
    if (paths->rough && width > ROUGH_WIDTH) {
        penney_counts_shorten(counts, paths->machine->states,
                              (unsigned)(bits % FLINT_BITS) + ROUGH_ROOM);
    } else if (width > counts->width) {
        penney_counts_widen(&paths->spare, counts, paths->machine->states, width);
        adopt_spare(paths, counts);
    }
    return counts;
}

/* The set with one red fewer must not have had this toss yet. */
static void toss_set(penney_paths_t *paths, const toss_t *toss, int64_t reds) {
    if (holds(toss->reds, reds)) {
        const penney_counts_t *before[] = {counts_before(paths, toss, reds),
                                           counts_before(paths, toss, reds - 1)};
        penney_counts_move(&paths->spare, before, paths->arrivals, toss->leads);
        adopt_spare(paths, &paths->by_reds[reds]);
    } else if (holds(toss->reds_before, reds)) {
        free(paths->by_reds[reds].limbs);
        paths->by_reds[reds] = (penney_counts_t){0};
    }
}

/* A deck's sets are far larger than the cache. So several tosses cross them in one slanting wave,
 * and each set is fetched once for them all. */
static void toss_together(penney_paths_t *paths, int64_t count) {
    toss_t tosses[TOSSES_IN_A_WAVE];
    tosses[0] = begin_toss(paths);
    for (int64_t k = 1; k < count; k++)
        tosses[k] = begin_toss(paths);
    for (int64_t front = tosses[0].reds.high; front > tosses[0].reds_before.low - count; front--)
        for (int64_t k = 0; k < count; k++)
            toss_set(paths, &tosses[k], front + k);
}

void penney_paths_toss(penney_paths_t *paths) {
    toss_together(paths, 1);
}

void penney_paths_finish(penney_paths_t *paths) {
    int64_t most = paths->game->kind == PENNEY_DECK ? TOSSES_IN_A_WAVE : 1;
    while (paths->toss < paths->game->tosses)
        toss_together(paths, FLINT_MIN(most, paths->game->tosses - paths->toss));
}

void penney_paths_free(penney_paths_t *paths) {
    fmpz_clear(paths->denominator);
    for (size_t reds = 0; reds < count_sets(paths->game); reds++)
        free(paths->by_reds[reds].limbs);
    free(paths->by_reds);
    free(paths->spare.limbs);
    free(paths->arrivals.moves);
}

static void sum_counts(fmpz_t sum, const penney_paths_t *paths, int64_t reds,
                       penney_states_t states, int64_t lead) {
    const penney_counts_t *now = &paths->by_reds[reds];
    fmpz_t count;
    fmpz_init(count);
    fmpz_zero(sum);
    for (size_t state = states.first; state < states.first + states.count; state++) {
        fmpz_set_ui_array(count, penney_count_at(now, state, lead), (slong)now->width);
        fmpz_add(sum, sum, count);
    }
    fmpz_mul_2exp(sum, sum, now->dropped);
    fmpz_clear(count);
}

/* The ways to deal `dealt` of these cards in order. */
static void multiply_by_deals(fmpz_t ways, int64_t cards, int64_t dealt) {
    for (int64_t i = 0; i < dealt; i++)
        fmpz_mul_si(ways, ways, cards - i);
}

void penney_paths_weigh(fmpz_t weight, const penney_paths_t *paths, penney_states_t states,
                        int64_t lead) {
    if (paths->game->kind != PENNEY_DECK) {
        sum_counts(weight, paths, 0, states, lead);
        return;
    }
    int64_t red = fmpz_get_si(&paths->game->weights[PENNEY_RED]);
    int64_t black = fmpz_get_si(&paths->game->weights[PENNEY_BLACK]);
    penney_span_t span = reds_after(paths->game, paths->toss);
    fmpz_t ways, count; /* `ways` deals give each arrangement with so many reds */
    fmpz_init_set_ui(ways, 1);
    fmpz_init(count);
    multiply_by_deals(ways, red, span.low);
    multiply_by_deals(ways, black, paths->toss - span.low);
    fmpz_zero(weight);
    for (int64_t reds = span.low; reds <= span.high; reds++) {
        sum_counts(count, paths, reds, states, lead);
        fmpz_addmul(weight, count, ways);
        fmpz_mul_si(ways, ways, red - reds);
        fmpz_divexact_si(ways, ways, black - (paths->toss - reds) + 1);
    }
    fmpz_clear(ways);
    fmpz_clear(count);
}

double penney_paths_cost(const penney_game_t *game, const penney_machine_t *machine, bool rough) {
    enum {
        SAMPLES = 16
    };
    double toss_bits = count_bits_per_toss(game);
    double moves = (double)machine->move_count, states = (double)machine->states;
    double per_limb = 0.7 * moves * ceil((toss_bits + 1) / FLINT_BITS) + 0.4 * states;
    double steps = 0;
    for (int64_t sample = 1; sample <= SAMPLES; sample++) {
        int64_t toss = game->tosses * (2 * sample - 1) / (2 * (int64_t)SAMPLES);
        double reds = (double)penney_span_size(reds_after(game, toss));
        double limbs = (double)(penney_span_size(leads_after(game, machine, toss)) *
                                (rough ? ROUGH_WIDTH : width_after(toss_bits, toss + 1)));
        double held = reds * states * limbs;
        if (held > MOST_LIMBS)
            return INFINITY;
        steps += 60 + reds * (8 * moves + 10 * states +
                              limbs * per_limb * (held > CACHED_LIMBS ? 1.5 : 1));
    }
    return steps * (double)game->tosses / SAMPLES;
}
