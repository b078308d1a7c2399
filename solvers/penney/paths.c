#include "solvers/penney/paths.h"

#include <stdlib.h>
#include <string.h>

#include <flint/flint.h>
#include <flint/longlong.h>
#include <gmp.h>

#include "base/memory.h"
#include "solvers/penney/cost.h"

/* Two sets of counts are held, and each may have twice the room that it needs. */
#define MOST_LIMBS 1e7
/* More than this falls out of the cache, and each costs half as much again. */
#define CACHED_LIMBS 2.5e5
/* The top limb may be nearly empty, so it takes two to keep any precision. */
#define ROUGH_WIDTH 2

static size_t span_size(penney_span_t span) {
    return (size_t)(span.high - span.low + 1);
}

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
static size_t width_after(double toss_bits, int64_t toss) {
    return ((size_t)(toss_bits * (double)toss) + FLINT_BIT_COUNT((ulong)toss) + 2) / FLINT_BITS + 1;
}

static mp_limb_t *slot_at(const penney_counts_t *counts, size_t row, int64_t lead) {
    size_t slot = row * span_size(counts->slots) + (size_t)(lead - counts->slots.low);
    return counts->limbs + slot * counts->width;
}

static size_t row_of(const penney_paths_t *paths, const penney_counts_t *counts, int64_t reds,
                     size_t state) {
    return (size_t)(reds - counts->reds.low) * paths->machine->states + state;
}

/* Makes `spare` all zeros in this shape, and returns how many rows it has. */
static size_t clear_spare(penney_paths_t *paths, penney_span_t reds, penney_span_t slots,
                          size_t width) {
    penney_counts_t *spare = &paths->spare;
    size_t rows = span_size(reds) * paths->machine->states;
    size_t limbs = rows * span_size(slots) * width;
    spare->reds = reds;
    spare->slots = spare->leads = slots;
    spare->width = width;
    spare->limbs = memory_grow(spare->limbs, &spare->capacity, limbs, sizeof *spare->limbs);
    memset(spare->limbs, 0, limbs * sizeof *spare->limbs);
    return rows;
}

static void adopt_spare(penney_paths_t *paths) {
    penney_counts_t old = paths->now;
    paths->now = paths->spare;
    paths->spare = old;
}

void penney_paths_start(penney_paths_t *paths, const penney_game_t *game,
                        const penney_machine_t *machine, bool rough) {
    *paths = (penney_paths_t){
        .game = game, .machine = machine, .toss_bits = count_bits_per_toss(game), .rough = rough};
    fmpz_one(paths->denominator);
    clear_spare(paths, (penney_span_t){0, 0}, (penney_span_t){0, 0}, 1);
    for (size_t i = 0; i < machine->start_count; i++)
        *slot_at(&paths->spare, machine->starts[i], 0) = 1;
    adopt_spare(paths);
}

static void widen(penney_paths_t *paths, size_t width) {
    const penney_counts_t *now = &paths->now;
    size_t drop = paths->rough && width > ROUGH_WIDTH ? width - ROUGH_WIDTH : 0;
    size_t rows = clear_spare(paths, now->reds, now->leads, width - drop);
    for (size_t row = 0; row < rows; row++)
        for (int64_t lead = now->leads.low; lead <= now->leads.high; lead++)
            mpn_copyi(slot_at(&paths->spare, row, lead), slot_at(now, row, lead) + drop,
                      (mp_size_t)(now->width - drop));
    paths->dropped += drop;
    adopt_spare(paths);
}

/* The sum fits in `size` limbs, so no carry is lost. */
static void add_times(mp_limb_t *sum, const mp_limb_t *counts, mp_size_t size,
                      const fmpz_t weight) {
    if (*weight == 1) {
        mpn_add_n(sum, sum, counts, size);
    } else if (!COEFF_IS_MPZ(*weight)) {
        mpn_addmul_1(sum, counts, size, (mp_limb_t)*weight);
    } else {
        mpz_srcptr big = COEFF_TO_PTR(*weight);
        for (mp_size_t i = 0; i < (mp_size_t)mpz_size(big); i++)
            mpn_addmul_1(sum + i, counts, size - i, mpz_getlimbn(big, i));
    }
}

