#include "solvers/penney/play/spotter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <flint/flint.h>
#include <flint/longlong.h>

#include "base/memory.h"

enum {
    KEY_BITS = 12,         /* so that the index stays in the first-level cache */
    MOST_TRIALS = 1 << 24, /* of a target against a key, which also bounds the index's size */
};
_Static_assert(PENNEY_HISTORY >= LIMIT_PENNEY_LENGTH && PENNEY_HISTORY >= LIMIT_PENNEY_SAMPLE,
               "too short");

/* Lists the targets, and chooses the keys. */
static penney_spotter_t shape(const penney_game_t *game, penney_lineup_t lineup,
                              size_t first_player) {
    penney_spotter_t spotter = {.game = game,
                                .symbol_bits = (unsigned)FLINT_BIT_COUNT((game->symbols - 1) | 1)};
    size_t capacity = 0;
    for (size_t player = 0; player < lineup.players; player++) {
        const penney_pattern_t *pattern = &lineup.patterns[player];
        for (size_t first = 0, length; first < penney_pattern_size(pattern); first += length) {
            length = penney_alternative_length(pattern, first);
            spotter.targets = memory_grow(spotter.targets, &capacity, spotter.target_count + 1,
                                          sizeof *spotter.targets);
            spotter.targets[spotter.target_count++] = (penney_target_t){
                pattern, (uint32_t)(first_player + player), (uint32_t)first, (uint32_t)length};
            spotter.depth = FLINT_MAX(spotter.depth, length);
        }
    }
    spotter.depth = FLINT_MIN(spotter.depth, KEY_BITS / spotter.symbol_bits);
    while (spotter.target_count << (spotter.depth * spotter.symbol_bits) > MOST_TRIALS)
        spotter.depth--;
    spotter.keys = (size_t)1 << (spotter.depth * spotter.symbol_bits);
    return spotter;
}

static bool fits_key(const penney_spotter_t *spotter, const penney_target_t *target, size_t key) {
    unsigned bits = spotter->symbol_bits;
    for (size_t back = 1; back <= FLINT_MIN(spotter->depth, target->length); back++, key >>= bits)
        if (!penney_pattern_takes(target->pattern, spotter->game,
                                  target->first + target->length - back, key & ((1U << bits) - 1)))
            return false;
    return true;
}

void penney_spotter_init(penney_spotter_t *spotter, const penney_game_t *game,
                         penney_lineup_t lineup, size_t first_player) {
    *spotter = shape(game, lineup, first_player);
    spotter->history = memory_alloc(2, PENNEY_HISTORY);
    spotter->starts = memory_zeroed(spotter->keys + 1, sizeof *spotter->starts);
    size_t count = 0, capacity = 0;
    for (size_t key = 0; key < spotter->keys; key++) {
        for (size_t i = 0; i < spotter->target_count; i++) {
            if (!fits_key(spotter, &spotter->targets[i], key))
                continue;
            spotter->fits = memory_grow(spotter->fits, &capacity, count + 1, sizeof(uint32_t));
            spotter->fits[count++] = (uint32_t)i;
        }
        spotter->starts[key + 1] = (uint32_t)count;
    }
}

void penney_spotter_free(penney_spotter_t *spotter) {
    free(spotter->targets);
    free(spotter->starts);
    free(spotter->fits);
    free(spotter->history);
}

static bool compares_bytes(const penney_game_t *game, const penney_target_t *target) {
    return !game->wild && !target->pattern->places;
}

bool penney_spotter_confirms(const penney_spotter_t *spotter, const penney_target_t *target,
                             int64_t toss) {
    const uint8_t *drawn = penney_spotter_latest(spotter, toss, target->length);
    size_t rest = target->length - spotter->depth;
    if (compares_bytes(spotter->game, target))
        return memcmp(drawn, target->pattern->symbols, rest) == 0;
    for (size_t k = 0; k < rest; k++)
        if (!penney_pattern_takes(target->pattern, spotter->game, target->first + k, drawn[k]))
            return false;
    return true;
}

static double chance_to_match(const penney_game_t *game, const double *chances,
                              const penney_target_t *target, size_t place) {
    const penney_pattern_t *pattern = target->pattern;
    if (!pattern->places)
        return chances[pattern->symbols[place]] + (game->wild ? chances[PENNEY_GREEN] : 0);
    double chance = 0;
    for (size_t symbol = 0; symbol < game->symbols; symbol++)
        if (penney_pattern_takes(pattern, game, target->first + place, symbol))
            chance += chances[symbol];
    return chance;
}

/* On an average toss. The target is compared if the key fits, until a symbol differs. */
static double comparing_cost(const penney_spotter_t *spotter, const double *chances,
                             const penney_target_t *target) {
    size_t rest = target->length - FLINT_MIN(spotter->depth, target->length);
    double chance = 1, compared = 0;
    for (size_t k = rest; k < target->length; k++)
        chance *= chance_to_match(spotter->game, chances, target, k);
    double cost = 6 * chance;
    for (size_t k = 0; k < rest; k++) {
        compared += chance;
        chance *= chance_to_match(spotter->game, chances, target, k);
    }
    return cost + compared * (compares_bytes(spotter->game, target) ? 1.0 / 16 : 6);
}

double penney_spotter_cost(const penney_game_t *game, penney_lineup_t lineup, double tosses) {
    double chances[LIMIT_PENNEY_FACES] = {0};
    for (size_t symbol = 0; symbol < game->symbols; symbol++)
        if (!fmpz_is_zero(&game->weights[symbol]))
            chances[symbol] = exp(fmpz_dlog(&game->weights[symbol]) - fmpz_dlog(game->total));
    penney_spotter_t spotter = shape(game, lineup, 0);
    double cost = 10 * (double)(spotter.keys * spotter.target_count);
    for (size_t i = 0; i < spotter.target_count; i++)
        cost += tosses * comparing_cost(&spotter, chances, &spotter.targets[i]);
    penney_spotter_free(&spotter);
    return cost;
}
