#include "solvers/penney/states/tracker.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/penney/bits.h"

/* Finding which matches outrun which takes a row for each place and symbol. */
#define MOST_OUTRUN_WORDS 1.6e7

static void lay_out(penney_tracker_t *tracker, const penney_pattern_t *pattern, size_t player) {
    const penney_game_t *game = tracker->game;
    for (size_t k = 0, bit = tracker->offsets[player]; bit < tracker->offsets[player + 1];
         k++, bit++) {
        tracker->owners[bit] = (uint32_t)player;
        if (k == 0 || penney_pattern_ends_at(pattern, k - 1))
            bits_set(tracker->firsts, bit);
        if (penney_pattern_ends_at(pattern, k))
            bits_set(tracker->lasts, bit);
        if (game->wild)
            bits_set(tracker->matches + PENNEY_GREEN * tracker->words, bit);
        if (!pattern->places)
            bits_set(tracker->matches + pattern->symbols[k] * tracker->words, bit);
        for (size_t letter = 0; pattern->places && letter < game->letters; letter++)
            if (penney_place_takes(&pattern->places[k], letter))
                bits_set(tracker->matches + letter * tracker->words, bit);
    }
}

/* The match at `place` outruns another if its next place takes all that the other's does, and it
 * then either outruns it still, or finishes. A finish on the same toss counts for one owner. */
static void find_outrun(penney_tracker_t *tracker, size_t place) {
    const penney_game_t *game = tracker->game;
    size_t words = tracker->words, next = place + 1, owner = tracker->owners[place];
    uint64_t *row = tracker->outruns + place * words;
    for (size_t word = 0; word < words; word++) {
        uint64_t own = bits_between(word, tracker->offsets[owner], tracker->offsets[owner + 1]);
        uint64_t unfinished =
            bits_between(word, 0, tracker->offsets[tracker->players]) & ~tracker->lasts[word];
        row[word] = bits_has(tracker->lasts, next) ? own | (game->separate ? 0 : unfinished)
                                                   : row[words + word] & unfinished;
    }
    for (size_t symbol = 0; symbol < game->symbols; symbol++) {
        const uint64_t *matches = tracker->matches + symbol * words;
        if (!bits_has(matches, next))
            for (size_t word = 0; word < words; word++)
                row[word] &= ~matches[word];
    }
    for (size_t word = 0; word < words; word++)
        row[word] = row[word] >> 1 | (word + 1 < words ? row[word + 1] << 63 : 0);
    bits_clear(row, place);
    for (size_t word = 0; word < words; word++)
        if (row[word] & ~tracker->lasts[word])
            bits_set(tracker->leaders, place);
}

static void find_outruns(penney_tracker_t *tracker) {
    const penney_game_t *game = tracker->game;
    size_t places = tracker->offsets[tracker->players];
    double work = (double)(places * tracker->words * (game->symbols + 2));
    if (game->score == PENNEY_OCCURRENCES || work > MOST_OUTRUN_WORDS ||
        (game->ties == PENNEY_TIES_PLAY_ON && (tracker->players > 1 || game->start_length)))
        return;
    tracker->cost += 2 * work;
    tracker->outruns = memory_zeroed(places * tracker->words, sizeof(uint64_t));
    for (size_t place = places; place--;)
        if (!bits_has(tracker->lasts, place))
            find_outrun(tracker, place);
}

/* Without a place that takes several letters, there are no more kinds of progress than places. */
static bool has_choices(penney_lineup_t lineup) {
    for (const penney_pattern_t *it = lineup.patterns; it < lineup.patterns + lineup.players; it++)
        for (size_t k = 0; it->places && k < it->place_count; k++)
            if (penney_place_size(&it->places[k]) > 1)
                return true;
    return false;
}

void penney_tracker_init(penney_tracker_t *tracker, const penney_game_t *game,
                         penney_lineup_t lineup) {
    *tracker = (penney_tracker_t){.game = game, .players = lineup.players};
    tracker->offsets = memory_zeroed(lineup.players + 1, sizeof *tracker->offsets);
    size_t places = 0;
    for (size_t player = 0; player < lineup.players; player++) {
        /* A start may hold cards of which the deck has none left. */
        if (game->start_length || penney_pattern_possible(&lineup.patterns[player], game))
            places += penney_pattern_size(&lineup.patterns[player]);
        tracker->offsets[player + 1] = places;
    }
    size_t words = tracker->words = places / 64 + 1;
    tracker->firsts = memory_zeroed((4 + game->symbols) * words, sizeof(uint64_t));
    tracker->lasts = tracker->firsts + words;
    tracker->finished = tracker->lasts + words;
    tracker->leaders = tracker->finished + words;
    tracker->matches = tracker->leaders + words;
    tracker->owners = memory_alloc(places, sizeof *tracker->owners);
    for (size_t player = 0; player < lineup.players; player++)
        lay_out(tracker, &lineup.patterns[player], player);
    tracker->cost = (double)game->start_length * (10 + 3 * (double)words);
    if (!penney_lineup_is_plain(lineup))
        tracker->cost += 2 * (double)(places * game->letters);
    if (has_choices(lineup))
        find_outruns(tracker);
}

