/* A blind spot is a change of values that no card notices: a vector in the null space of the
 * counts. At first every term is one. Each card that notices one uses it up to correct the rest, as
 * in Gaussian elimination, and most decks have used up all within their first few cards. Those that
 * are left are in reduced form, so each involves as few terms as it can, and overlapping ones make
 * a group.
 *
 * Only which entries are 0 matters, so the work is modulo a 62-bit prime. That could mistake a
 * multiple of the prime for 0, and word a warning wrongly; values and spans do not depend on it. */
#include "solvers/spice/collinear.h"

#include <stdlib.h>

#include "base/flint_compat.h"
#include "base/memory.h"

#define PRIME UINT64_C(3141592653589793239)

typedef struct {
    slong length;
    size_t count;
    ulong *vectors;
    nmod_t modulus;
} blind_spots_t;

static ulong *spot_at(const blind_spots_t *spots, size_t index) {
    return spots->vectors + index * (size_t)spots->length;
}

static void show_card(blind_spots_t *spots, const ulong *counts) {
    const ulong *noticed = NULL;
    ulong inverse = 0;
    for (size_t i = spots->count; i-- > 0;) {
        ulong *spot = spot_at(spots, i);
        ulong change = 0;
        for (slong term = 0; term < spots->length; term++)
            if (spot[term])
                change = nmod_add(change, nmod_mul(spot[term], counts[term], spots->modulus),
                                  spots->modulus);
        if (change && noticed) {
            ulong factor = nmod_neg(nmod_mul(change, inverse, spots->modulus), spots->modulus);
            _nmod_vec_scalar_addmul_nmod(spot, noticed, spots->length, factor, spots->modulus);
        } else if (change) {
            ulong *last = spot_at(spots, --spots->count);
            _nmod_vec_swap(spot, last, spots->length);
            noticed = last;
            inverse = nmod_inv(change, spots->modulus);
        }
    }
}

static void join(size_t *groups, size_t count, size_t a, size_t b) {
    size_t kept = FLINT_MIN(groups[a], groups[b]), merged = FLINT_MAX(groups[a], groups[b]);
    for (size_t term = 0; term < count; term++)
        if (groups[term] == merged)
            groups[term] = kept;
}

void spice_find_collinear(const spice_deck_t *deck, size_t *groups) {
    size_t count = deck->term_count;
    blind_spots_t spots = {(slong)count, count, memory_zeroed(count * count, sizeof(ulong)), {0}};
    nmod_init(&spots.modulus, PRIME);
    for (size_t term = 0; term < count; term++) {
        spot_at(&spots, term)[term] = 1;
        groups[term] = SPICE_DISTINCT;
    }
    ulong *counts = memory_alloc(count, sizeof *counts);
    for (size_t card = 0; card < deck->card_count && spots.count; card++) {
        if (!spice_card_counts(deck, card))
            continue;
        for (size_t term = 0; term < count; term++)
            counts[term] = fmpz_fdiv_ui(deck->terms[term].cells + card, PRIME);
        show_card(&spots, counts);
    }
    for (size_t i = 0; i < spots.count; i++) {
        for (size_t term = 0, first = count; term < count; term++) {
            if (!spot_at(&spots, i)[term])
                continue;
            groups[term] = FLINT_MIN(groups[term], term);
            first = FLINT_MIN(first, term);
            join(groups, count, first, term);
        }
    }
    free(counts);
    free(spots.vectors);
}
