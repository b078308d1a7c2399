#include "solvers/penney/race/working.h"

#include <stdlib.h>
#include <string.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>

#include "base/allowance.h"
#include "base/memory.h"
#include "solvers/penney/bits.h"
#include "solvers/penney/catalog.h"
#include "solvers/penney/cost.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/linear/linear.h"
#include "solvers/penney/states/tracker.h"

typedef struct {
    penney_working_t *working;
    penney_tracker_t tracker;
    penney_catalog_t states;
    uint64_t *matches, *progress; /* scratch rows */
    size_t step_capacity, seen_capacity, winner_count, winner_capacity;
} lister_t;

static bool list_tosses(penney_working_t *working, const penney_game_t *game) {
    uint8_t drawn[LIMIT_PENNEY_FACES];
    size_t kinds = 0, tosses = 1;
    for (size_t symbol = 0; symbol < game->symbols; symbol++)
        if (!fmpz_is_zero(&game->weights[symbol]))
            drawn[kinds++] = (uint8_t)symbol;
    for (size_t stream = 0; stream < working->streams; stream++)
        if ((tosses *= kinds) > LIMIT_PENNEY_WORKING_TOSSES)
            return false;
    working->tosses = tosses;
    working->symbols = memory_alloc(tosses, working->streams);
    working->weights = _fmpz_vec_init((slong)tosses);
    fmpz_pow_ui(working->total, game->total, working->streams);
    for (size_t toss = 0; kinds && toss < tosses; toss++) {
        uint8_t *symbols = working->symbols + toss * working->streams;
        for (size_t stream = working->streams, rank = toss; stream--; rank /= kinds)
            symbols[stream] = drawn[rank % kinds];
        fmpz_one(&working->weights[toss]);
        penney_multiply_by_weights(&working->weights[toss], game, symbols, working->streams);
    }
    return true;
}

/* The length of the longest match in progress on a stream. */
static size_t longest_match(const lister_t *lister, size_t stream) {
    penney_reach_t reach = penney_tracker_reach(&lister->tracker, stream);
    size_t longest = 0;
    for (size_t place = reach.from, length = 0; place < reach.to; place++) {
        length = bits_has(lister->tracker.firsts, place) ? 1 : length + 1;
        if (bits_has(lister->progress, place))
            longest = FLINT_MAX(longest, length);
    }
    return longest;
}

/* Makes room for what the newest state has seen on a stream, and returns it. */
static uint8_t *add_seen(lister_t *lister, size_t stream, size_t length) {
    penney_working_t *working = lister->working;
    size_t *start = &working->seen_starts[(lister->states.count - 1) * working->streams + stream];
    start[1] = start[0] + length;
    working->seen = memory_grow(working->seen, &lister->seen_capacity, start[1] + 1, 1);
    return working->seen + start[0];
}

static void list_start(lister_t *lister) {
    const penney_game_t *game = lister->tracker.game;
    penney_tracker_start(&lister->tracker, lister->progress);
    penney_catalog_number(&lister->states, lister->progress, lister->tracker.words);
    size_t length = longest_match(lister, 0);
    uint8_t *seen = add_seen(lister, 0, length);
    if (length)
        memcpy(seen, game->start + game->start_length - length, length);
    for (size_t stream = 1; stream < lister->working->streams; stream++)
        add_seen(lister, stream, 0);
}

/* No match is more than one longer than the longest before it. */
static void note_seen(lister_t *lister, size_t from, const uint8_t *symbols) {
    for (size_t stream = 0; stream < lister->working->streams; stream++) {
        size_t length = longest_match(lister, stream);
        uint8_t *seen = add_seen(lister, stream, length);
        if (!length)
            continue;
        penney_run_t before = penney_working_seen(lister->working, from, stream);
        memcpy(seen, before.symbols + before.length - (length - 1), length - 1);
        seen[length - 1] = symbols[stream];
    }
}

static void note_winners(lister_t *lister, penney_step_t *step) {
    const penney_tracker_t *tracker = &lister->tracker;
    uint32_t latest = PENNEY_NOBODY, **winners = &lister->working->winners;
    for (size_t word = 0; word < tracker->words; word++) {
        for (uint64_t bits = tracker->finished[word]; bits; bits &= bits - 1) {
            uint32_t owner = tracker->owners[bits_lowest(word, bits)];
            if (owner == latest)
                continue;
            *winners = memory_grow(*winners, &lister->winner_capacity, lister->winner_count + 1,
                                   sizeof owner);
            (*winners)[lister->winner_count++] = latest = owner;
            step->winner_count++;
        }
    }
}

static penney_step_t take_step(lister_t *lister, size_t state, size_t toss) {
    penney_tracker_t *tracker = &lister->tracker;
    const uint8_t *symbols = lister->working->symbols + toss * lister->working->streams;
    memset(lister->matches, 0, tracker->words * sizeof *lister->matches);
    for (size_t stream = 0; stream < lister->working->streams; stream++)
        penney_tracker_match(tracker, stream, symbols[stream], lister->matches);

    penney_step_t step = {.first_winner = lister->winner_count};
    if (penney_tracker_toss(tracker, penney_catalog_key(&lister->states, state), lister->matches,
                            lister->progress) != PENNEY_NOBODY) {
        note_winners(lister, &step);
        return step;
    }
    size_t known = lister->states.count;
    step.state = penney_catalog_number(&lister->states, lister->progress, tracker->words);
    if (step.state == known)
        note_seen(lister, state, symbols);
    return step;
}

