#include "solvers/penney/states/automaton.h"

#include <stdlib.h>
#include <string.h>

#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "solvers/penney/bits.h"
#include "solvers/penney/catalog.h"

/* Where an estimate gives up. Refusing must be quick. */
#define MOST_STEPS 2e8
#define MOST_STATE_WORDS 4e6

/* The kinds of toss that the patterns tell apart. A key is the row of places that the toss matches,
 * and one more word, which is 1 for a deck's red card. */
typedef struct {
    penney_catalog_t keys;
    fmpz *weights;
    slong capacity;
} tosses_t;

typedef struct {
    penney_automaton_t *automaton;
    penney_tracker_t tracker;
    tosses_t tosses;
    uint64_t *row; /* scratch, as long as a key */
    uint64_t *tie; /* see merge_ties() */
    bool may_give_up;

    size_t edge_capacity;
    size_t *latest; /* the edge last made for each finisher, and then for each state entered */
    size_t latest_count, latest_capacity;
} builder_t;

static void free_tosses(tosses_t *tosses) {
    penney_catalog_free(&tosses->keys);
    _fmpz_vec_clear(tosses->weights, tosses->capacity);
}

static tosses_t room_for_tosses(size_t most) {
    return (tosses_t){.weights = _fmpz_vec_init((slong)most), .capacity = (slong)most};
}

static bool too_large(const builder_t *builder, size_t rows) {
    return builder->may_give_up &&
           (builder->automaton->cost > MOST_STEPS ||
            (double)(rows * (builder->tracker.words + 16)) > MOST_STATE_WORDS);
}

/* Of one toss in one state. */
static double toss_cost(const builder_t *builder) {
    double words = (double)builder->tracker.words;
    double weight_words = (double)fmpz_size(builder->automaton->total);
    return 40 + 4 * words + (weight_words > 1 ? 40 * weight_words : 0);
}

/* A place that is a whole alternative finishes at once, and leaves no progress. Where a toss
 * finishes several players so, it is a tie whoever they are, and the first such toss stands for the
 * rest. Otherwise twenty players who each wait for one head would make a million kinds of toss. */
static void merge_ties(builder_t *builder) {
    const penney_tracker_t *tracker = &builder->tracker;
    uint32_t first = PENNEY_NOBODY, last = PENNEY_NOBODY;
    for (size_t word = 0; word < tracker->words; word++) {
        uint64_t done = builder->row[word] & tracker->firsts[word] & tracker->lasts[word];
        for (; done && first == last; done &= done - 1) {
            last = tracker->owners[bits_lowest(word, done)];
            first = FLINT_MIN(first, last);
        }
    }
    if (first == last)
        return;
    if (!builder->tie)
        builder->tie = memcpy(memory_alloc(tracker->words, sizeof(uint64_t)), builder->row,
                              tracker->words * sizeof(uint64_t));
    for (size_t word = 0; word < tracker->words; word++)
        builder->row[word] ^= (builder->row[word] ^ builder->tie[word]) & tracker->firsts[word] &
                              tracker->lasts[word];
}

/* Combines each kind of toss so far with each symbol of one more stream. */
static bool add_stream(builder_t *builder, size_t stream) {
    const penney_game_t *game = builder->tracker.game;
    size_t words = builder->tracker.words, most = builder->tosses.keys.count * game->symbols;
    builder->automaton->cost += (double)most * toss_cost(builder);
    if (too_large(builder, builder->tosses.keys.count + most / 8))
        return false;
    tosses_t before = builder->tosses, *tosses = &builder->tosses;
    *tosses = room_for_tosses(most);
    bool deck = game->kind == PENNEY_DECK;
    for (size_t i = 0; i < most; i++) {
        size_t kind = i / game->symbols, symbol = i % game->symbols;
        if (fmpz_is_zero(&game->weights[symbol]))
            continue;
        memcpy(builder->row, penney_catalog_key(&before.keys, kind), words * sizeof(uint64_t));
        penney_tracker_match(&builder->tracker, stream, symbol, builder->row);
        merge_ties(builder);
        builder->row[words] = deck && symbol == PENNEY_RED;
        fmpz_addmul(&tosses->weights[penney_catalog_number(&tosses->keys, builder->row, words + 1)],
                    &before.weights[kind], deck ? &(fmpz){1} : &game->weights[symbol]);
    }
    free_tosses(&before);
    _fmpz_vec_sum(builder->automaton->total, tosses->weights, (slong)tosses->keys.count);
    return true;
}

static bool list_tosses(builder_t *builder) {
    builder->tosses = room_for_tosses(1);
    penney_catalog_number(&builder->tosses.keys, builder->row, builder->tracker.words + 1);
    fmpz_one(&builder->tosses.weights[0]);
    bool fits = true;
    size_t streams = penney_streams(builder->tracker.game, builder->tracker.players);
    for (size_t stream = 0; fits && stream < streams; stream++)
        fits = add_stream(builder, stream);
    return fits;
}

