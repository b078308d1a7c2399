#include "solvers/penney/simulation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <flint/flint.h>
#include <flint/longlong.h>

#include "base/memory.h"
#include "solvers/penney/dealer.h"
#include "solvers/penney/limits.h"

enum {
    KEY_BITS = 12,   /* so that the index stays in the first-level cache */
    HISTORY = 32768, /* symbols remembered; a power of two */
};
_Static_assert(HISTORY >= LIMIT_PENNEY_LENGTH && HISTORY >= LIMIT_PENNEY_SAMPLE, "too short");

/* A key packs the latest symbols, the newest lowest. Its players are those whose patterns they fit,
 * as far as they go. */
typedef struct {
    unsigned symbol_bits;
    size_t depth; /* symbols in a key */
    size_t keys;
    uint32_t *starts; /* of each key's players, and one past the last */
    uint16_t *players;
} index_t;

typedef struct {
    const penney_game_t *game;
    penney_lineup_t lineup;
    index_t index;
    penney_dealer_t dealer;
    uint8_t history[2 * HISTORY]; /* a ring, twice over, so that any run lies in one piece */

    int64_t toss;
    int64_t fresh_from; /* symbols up to this toss have been taken in tricks */
    int64_t scores[2];
    size_t finisher; /* of the latest toss with a hit; the number of players if it was shared */

    penney_sample_t *sample; /* NULL after the first game */
    size_t hit_capacity;
} match_t;

static index_t shape_index(const penney_game_t *game, penney_lineup_t lineup) {
    index_t index = {.symbol_bits = (unsigned)FLINT_BIT_COUNT((game->symbols - 1) | 1)};
    for (size_t player = 0; player < lineup.players; player++)
        index.depth = FLINT_MAX(index.depth, lineup.patterns[player].length);
    index.depth = FLINT_MIN(index.depth, KEY_BITS / index.symbol_bits);
    index.keys = (size_t)1 << (index.depth * index.symbol_bits);
    return index;
}

static bool fits_key(const match_t *match, const penney_pattern_t *pattern, size_t key) {
    unsigned bits = match->index.symbol_bits;
    for (size_t back = 1; back <= FLINT_MIN(match->index.depth, pattern->length); back++) {
        if (!penney_matches(match->game, key & ((1U << bits) - 1),
                            pattern->symbols[pattern->length - back]))
            return false;
        key >>= bits;
    }
    return true;
}

static void build_index(match_t *match) {
    index_t *index = &match->index;
    *index = shape_index(match->game, match->lineup);
    index->starts = memory_zeroed(index->keys + 1, sizeof *index->starts);
    size_t count = 0, capacity = 0;
    for (size_t key = 0; key < index->keys; key++) {
        for (size_t player = 0; player < match->lineup.players; player++) {
            if (!fits_key(match, &match->lineup.patterns[player], key))
                continue;
            index->players = memory_grow(index->players, &capacity, count + 1, sizeof(uint16_t));
            index->players[count++] = (uint16_t)player;
        }
        index->starts[key + 1] = (uint32_t)count;
    }
}

static const uint8_t *latest_symbols(const match_t *match, size_t count) {
    return match->history + ((size_t)match->toss + 1 - count) % HISTORY;
}

/* The key has already matched the end of the pattern. */
static bool has_appeared(const match_t *match, const penney_pattern_t *pattern) {
    if ((size_t)(match->toss - match->fresh_from) < pattern->length)
        return false;
    if (pattern->length <= match->index.depth)
        return true;
    const uint8_t *drawn = latest_symbols(match, pattern->length);
    size_t rest = pattern->length - match->index.depth;
    if (!match->game->wild)
        return memcmp(drawn, pattern->symbols, rest) == 0;
    for (size_t k = 0; k < rest; k++)
        if (!penney_matches(match->game, drawn[k], pattern->symbols[k]))
            return false;
    return true;
}

static void note_hit(match_t *match, size_t player, int64_t points) {
    penney_sample_t *sample = match->sample;
    sample->hits = memory_grow(sample->hits, &match->hit_capacity, sample->hit_count + 1,
                               sizeof *sample->hits);
    sample->hits[sample->hit_count++] = (penney_hit_t){match->toss, player, points};
}