static penney_working_status_t list_states(lister_t *lister) {
    penney_working_t *working = lister->working;
    list_start(lister);
    for (size_t at = 0; at < lister->states.count * working->tosses; at++) {
        working->steps =
            memory_grow(working->steps, &lister->step_capacity, at + 1, sizeof *working->steps);
        working->steps[at] = take_step(lister, at / working->tosses, at % working->tosses);
        if (lister->states.count > LIMIT_PENNEY_WORKING_STATES)
            return PENNEY_WORKING_TOO_MANY_STATES;
        if (FLINT_MAX(lister->states.count * working->tosses, lister->winner_count / 2) >
            LIMIT_PENNEY_WORKING_STEPS)
            return PENNEY_WORKING_TOO_MANY_STEPS;
    }
    working->states = lister->states.count;
    return PENNEY_WORKING_LISTED;
}

/* In a numerator or denominator, at most. */
static double value_bits(const penney_working_t *working) {
    return (double)working->states * fmpz_dlog(working->total) / M_LN2;
}

static size_t value_count(const penney_working_t *working) {
    return working->states * (working->players + 1);
}

penney_working_status_t penney_working_list(penney_working_t *working, const penney_game_t *game,
                                            penney_lineup_t lineup) {
    *working = (penney_working_t){.players = lineup.players,
                                  .streams = penney_streams(game, lineup.players)};
    if (!list_tosses(working, game))
        return PENNEY_WORKING_TOO_MANY_TOSSES;
    working->seen_starts =
        memory_zeroed((LIMIT_PENNEY_WORKING_STATES + 1) * working->streams + 1, sizeof(size_t));
    lister_t lister = {.working = working};
    penney_tracker_init(&lister.tracker, game, lineup);
    lister.matches = memory_alloc(2 * lister.tracker.words, sizeof(uint64_t));
    lister.progress = lister.matches + lister.tracker.words;
    penney_working_status_t status = list_states(&lister);
    free(lister.matches);
    penney_catalog_free(&lister.states);
    penney_tracker_free(&lister.tracker);
    double digits = 2 * log10(2) * value_bits(working) * (double)value_count(working);
    return digits > (double)allowance_answer_bytes(LIMIT_PENNEY_WORKING_DIGITS)
               ? PENNEY_WORKING_TOO_MANY_DIGITS
               : status;
}

double penney_working_cost(const penney_working_t *working) {
    double states = (double)working->states, bits = value_bits(working);
    double each_column = states * states * (1 + bits / 32) * (1 + bits / states / 32);
    return penney_system_cost(states, bits / states, bits) +
           (double)(working->players + 1) * each_column +
           (double)value_count(working) * (1000 + 2 * penney_fraction_cost(bits)) +
           400 * states * (double)working->tosses;
}

/* A state's value is the mean of those that its tosses lead to, and a wait is 1 more than that. */
void penney_working_solve(penney_working_t *working) {
    slong states = (slong)working->states, players = (slong)working->players;
    fmpz_mat_t system, known, solution;
    fmpz_mat_init(system, states, states);
    fmpz_mat_init(known, states, players + 1);
    fmpz_mat_init(solution, states, players + 1);
    const penney_step_t *step = working->steps;
    for (slong state = 0; state < states; state++) {
        fmpz_set(fmpz_mat_entry(system, state, state), working->total);
        fmpz_set(fmpz_mat_entry(known, state, players), working->total);
        for (size_t toss = 0; toss < working->tosses; toss++, step++) {
            if (step->winner_count == 0) {
                fmpz *entry = fmpz_mat_entry(system, state, (slong)step->state);
                fmpz_sub(entry, entry, &working->weights[toss]);
            } else if (step->winner_count == 1) {
                fmpz *entry = fmpz_mat_entry(known, state, working->winners[step->first_winner]);
                fmpz_add(entry, entry, &working->weights[toss]);
            }
        }
    }
    fmpz_t denominator;
    fmpz_init(denominator);
    penney_solve(solution, denominator, system, known);
    fmpq *value = working->values = _fmpq_vec_init((slong)value_count(working));
    for (slong state = 0; state < states; state++)
        for (slong column = 0; column <= players; column++)
            fmpq_set_fmpz_frac(value++, fmpz_mat_entry(solution, state, column), denominator);
    fmpz_clear(denominator);
    fmpz_mat_clear(system);
    fmpz_mat_clear(known);
    fmpz_mat_clear(solution);
}

void penney_working_free(penney_working_t *working) {
    if (working->weights)
        _fmpz_vec_clear(working->weights, (slong)working->tosses);
    if (working->values)
        _fmpq_vec_clear(working->values, (slong)value_count(working));
    fmpz_clear(working->total);
    free(working->symbols);
    free(working->steps);
    free(working->winners);
    free(working->seen);
    free(working->seen_starts);
}