static bool same_way(const penney_edge_t *a, const penney_edge_t *b) {
    return a->from == b->from && a->to == b->to && a->finisher == b->finisher && a->red == b->red;
}

static void add_edge(builder_t *builder, penney_edge_t edge, const fmpz_t weight) {
    penney_automaton_t *automaton = builder->automaton;
    size_t slot = edge.finisher == PENNEY_NOBODY ? automaton->players + 1 + edge.to : edge.finisher;
    builder->latest =
        memory_grow(builder->latest, &builder->latest_capacity, slot + 1, sizeof(size_t));
    while (builder->latest_count <= slot)
        builder->latest[builder->latest_count++] = SIZE_MAX;

    size_t *latest = &builder->latest[slot];
    if (*latest >= automaton->edge_count || !same_way(&automaton->edges[*latest], &edge)) {
        *latest = automaton->edge_count++;
        automaton->edges = memory_grow(automaton->edges, &builder->edge_capacity,
                                       automaton->edge_count, sizeof edge);
        automaton->edges[*latest] = edge;
    }
    fmpz_add(&automaton->edges[*latest].weight, &automaton->edges[*latest].weight, weight);
}

static bool explore(builder_t *builder, penney_catalog_t *states) {
    penney_automaton_t *automaton = builder->automaton;
    penney_tracker_t *tracker = &builder->tracker;
    const tosses_t *tosses = &builder->tosses;
    double before = automaton->cost, state_cost = (double)tosses->keys.count * toss_cost(builder);
    penney_tracker_start(tracker, builder->row);
    penney_catalog_number(states, builder->row, tracker->words);
    for (size_t state = 0; state < states->count; state++) {
        automaton->states = states->count;
        automaton->cost = before + tracker->cost + (double)states->count * state_cost;
        if (too_large(builder, states->count))
            return false;
        for (size_t i = 0; i < tosses->keys.count; i++) {
            const uint64_t *matches = penney_catalog_key(&tosses->keys, i);
            penney_edge_t edge = {
                .from = (uint32_t)state,
                .finisher = penney_tracker_toss(tracker, penney_catalog_key(states, state), matches,
                                                builder->row),
                .red = matches[tracker->words],
            };
            if (edge.finisher == PENNEY_NOBODY || tracker->game->score == PENNEY_OCCURRENCES)
                edge.to = (uint32_t)penney_catalog_number(states, builder->row, tracker->words);
            add_edge(builder, edge, &tosses->weights[i]);
        }
    }
    return true;
}

static bool build(penney_automaton_t *automaton, const penney_game_t *game, penney_lineup_t lineup,
                  bool may_give_up) {
    builder_t builder = {.automaton = automaton, .may_give_up = may_give_up};
    penney_tracker_init(&builder.tracker, game, lineup);
    *automaton = (penney_automaton_t){.players = lineup.players};
    builder.row = memory_zeroed(builder.tracker.words + 1, sizeof *builder.row);
    penney_catalog_t states = {0};
    bool fits = list_tosses(&builder) && explore(&builder, &states);

    penney_catalog_free(&states);
    free(builder.latest);
    free(builder.row);
    free(builder.tie);
    free_tosses(&builder.tosses);
    penney_tracker_free(&builder.tracker);
    return fits;
}

void penney_automaton_build(penney_automaton_t *automaton, const penney_game_t *game,
                            penney_lineup_t lineup) {
    build(automaton, game, lineup, false);
}

bool penney_automaton_try(penney_automaton_t *automaton, const penney_game_t *game,
                          penney_lineup_t lineup) {
    return build(automaton, game, lineup, true);
}

void penney_automaton_free(penney_automaton_t *automaton) {
    for (size_t i = 0; i < automaton->edge_count; i++)
        fmpz_clear(&automaton->edges[i].weight);
    free(automaton->edges);
    fmpz_clear(automaton->total);
}

/* Searches backwards from a state that stands for every finish. Edges are listed from 1. */
bool penney_automaton_ends(const penney_automaton_t *automaton) {
    size_t over = automaton->states, count = 1;
    uint32_t *entering = memory_zeroed(over + 1, sizeof *entering);
    uint32_t *another = memory_alloc(automaton->edge_count + 1, sizeof *another);
    for (size_t i = 0; i < automaton->edge_count; i++) {
        const penney_edge_t *edge = &automaton->edges[i];
        size_t to = edge->finisher == PENNEY_NOBODY ? edge->to : over;
        another[i + 1] = entering[to];
        entering[to] = (uint32_t)i + 1;
    }
    uint32_t *queue = memory_alloc(over + 1, sizeof *queue);
    bool *queued = memory_zeroed(over, sizeof *queued);
    queue[0] = (uint32_t)over;
    for (size_t at = 0; at < count; at++) {
        for (uint32_t i = entering[queue[at]]; i; i = another[i]) {
            uint32_t from = automaton->edges[i - 1].from;
            if (!queued[from])
                queue[count++] = from;
            queued[from] = true;
        }
    }
    free(entering);
    free(another);
    free(queue);
    free(queued);
    return count == over + 1;
}
