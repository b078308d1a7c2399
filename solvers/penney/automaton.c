#include "solvers/penney/automaton.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/penney/catalog.h"
#include "solvers/penney/limits.h"

/* Where an estimate gives up. Refusing must be quick. */
#define MOST_STEPS 2e8
#define MOST_STATE_WORDS 4e6

/* The patterns that can appear lie end to end in a row of bits, one for each of their symbols. */
typedef struct {
    size_t words;
    uint64_t *firsts, *lasts;
    uint64_t *matches; /* a row for each symbol: the places that it matches */
    uint32_t *owners;  /* of each bit */

    /* The symbols that can come up. Those that match no place are joined in one. */
    size_t symbol_count;
    uint8_t symbols[LIMIT_PENNEY_FACES];
    fmpz weights[LIMIT_PENNEY_FACES];
} board_t;

static void set_bit(uint64_t *row, size_t bit) {
    row[bit / 64] |= UINT64_C(1) << bit % 64;
}

static void list_symbols(board_t *board, const penney_game_t *game, const bool *used) {
    size_t unused = SIZE_MAX;
    for (size_t symbol = 0; symbol < game->symbols; symbol++) {
        if (fmpz_is_zero(&game->weights[symbol]))
            continue;
        bool joins = !used[symbol] && game->kind == PENNEY_DIE;
        size_t at = joins && unused != SIZE_MAX ? unused : board->symbol_count++;
        if (joins)
            unused = at;
        board->symbols[at] = (uint8_t)symbol;
        if (game->kind == PENNEY_DECK)
            fmpz_one(&board->weights[at]);
        else
            fmpz_add(&board->weights[at], &board->weights[at], &game->weights[symbol]);
    }
}

static void lay_out(board_t *board, const penney_game_t *game, penney_lineup_t lineup) {
    size_t bits = 0;
    for (size_t player = 0; player < lineup.players; player++)
        if (penney_pattern_possible(&lineup.patterns[player], game))
            bits += lineup.patterns[player].length;
    size_t words = board->words = bits / 64 + 1;
    board->firsts = memory_zeroed((2 + game->symbols) * words, sizeof(uint64_t));
    board->lasts = board->firsts + words;
    board->matches = board->lasts + words;
    board->owners = memory_alloc(bits, sizeof *board->owners);

    bool used[LIMIT_PENNEY_FACES] = {0};
    for (size_t player = 0, bit = 0; player < lineup.players; player++) {
        const penney_pattern_t *pattern = &lineup.patterns[player];
        if (!penney_pattern_possible(pattern, game))
            continue;
        set_bit(board->firsts, bit);
        for (size_t k = 0; k < pattern->length; k++, bit++) {
            used[pattern->symbols[k]] = true;
            board->owners[bit] = (uint32_t)player;
            set_bit(board->matches + pattern->symbols[k] * words, bit);
            if (game->wild)
                set_bit(board->matches + PENNEY_GREEN * words, bit);
        }
        set_bit(board->lasts, bit - 1);
    }
    list_symbols(board, game, used);
}

/* Every match moves on a place or dies, and a new one starts. Returns the finisher. */
static uint32_t draw(const board_t *board, const uint64_t *from, size_t symbol, uint64_t *to,
                     size_t players) {
    const uint64_t *matches = board->matches + symbol * board->words;
    uint32_t finisher = PENNEY_NOBODY;
    for (size_t word = 0; word < board->words; word++) {
        uint64_t moved = from[word] << 1 | (word ? from[word - 1] >> 63 : 0);
        uint64_t matched = (moved | board->firsts[word]) & matches[word];
        uint64_t done = matched & board->lasts[word];
        to[word] = matched ^ done;
        if (done && (finisher != PENNEY_NOBODY || (done & (done - 1))))
            finisher = (uint32_t)players;
        else if (done)
            finisher = board->owners[64 * word + (size_t)__builtin_ctzll(done)];
    }
    return finisher;
}

/* The state's edges so far begin at `first`. */
static void add_edge(penney_automaton_t *automaton, size_t *capacity, size_t first,
                     penney_edge_t edge, const fmpz_t weight) {
    automaton->edges =
        memory_grow(automaton->edges, capacity, automaton->edge_count + 1, sizeof edge);
    penney_edge_t *same = automaton->edges + first, *end = automaton->edges + automaton->edge_count;
    while (same < end &&
           (same->to != edge.to || same->finisher != edge.finisher || same->red != edge.red))
        same++;
    if (same == end)
        automaton->edges[automaton->edge_count++] = edge;
    fmpz_add(&same->weight, &same->weight, weight);
}

static bool explore(penney_automaton_t *automaton, const penney_game_t *game, const board_t *board,
                    penney_catalog_t *states, uint64_t *next, bool may_give_up) {
    double weight_words = (double)fmpz_size(game->total);
    double state_cost = (double)board->symbol_count *
                        (40 + 4 * (double)board->words + (double)board->symbol_count / 4 +
                         (weight_words > 1 ? 40 * weight_words : 0));
    size_t capacity = 0;
    penney_catalog_number(states, next, board->words);
    for (size_t state = 0; state < states->count; state++) {
        automaton->states = states->count;
        automaton->cost = (double)states->count * state_cost;
        if (may_give_up && (automaton->cost > MOST_STEPS ||
                            (double)(states->count * (board->words + 16)) > MOST_STATE_WORDS))
            return false;
        size_t first = automaton->edge_count;
        for (size_t i = 0; i < board->symbol_count; i++) {
            size_t symbol = board->symbols[i];
            penney_edge_t edge = {
                .from = (uint32_t)state,
                .finisher = draw(board, penney_catalog_key(states, state), symbol, next,
                                 automaton->players),
                .red = game->kind == PENNEY_DECK && symbol == PENNEY_RED,
            };
            if (edge.finisher == PENNEY_NOBODY || game->score == PENNEY_OCCURRENCES)
                edge.to = (uint32_t)penney_catalog_number(states, next, board->words);
            add_edge(automaton, &capacity, first, edge, &board->weights[i]);
        }
    }
    return true;
}

static bool build(penney_automaton_t *automaton, const penney_game_t *game, penney_lineup_t lineup,
                  bool may_give_up) {
    *automaton = (penney_automaton_t){.players = lineup.players};
    board_t board = {0};
    lay_out(&board, game, lineup);
    penney_catalog_t states = {0};
    uint64_t *next = memory_zeroed(board.words, sizeof *next);
    bool fits = explore(automaton, game, &board, &states, next, may_give_up);

    free(next);
    penney_catalog_free(&states);
    for (size_t i = 0; i < board.symbol_count; i++)
        fmpz_clear(&board.weights[i]);
    free(board.firsts);
    free(board.owners);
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
}