void penney_tracker_free(penney_tracker_t *tracker) {
    free(tracker->offsets);
    free(tracker->owners);
    free(tracker->firsts);
    free(tracker->outruns);
}

penney_reach_t penney_tracker_reach(const penney_tracker_t *tracker, size_t stream) {
    if (tracker->game->separate)
        return (penney_reach_t){tracker->offsets[stream], tracker->offsets[stream + 1]};
    return (penney_reach_t){0, tracker->offsets[tracker->players]};
}

void penney_tracker_match(const penney_tracker_t *tracker, size_t stream, size_t symbol,
                          uint64_t *matches) {
    penney_reach_t reach = penney_tracker_reach(tracker, stream);
    for (size_t word = reach.from / 64; word <= reach.to / 64; word++)
        matches[word] |= tracker->matches[symbol * tracker->words + word] &
                         bits_between(word, reach.from, reach.to);
}

/* From the last place down, since a match usually outruns those behind it. */
static void forget_outrun(penney_tracker_t *tracker, uint64_t *progress) {
    for (size_t word = tracker->words; word--;) {
        for (uint64_t left = progress[word] & tracker->leaders[word]; left;
             left &= progress[word]) {
            size_t bit = 63 - (size_t)__builtin_clzll(left);
            const uint64_t *outrun = tracker->outruns + (64 * word + bit) * tracker->words;
            for (size_t other = 0; other < tracker->words; other++)
                progress[other] &= ~outrun[other];
            left ^= UINT64_C(1) << bit;
            tracker->cost += 4 + 2 * (double)tracker->words;
        }
    }
}

uint32_t penney_tracker_toss(penney_tracker_t *tracker, const uint64_t *from,
                             const uint64_t *matches, uint64_t *to) {
    uint32_t finisher = PENNEY_NOBODY, several = (uint32_t)tracker->players;
    uint64_t carry = 0;
    for (size_t word = 0; word < tracker->words; word++) {
        uint64_t matched = (from[word] << 1 | carry | tracker->firsts[word]) & matches[word];
        uint64_t done = tracker->finished[word] = matched & tracker->lasts[word];
        carry = from[word] >> 63;
        to[word] = matched ^ done;
        for (; done && finisher != several; done &= done - 1) {
            uint32_t owner = tracker->owners[bits_lowest(word, done)];
            finisher = finisher == PENNEY_NOBODY || finisher == owner ? owner : several;
        }
    }
    const penney_game_t *game = tracker->game;
    if (finisher != PENNEY_NOBODY && game->score != PENNEY_OCCURRENCES &&
        game->ties != PENNEY_TIES_PLAY_ON)
        memset(to, 0, tracker->words * sizeof *to);
    else if (tracker->outruns)
        forget_outrun(tracker, to);
    return finisher == several && game->ties != PENNEY_TIES_DRAW ? PENNEY_NOBODY : finisher;
}

size_t penney_tracker_start(penney_tracker_t *tracker, uint64_t *progress) {
    const penney_game_t *game = tracker->game;
    size_t ends_after = 0;
    memset(progress, 0, tracker->words * sizeof *progress);
    for (size_t k = 0; k < game->start_length; k++) {
        const uint64_t *matches = tracker->matches + game->start[k] * tracker->words;
        if (penney_tracker_toss(tracker, progress, matches, progress) != PENNEY_NOBODY &&
            !ends_after)
            ends_after = k + 1;
    }
    return ends_after;
}

size_t penney_start_ends_after(const penney_game_t *game, penney_lineup_t lineup) {
    if (!game->start_length)
        return 0;
    penney_tracker_t tracker;
    penney_tracker_init(&tracker, game, lineup);
    uint64_t *progress = memory_alloc(tracker.words, sizeof *progress);
    size_t ends_after = penney_tracker_start(&tracker, progress);
    free(progress);
    penney_tracker_free(&tracker);
    return ends_after;
}
