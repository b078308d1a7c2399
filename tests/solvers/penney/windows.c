#include "tests/solvers/penney/windows.h"

#include <string.h>

#include "tests/solvers/penney/listing.h"
#include "tests/support/testing.h"

enum {
    MOST_STREAMS = 3,
    LONGEST = 8,
    MOST_STATES = 200,
};

typedef struct {
    uint8_t length;
    uint8_t symbols[MOST_STREAMS][LONGEST];
} window_t;

typedef struct {
    const penney_game_t *game;
    penney_lineup_t lineup;
    size_t streams, longest;
    window_t windows[MOST_STATES];
    slong count;
} explorer_t;

/* Returns the winner, the number of players for a draw, or -1 if the game goes on. */
static slong toss(const explorer_t *explorer, window_t *window, const uint8_t *symbols) {
    const penney_game_t *game = explorer->game;
    for (size_t stream = 0; stream < explorer->streams; stream++)
        window->symbols[stream][window->length] = symbols[stream];
    window->length++;
    slong finishers = 0, finisher = 0;
    for (size_t player = 0; player < explorer->lineup.players; player++) {
        if (listing_ends_with(game, window->symbols[game->separate ? player : 0], window->length,
                              &explorer->lineup.patterns[player])) {
            finishers++;
            finisher = (slong)player;
        }
    }
    if (finishers == 1)
        return finisher;
    if (finishers && game->ties == PENNEY_TIES_DRAW)
        return (slong)explorer->lineup.players;
    if (finishers && game->ties == PENNEY_TIES_REPLAY)
        *window = (window_t){0};
    if (window->length == explorer->longest) {
        window->length--;
        for (size_t stream = 0; stream < explorer->streams; stream++)
            memmove(window->symbols[stream], window->symbols[stream] + 1, LONGEST - 1);
    }
    return -1;
}

static slong number(explorer_t *explorer, const window_t *window) {
    for (slong state = 0; state < explorer->count; state++)
        if (!memcmp(window, &explorer->windows[state], sizeof *window))
            return state;
    assert_true(explorer->count < MOST_STATES);
    explorer->windows[explorer->count] = *window;
    return explorer->count++;
}

/* Only lists the states, if there is no chain to fill. */
static void explore(explorer_t *explorer, windows_t *chain) {
    const penney_game_t *game = explorer->game;
    fmpq_t chance;
    fmpq_init(chance);
    for (slong state = 0; state < explorer->count; state++) {
        uint8_t symbols[MOST_STREAMS] = {0};
        do {
            fmpq_one(chance);
            for (size_t stream = 0; stream < explorer->streams; stream++) {
                fmpq_mul_fmpz(chance, chance, &game->weights[symbols[stream]]);
                fmpq_div_fmpz(chance, chance, game->total);
            }
            if (fmpq_is_zero(chance))
                continue;
            window_t window = explorer->windows[state];
            slong winner = toss(explorer, &window, symbols);
            slong column = winner < 0 ? number(explorer, &window) : winner;
            if (chain) {
                fmpq *cell =
                    fmpq_mat_entry(winner < 0 ? chain->moves : chain->finishes, state, column);
                fmpq_add(cell, cell, chance);
            }
        } while (listing_next(symbols, explorer->streams, game));
    }
    fmpq_clear(chance);
}

void windows_init(windows_t *chain, const penney_game_t *game, penney_lineup_t lineup) {
    explorer_t explorer = {game, lineup, .streams = penney_streams(game, lineup.players),
                           .count = 1};
    for (const penney_pattern_t *it = lineup.patterns; it < lineup.patterns + lineup.players; it++)
        for (size_t first = 0, length; first < penney_pattern_size(it); first += length) {
            length = penney_alternative_length(it, first);
            explorer.longest = FLINT_MAX(explorer.longest, length);
        }
    assert_true(explorer.longest < LONGEST && explorer.streams <= MOST_STREAMS);
    for (size_t k = 0; k < game->start_length; k++)
        assert_int_equal(toss(&explorer, &explorer.windows[0], &game->start[k]), -1);
    explore(&explorer, NULL);

    slong states = chain->states = explorer.count;
    fmpq_mat_init(chain->moves, states, states);
    fmpq_mat_init(chain->finishes, states, (slong)lineup.players + 1);
    fmpq_mat_init(chain->visits, states, states);
    explore(&explorer, chain);
    fmpq_mat_one(chain->visits);
    fmpq_mat_sub(chain->visits, chain->visits, chain->moves);
    chain->ends = fmpq_mat_inv(chain->visits, chain->visits);
}

void windows_free(windows_t *chain) {
    fmpq_mat_clear(chain->moves);
    fmpq_mat_clear(chain->finishes);
    fmpq_mat_clear(chain->visits);
}

void windows_from_start(fmpq_t sum, const fmpq_mat_t left, const fmpq_mat_t right, slong column) {
    fmpq_zero(sum);
    for (slong k = 0; k < fmpq_mat_nrows(right); k++)
        for (slong j = 0; j < fmpq_mat_ncols(right); j++)
            if (column < 0 || j == column)
                fmpq_addmul(sum, fmpq_mat_entry(left, 0, k), fmpq_mat_entry(right, k, j));
}
