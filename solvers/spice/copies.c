#include "solvers/spice/copies.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"

enum {
    /* Keeps the table in the cache, and the loss small when a large deck has no copies. */
    MOST_ORIGINALS = 16384,
    SLOTS_PER_ORIGINAL = 4,
};

/* Any large odd number would do. */
static const uint64_t HASH_BASE = 0xd1342543de82ef95U;

static size_t hash_card(const spice_deck_t *deck, size_t card) {
    random_t hash = {0};
    for (size_t column = 0; column <= deck->term_count; column++) {
        const fmpz *cell = spice_deck_cells(deck, column) + card;
        ulong word = COEFF_IS_MPZ(*cell) ? fmpz_fdiv_ui(cell, UWORD_MAX) : (ulong)*cell;
        hash.state = hash.state * HASH_BASE + word;
    }
    if (deck->weights.cells)
        hash.state = hash.state * HASH_BASE + fmpz_fdiv_ui(deck->weights.cells + card, UWORD_MAX);
    return random_next(&hash);
}

static bool same_card(const spice_deck_t *deck, size_t a, size_t b) {
    for (size_t column = 0; column <= deck->term_count; column++)
        if (!fmpz_equal(spice_deck_cells(deck, column) + a, spice_deck_cells(deck, column) + b))
            return false;
    return !deck->weights.cells || fmpz_equal(deck->weights.cells + a, deck->weights.cells + b);
}

uint32_t *spice_count_copies(const spice_deck_t *deck) {
    size_t most = FLINT_MIN(MOST_ORIGINALS, deck->card_count / 2), originals = 0;
    size_t slot_count = SLOTS_PER_ORIGINAL * (most + 1);
    uint32_t *slots = memory_zeroed(slot_count, sizeof *slots); /* an original's index, plus 1 */
    uint32_t *copies = memory_zeroed(deck->card_count, sizeof *copies);
    for (size_t card = 0; card < deck->card_count && originals <= most; card++) {
        size_t slot = hash_card(deck, card) % slot_count;
        while (slots[slot] && !same_card(deck, slots[slot] - 1, card))
            slot = (slot + 1) % slot_count;
        if (!slots[slot]) {
            slots[slot] = (uint32_t)card + 1;
            originals++;
        }
        copies[slots[slot] - 1]++;
    }
    free(slots);
    if (originals <= most)
        return copies;
    free(copies);
    return NULL;
}