static void make_moves(penney_paths_t *paths, int64_t reds) {
    const penney_counts_t *now = &paths->now, *next = &paths->spare;
    mp_size_t size = (mp_size_t)(span_size(now->leads) * now->width);
    for (size_t i = 0; i < paths->machine->move_count; i++) {
        const penney_move_t *move = &paths->machine->moves[i];
        int64_t next_reds = reds + move->red;
        if (next_reds < next->reds.low || next_reds > next->reds.high)
            continue;
        int gain = paths->machine->gaps[0] ? move->scores[0] - move->scores[1] : 0;
        add_times(slot_at(next, row_of(paths, next, next_reds, move->to), now->leads.low + gain),
                  slot_at(now, row_of(paths, now, reds, move->from), now->leads.low), size,
                  move->weight);
    }
}

static void cut_leads(penney_counts_t *counts, size_t rows, penney_span_t leads) {
    mp_size_t width = (mp_size_t)counts->width;
    for (size_t row = 0; row < rows; row++) {
        mp_limb_t *lost = slot_at(counts, row, leads.low), *won = slot_at(counts, row, leads.high);
        for (int64_t lead = counts->slots.low; lead < leads.low; lead++)
            mpn_add_n(lost, lost, slot_at(counts, row, lead), width);
        for (int64_t lead = counts->slots.high; lead > leads.high; lead--)
            mpn_add_n(won, won, slot_at(counts, row, lead), width);
    }
    counts->leads = leads;
}

void penney_paths_toss(penney_paths_t *paths) {
    const penney_game_t *game = paths->game;
    if (game->kind == PENNEY_DECK)
        fmpz_mul_si(paths->denominator, paths->denominator, fmpz_get_si(game->total) - paths->toss);
    else
        fmpz_mul(paths->denominator, paths->denominator, game->total);
    paths->toss++;

    size_t width = width_after(paths->toss_bits, paths->toss) - paths->dropped;
    if (width > paths->now.width)
        widen(paths, width);
    int64_t margin = paths->machine->gaps[0] ? 1 : 0;
    penney_span_t slots = {paths->now.leads.low - margin, paths->now.leads.high + margin};
    size_t rows = clear_spare(paths, reds_after(game, paths->toss), slots, paths->now.width);
    for (int64_t reds = paths->now.reds.low; reds <= paths->now.reds.high; reds++)
        make_moves(paths, reds);
    if (margin)
        cut_leads(&paths->spare, rows, leads_after(game, paths->machine, paths->toss));
    adopt_spare(paths);
}

void penney_paths_free(penney_paths_t *paths) {
    fmpz_clear(paths->denominator);
    free(paths->now.limbs);
    free(paths->spare.limbs);
}

static void sum_counts(fmpz_t sum, const penney_paths_t *paths, int64_t reds,
                       penney_states_t states, int64_t lead) {
    const penney_counts_t *now = &paths->now;
    fmpz_t count;
    fmpz_init(count);
    fmpz_zero(sum);
    for (size_t state = states.first; state < states.first + states.count; state++) {
        fmpz_set_ui_array(count, slot_at(now, row_of(paths, now, reds, state), lead),
                          (slong)now->width);
        fmpz_add(sum, sum, count);
    }
    fmpz_mul_2exp(sum, sum, paths->dropped * FLINT_BITS);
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
    penney_span_t span = paths->now.reds;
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
        double reds = (double)span_size(reds_after(game, toss));
        double limbs = (double)(span_size(leads_after(game, machine, toss)) *
                                (rough ? ROUGH_WIDTH : width_after(toss_bits, toss + 1)));
        double held = reds * states * limbs;
        if (held > MOST_LIMBS)
            return INFINITY;
        steps += 60 + reds * (8 * moves + 10 * states +
                              limbs * per_limb * (held > CACHED_LIMBS ? 1.5 : 1));
    }
    return steps * (double)game->tosses / SAMPLES;
}
