#include "solvers/penney/play/simulation.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/penney/play/dealer.h"
#include "solvers/penney/play/spotter.h"

typedef struct {
    const penney_game_t *game;
    size_t players, streams;
    penney_spotter_t *spotters; /* one for each stream */
    penney_dealer_t dealer;

    int64_t toss;
    int64_t fresh_from; /* symbols up to this toss have been taken in tricks, or lost to a tie */
    int64_t scores[2];
    size_t finisher; /* of the latest toss with a hit; the number of players if it was shared */

    size_t start_key; /* these two are as the start leaves them */
    int64_t start_fresh_from;

    penney_sample_t *sample; /* NULL but in the first game */
    size_t hit_capacity;
} match_t;

/* Of symbols that are too old to be kept. */
static void drop_old_hits(const match_t *match, penney_sample_t *sample) {
    size_t kept = 0;
    for (size_t i = 0; i < sample->hit_count; i++)
        if (sample->hits[i].toss > match->toss - LIMIT_PENNEY_SAMPLE)
            sample->hits[kept++] = sample->hits[i];
    sample->hit_count = kept;
}

static void note_hit(match_t *match, size_t player, int64_t points) {
    penney_sample_t *sample = match->sample;
    if (sample->hit_count && match->toss - sample->hits[0].toss > 2 * (int64_t)LIMIT_PENNEY_SAMPLE)
        drop_old_hits(match, sample);
    sample->hits = memory_grow(sample->hits, &match->hit_capacity, sample->hit_count + 1,
                               sizeof *sample->hits);
    sample->hits[sample->hit_count++] = (penney_hit_t){match->toss, player, points};
}

static bool has_appeared(const match_t *match, const penney_spotter_t *spotter,
                         const penney_target_t *target) {
    return match->toss - match->fresh_from >= target->length &&
           (target->length <= spotter->depth ||
            penney_spotter_confirms(spotter, target, match->toss));
}

/* Scores the patterns that end on this toss, and returns how many did. */
static size_t score_toss(match_t *match) {
    penney_score_t score = match->game->score;
    int64_t points = score == PENNEY_CARDS ? match->toss - match->fresh_from : 1;
    size_t hits = 0, latest = SIZE_MAX;
    for (size_t stream = 0; stream < match->streams; stream++) {
        const penney_spotter_t *spotter = &match->spotters[stream];
        for (size_t i = spotter->starts[spotter->key]; i < spotter->starts[spotter->key + 1]; i++) {
            const penney_target_t *target = &spotter->targets[spotter->fits[i]];
            if (target->player == latest || !has_appeared(match, spotter, target))
                continue;
            latest = target->player;
            match->finisher = hits++ ? match->players : latest;
            if (score != PENNEY_FIRST)
                match->scores[latest] += points;
            if (match->sample)
                note_hit(match, latest, points);
        }
    }
    return hits;
}

/* Applies the rules to the latest toss, and says whether it ends the game. */
static bool judge_toss(match_t *match) {
    const penney_game_t *game = match->game;
    size_t hits = score_toss(match);
    if (!hits)
        return false;
    penney_ties_t ties = hits > 1 ? game->ties : PENNEY_TIES_DRAW;
    if (game->score != PENNEY_OCCURRENCES && ties != PENNEY_TIES_PLAY_ON)
        match->fresh_from = match->toss;
    if (ties == PENNEY_TIES_DRAW)
        return game->score == PENNEY_FIRST;
    for (size_t i = 1; match->sample && i <= hits; i++)
        match->sample->hits[match->sample->hit_count - i].points = 0;
    return false;
}

/* The start's last symbol is that of toss 0. */
static void play_start(match_t *match) {
    const penney_game_t *game = match->game;
    match->toss = match->fresh_from = -(int64_t)game->start_length;
    for (size_t k = 0; k < game->start_length; k++)
        if (penney_spotter_add(match->spotters, ++match->toss, game->start[k]))
            judge_toss(match);
    match->start_key = match->spotters->key;
    match->start_fresh_from = match->fresh_from;
}

