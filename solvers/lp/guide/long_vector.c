#include "solvers/lp/guide/long_vector.h"

#include <math.h>
#include <stdlib.h>

#include <flint/fmpz_vec.h>
#include <flint/longlong.h>
#include <gmp.h>

#include "base/memory.h"

enum {
    LEEWAY = 20,     /* the bits that the last word may hold, so that few vectors need shifting */
    MOST_SHARE = 40, /* the bits of slack / speed for which that leaves room */
    USUAL_WORDS = 5, /* worth a loop of their own */
};

static ulong *entry_at(const lp_long_vector_t *vector, slong index) {
    return vector->entries + index * vector->words;
}

/* All ones if it is negative, else 0. */
static ulong sign_of(const ulong *entry, slong words) {
    return -(entry[words - 1] >> (FLINT_BITS - 1));
}

static bool is_zero(const ulong *entry, slong words) {
    return !entry[0] && mpn_zero_p(entry, words);
}

lp_long_vector_t lp_long_vector_new(const fmpz *entries, slong length, slong bits) {
    slong words = bits / FLINT_BITS + 1;
    lp_long_vector_t vector = {length, words,
                               memory_zeroed((size_t)((length + 2) * words), sizeof(ulong))};
    ulong longest = (ulong)labs(_fmpz_vec_max_bits(entries, length));
    fmpz_t entry;
    fmpz_init(entry);
    for (slong j = 0; j < length; j++) {
        if (fmpz_is_zero(entries + j))
            continue;
        fmpz_mul_2exp(entry, entries + j, (ulong)bits + LEEWAY / 2);
        fmpz_tdiv_q_2exp(entry, entry, longest);
        fmpz_get_signed_ui_array(entry_at(&vector, j), words, entry);
    }
    fmpz_clear(entry);
    return vector;
}

void lp_long_vector_free(lp_long_vector_t *vector) {
    free(vector->entries);
}

bool lp_long_vector_get(const lp_long_vector_t *vector, slong index, fmpz_t entry) {
    if (is_zero(entry_at(vector, index), vector->words))
        return false;
    fmpz_set_signed_ui_array(entry, entry_at(vector, index), vector->words);
    return true;
}

double lp_long_vector_norm(const lp_long_vector_t *vector) {
    double squares = 0;
    for (slong j = 0; j < vector->length; j++) {
        const ulong *last = entry_at(vector, j + 1) - 1;
        double entry = (double)(slong)*last + (double)(slong)(last[-1] / 2) * 0x1p-63;
        squares += entry * entry;
    }
    return sqrt(squares);
}

void lp_long_vector_negate(lp_long_vector_t *vector) {
    for (slong j = 0; j < vector->length; j++)
        mpn_neg(entry_at(vector, j), entry_at(vector, j), vector->words);
}

static void shrink(lp_long_vector_t *vector, slong bits) {
    for (; bits > 0; bits -= FLINT_BITS - 1) {
        unsigned now = (unsigned)FLINT_MIN(bits, FLINT_BITS - 1);
        for (slong j = 0; j < vector->length; j++) {
            ulong *entry = entry_at(vector, j), sign = sign_of(entry, vector->words);
            mpn_rshift(entry, entry, vector->words, now);
            entry[vector->words - 1] |= sign << (FLINT_BITS - now);
        }
    }
}

static slong bits_in_last_word(const lp_long_vector_t *vector) {
    ulong all = 0;
    for (slong j = 0; j < vector->length; j++)
        all |= entry_at(vector, j + 1)[-1] ^ sign_of(entry_at(vector, j), vector->words);
    return (slong)FLINT_BIT_COUNT(all);
}

static void rescale(lp_long_vector_t *vector) {
    slong bits = bits_in_last_word(vector);
    for (slong left = vector->words * FLINT_BITS; !bits && left > 0; left -= LEEWAY) {
        for (slong j = 0; j < vector->length; j++)
            mpn_lshift(entry_at(vector, j), entry_at(vector, j), vector->words, LEEWAY);
        bits = bits_in_last_word(vector);
    }
    if (bits > LEEWAY)
        shrink(vector, bits - LEEWAY / 2);
}

/* Adds share × entry to `sum`, or takes it away if `flip` is all ones. The share is not negative,
 * and its negation follows it. The product's lowest `words` - 1 are dropped, most of them unseen.
 */
static inline void add_product(ulong *sum, const ulong *share, const ulong *entry, ulong flip,
                               slong words) {
    ulong sign = sign_of(entry, words), low = 0, middle = 0, high = 0, upper, lower;
#pragma GCC unroll 6
    for (slong place = -1; place < words; place++) {
#pragma GCC unroll 6
        for (slong i = FLINT_MAX(place, 0); i < words + FLINT_MIN(place, 0); i++) {
            umul_ppmm(upper, lower, share[i], entry[words - 1 + place - i]);
            add_sssaaaaaa(high, middle, low, high, middle, low, 0, upper, lower);
        }
        if (place > 0) /* a negative entry was read as 2^(64 × words) too large */
            add_sssaaaaaa(high, middle, low, high, middle, low, 0, 0,
                          sign & share[words + place - 1]);
        if (place >= 0) {
            add_sssaaaaaa(high, middle, low, high, middle, low, 0, 0, sum[place] ^ flip);
            sum[place] = low ^ flip;
        }
        low = middle, middle = high, high = 0;
    }
}

void lp_long_vector_slide(lp_long_vector_t *vector, const lp_long_vector_t *edge, fmpz_t slack,
                          const fmpz_t speed) {
    slong words = vector->words;
    slong excess = FLINT_MAX((slong)fmpz_bits(slack) - (slong)fmpz_bits(speed) - MOST_SHARE, 0);
    shrink(vector, excess);
    fmpz_mul_2exp(slack, slack, (ulong)(words - 1) * FLINT_BITS);
    fmpz_tdiv_q_2exp(slack, slack, (ulong)excess);
    fmpz_tdiv_q(slack, slack, speed);
    ulong flip = fmpz_sgn(slack) > 0 ? UWORD_MAX : 0;
    ulong *share = entry_at(vector, vector->length); /* in the room after the last entry */
    fmpz_abs(slack, slack);
    fmpz_get_ui_array(share, words, slack);
    mpn_neg(share + words, share, words);
    for (slong j = 0; j < vector->length; j++) {
        if (is_zero(entry_at(edge, j), words))
            continue;
        if (words == USUAL_WORDS)
            add_product(entry_at(vector, j), share, entry_at(edge, j), flip, USUAL_WORDS);
        else
            add_product(entry_at(vector, j), share, entry_at(edge, j), flip, words);
    }
    rescale(vector);
}
