#include "solvers/spice/ranking.h"

#include <stdlib.h>

#include <flint/fmpz.h>

#include "base/memory.h"
#include "solvers/spice/appraisal.h"

typedef struct {
    size_t card;
    fmpz_t surplus;
} entry_t;

static int compare_entries(const void *a, const void *b) {
    const entry_t *left = a, *right = b;
    int order = fmpz_cmpabs(right->surplus, left->surplus);
    return order ? order : (left->card > right->card) - (left->card < right->card);
}

/* Gathers twice as many as are wanted, and then keeps the worse half, so a few cost one pass. */
size_t *spice_rank_cards(const spice_deck_t *deck, const fmpq *values, size_t count) {
    size_t room = FLINT_MIN(2 * count, deck->card_count), held = 0;
    entry_t *entries = memory_zeroed(room, sizeof *entries);
    const entry_t *last = NULL;
    spice_appraisal_t appraisal;
    spice_appraisal_init(&appraisal, deck, values);
    for (size_t card = 0; card < deck->card_count; card++) {
        spice_appraise_card(&appraisal, card);
        if (last && fmpz_cmpabs(appraisal.surplus, last->surplus) <= 0)
            continue;
        if (held == room) {
            qsort(entries, held, sizeof *entries, compare_entries);
            last = entries + count - 1;
            held = count;
        }
        entries[held].card = card;
        fmpz_set(entries[held++].surplus, appraisal.surplus);
    }
    spice_appraisal_clear(&appraisal);
    qsort(entries, held, sizeof *entries, compare_entries);
    size_t *cards = memory_alloc(count, sizeof *cards);
    for (size_t i = 0; i < count; i++)
        cards[i] = entries[i].card;
    for (size_t i = 0; i < room; i++)
        fmpz_clear(entries[i].surplus);
    free(entries);
    return cards;
}