/* The history still holds the start, unless the last game went right round the ring. */
static void new_game(match_t *match) {
    if ((size_t)match->toss + match->game->start_length > PENNEY_HISTORY)
        play_start(match);
    match->spotters->key = match->start_key;
    match->fresh_from = match->start_fresh_from;
    match->scores[0] = match->scores[1] = 0;
    penney_dealer_new_game(&match->dealer);
}

/* Returns the winner, or the number of players for a draw. */
static size_t play(match_t *match) {
    int64_t last = match->game->tosses ? match->game->tosses : INT64_MAX;
    penney_spotter_t *spotters = match->spotters, *end = spotters + match->streams;
    new_game(match);
    for (int64_t toss = 1; toss <= last; toss++) {
        bool fits = false;
        for (penney_spotter_t *spotter = spotters; spotter < end; spotter++)
            fits |= penney_spotter_add(spotter, toss, penney_dealer_draw(&match->dealer));
        match->toss = toss;
        if (fits && judge_toss(match))
            return match->finisher;
    }
    if (match->scores[0] == match->scores[1])
        return match->players;
    return match->scores[0] > match->scores[1] ? 0 : 1;
}

static void keep_sample(const match_t *match, penney_sample_t *sample) {
    sample->length = match->toss;
    sample->kept = (size_t)FLINT_MIN(match->toss, LIMIT_PENNEY_SAMPLE);
    sample->symbols = memory_alloc(match->streams, sample->kept);
    for (size_t stream = 0; stream < match->streams; stream++)
        memcpy(sample->symbols + stream * sample->kept,
               penney_spotter_latest(&match->spotters[stream], match->toss, sample->kept),
               sample->kept);
    memcpy(sample->scores, match->scores, sizeof sample->scores);
    drop_old_hits(match, sample);
}

/* The players who read one stream. */
static penney_lineup_t readers(const penney_game_t *game, penney_lineup_t lineup, size_t stream) {
    return game->separate ? (penney_lineup_t){&lineup.patterns[stream], 1} : lineup;
}

void penney_simulate(penney_simulation_t *simulation, const penney_game_t *game,
                     penney_lineup_t lineup, int64_t games, uint64_t seed) {
    *simulation =
        (penney_simulation_t){.games_won = memory_zeroed(lineup.players + 1, sizeof(int64_t))};
    match_t match = {
        .game = game, .players = lineup.players, .streams = penney_streams(game, lineup.players)};
    match.spotters = memory_alloc(match.streams, sizeof *match.spotters);
    for (size_t stream = 0; stream < match.streams; stream++)
        penney_spotter_init(&match.spotters[stream], game, readers(game, lineup, stream), stream);
    penney_game_t source;
    penney_game_ahead(&source, game, 1);
    penney_dealer_init(&match.dealer, &source, seed);
    play_start(&match);

    match.sample = &simulation->sample;
    for (int64_t played = 0; played < games; played++) {
        size_t winner = play(&match);
        simulation->games_won[winner]++;
        if (match.sample) {
            match.sample->winner = winner;
            keep_sample(&match, match.sample);
            match.sample = NULL;
        }
    }
    penney_game_free(&source);
    for (size_t stream = 0; stream < match.streams; stream++)
        penney_spotter_free(&match.spotters[stream]);
    free(match.spotters);
}

void penney_simulation_free(penney_simulation_t *simulation) {
    free(simulation->games_won);
    free(simulation->sample.symbols);
    free(simulation->sample.hits);
}

double penney_simulation_cost(const penney_game_t *game, penney_lineup_t lineup, double games,
                              double tosses) {
    double cost = 10 * games;
    for (size_t stream = 0; stream < penney_streams(game, lineup.players); stream++)
        cost += tosses * penney_dealer_cost(game) +
                penney_spotter_cost(game, readers(game, lineup, stream), tosses);
    return cost;
}