/* Scores the patterns that end on this toss, and says whether any did. */
static bool score_toss(match_t *match, size_t key) {
    penney_score_t score = match->game->score;
    int64_t points = score == PENNEY_CARDS ? match->toss - match->fresh_from : 1;
    bool hit = false;
    for (size_t i = match->index.starts[key]; i < match->index.starts[key + 1]; i++) {
        size_t player = match->index.players[i];
        if (!has_appeared(match, &match->lineup.patterns[player]))
            continue;
        match->finisher = hit ? match->lineup.players : player;
        hit = true;
        if (score != PENNEY_FIRST)
            match->scores[player] += points;
        if (match->sample)
            note_hit(match, player, points);
    }
    if (hit && score != PENNEY_OCCURRENCES)
        match->fresh_from = match->toss;
    return hit;
}

/* Returns the winner, or the number of players for a draw. */
static size_t play(match_t *match) {
    const index_t index = match->index;
    int64_t last = match->game->tosses ? match->game->tosses : INT64_MAX;
    match->fresh_from = match->scores[0] = match->scores[1] = 0;
    penney_dealer_new_game(&match->dealer);
    size_t key = 0;
    for (int64_t toss = 1; toss <= last; toss++) {
        uint8_t symbol = penney_dealer_draw(&match->dealer);
        match->toss = toss;
        size_t at = (size_t)toss % HISTORY;
        match->history[at] = match->history[at + HISTORY] = symbol;
        key = (key << index.symbol_bits | symbol) & (index.keys - 1);
        if (index.starts[key] != index.starts[key + 1] && score_toss(match, key) &&
            match->game->score == PENNEY_FIRST)
            return match->finisher;
    }
    if (match->scores[0] == match->scores[1])
        return match->lineup.players;
    return match->scores[0] > match->scores[1] ? 0 : 1;
}

static void keep_sample(const match_t *match, penney_sample_t *sample) {
    sample->length = match->toss;
    sample->kept = (size_t)FLINT_MIN(match->toss, LIMIT_PENNEY_SAMPLE);
    size_t skipped = (size_t)match->toss - sample->kept;
    memcpy(sample->symbols, latest_symbols(match, sample->kept), sample->kept);
    memcpy(sample->scores, match->scores, sizeof sample->scores);
    size_t kept_hits = 0;
    for (size_t i = 0; i < sample->hit_count; i++)
        if ((size_t)sample->hits[i].toss > skipped)
            sample->hits[kept_hits++] = sample->hits[i];
    sample->hit_count = kept_hits;
}

void penney_simulate(penney_simulation_t *simulation, const penney_game_t *game,
                     penney_lineup_t lineup, int64_t games, uint64_t seed) {
    *simulation =
        (penney_simulation_t){.games_won = memory_zeroed(lineup.players + 1, sizeof(int64_t))};
    match_t match = {.game = game, .lineup = lineup, .sample = &simulation->sample};
    build_index(&match);
    penney_dealer_init(&match.dealer, game, seed);
    for (int64_t played = 0; played < games; played++) {
        size_t winner = play(&match);
        simulation->games_won[winner]++;
        if (match.sample) {
            match.sample->winner = winner;
            keep_sample(&match, match.sample);
            match.sample = NULL;
        }
    }
    free(match.index.starts);
    free(match.index.players);
}

void penney_simulation_free(penney_simulation_t *simulation) {
    free(simulation->games_won);
    free(simulation->sample.hits);
}

static double chance_to_match(const penney_game_t *game, uint8_t letter) {
    const fmpz *weight = &game->weights[letter];
    double log_total = fmpz_dlog(game->total);
    double wild = game->wild ? exp(fmpz_dlog(&game->weights[PENNEY_GREEN]) - log_total) : 0;
    return wild + (fmpz_is_zero(weight) ? 0 : exp(fmpz_dlog(weight) - log_total));
}

/* On an average toss. The pattern is compared if the key fits, until a symbol differs. */
static double comparing_cost(const penney_game_t *game, const penney_pattern_t *pattern,
                             size_t depth) {
    size_t rest = pattern->length - FLINT_MIN(depth, pattern->length);
    double chance = 1, compared = 0;
    for (size_t k = rest; k < pattern->length; k++)
        chance *= chance_to_match(game, pattern->symbols[k]);
    double cost = 6 * chance;
    for (size_t k = 0; k < rest; k++) {
        compared += chance;
        chance *= chance_to_match(game, pattern->symbols[k]);
    }
    return cost + compared * (game->wild ? 6 : 1.0 / 16);
}

double penney_simulation_cost(const penney_game_t *game, penney_lineup_t lineup, double games,
                              double tosses) {
    size_t depth = shape_index(game, lineup).depth;
    double each_toss = penney_dealer_cost(game);
    for (size_t player = 0; player < lineup.players; player++)
        each_toss += comparing_cost(game, &lineup.patterns[player], depth);
    return 10 * games + tosses * each_toss;
}
