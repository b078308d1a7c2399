#include "solvers/lp/exact/integers.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include <flint/fmpz_vec.h>
#include <flint/longlong.h>

#include "base/memory.h"

enum {
    SMALL_BITS = 62,   /* FLINT keeps an integer of this size in the cell itself */
    MAX_EXPONENT = 900 /* leaves a double room for sums and products with modest numbers */
};

static void set_wide(fmpz_t number, __int128_t wide) {
    fmpz_set_signed_uiui(number, (ulong)((__uint128_t)wide >> 64), (ulong)wide);
}

double lp_to_double(const fmpz_t number, slong shift) {
    if (fmpz_is_zero(number) || (!shift && !COEFF_IS_MPZ(*number)))
        return (double)*number;
    slong exponent;
    double mantissa = fmpz_get_d_2exp(&exponent, number);
    exponent -= shift;
    if (labs(exponent) >= MAX_EXPONENT)
        return ldexp(fmpz_sgn(number), exponent > 0 ? MAX_EXPONENT : -MAX_EXPONENT);
    return ldexp(mantissa, (int)exponent);
}

/* Few enough bits that no sum of products with words overflows 128. */
static slong digit_bits(size_t length) {
    return SMALL_BITS - (slong)FLINT_BIT_COUNT(length);
}

lp_gauge_t lp_gauge_new(const fmpz *vector, size_t length) {
    slong kept = digit_bits(length), bits = labs(_fmpz_vec_max_bits(vector, (slong)length));
    lp_gauge_t gauge = {.vector = vector,
                        .length = length,
                        .leading = memory_zeroed(2 * length, sizeof(int64_t)),
                        .dropped = FLINT_MAX(bits - kept, 0)};
    while (gauge.first < length && fmpz_is_zero(vector + gauge.first))
        gauge.first++;
    fmpz_t digits, leading;
    fmpz_init(digits);
    fmpz_init(leading);
    for (size_t j = 0; j < length; j++) {
        if (!gauge.dropped) {
            gauge.leading[j] = vector[j];
            continue;
        }
        fmpz_mul_2exp(digits, vector + j, (ulong)kept);
        fmpz_tdiv_q_2exp(digits, digits, (ulong)gauge.dropped);
        fmpz_tdiv_qr(leading, digits, digits, &(fmpz){WORD(1) << kept});
        gauge.leading[j] = fmpz_get_si(leading);
        gauge.leading[length + j] = fmpz_get_si(digits);
    }
    fmpz_clear(digits);
    fmpz_clear(leading);
    return gauge;
}

void lp_gauge_free(lp_gauge_t *gauge) {
    free(gauge->leading);
}

/* row·leading, and a bound on the size of the cells. False if a cell is a pointer to a large
 * integer, which shows as a word beyond SMALL_BITS. */
static inline bool multiply_leading(const lp_gauge_t *gauge, const fmpz *row, __int128_t *product,
                                    uint64_t *bound) {
    __int128_t sum = 0;
    uint64_t bits = 0;
    for (size_t j = gauge->first; j < gauge->length; j++) {
        sum += (__int128_t)row[j] * gauge->leading[j];
        bits |= (uint64_t)labs(row[j]);
    }
    *product = sum;
    *bound = bits;
    return bits >> SMALL_BITS == 0;
}

void lp_gauge_product(lp_gauge_t *gauge, const fmpz *row, fmpz_t product) {
    __int128_t sum;
    uint64_t bound;
    if (!gauge->dropped && multiply_leading(gauge, row, &sum, &bound)) {
        set_wide(product, sum);
        return;
    }
    fmpz_zero(product);
    for (size_t j = gauge->first; j < gauge->length; j++) {
        if (!fmpz_is_zero(row + j)) {
            fmpz_addmul(product, gauge->vector + j, row + j);
            gauge->long_products++;
        }
    }
}

static __int128_t multiply_following(const lp_gauge_t *gauge, const fmpz *row) {
    __int128_t sum = 0;
    for (size_t j = gauge->first; j < gauge->length; j++)
        sum += (__int128_t)row[j] * gauge->leading[gauge->length + j];
    return sum;
}

double lp_gauge_estimate(lp_gauge_t *gauge, const fmpz *row, int shift) {
    __int128_t sum;
    uint64_t bound;
    if (!shift && multiply_leading(gauge, row, &sum, &bound)) {
        /* Each leading entry is off by less than 1, so the sum by less than length × bound. */
        __int128_t doubt = gauge->dropped ? (__int128_t)bound * gauge->length << LP_GAUGE_BITS : 0;
        if ((sum < 0 ? -sum : sum) < doubt) {
            /* As where a card fits but for noise. Each of the shifts loses less than 1. */
            sum += multiply_following(gauge, row) >> digit_bits(gauge->length);
            doubt = (doubt >> digit_bits(gauge->length)) + (2 << LP_GAUGE_BITS);
        }
        if ((sum < 0 ? -sum : sum) >= doubt)
            return sum == (int64_t)sum
                       ? (double)(int64_t)sum
                       : (double)(int64_t)(sum >> 64) * 0x1p64 + (double)(uint64_t)sum;
    }
    fmpz_t product;
    fmpz_init(product);
    lp_gauge_product(gauge, row, product);
    double estimate = lp_to_double(product, gauge->dropped + shift);
    fmpz_clear(product);
    return estimate;
}

lp_tally_t lp_tally_new(size_t length) {
    return (lp_tally_t){length, memory_zeroed(length, sizeof(__int128_t)),
                        _fmpz_vec_init((slong)length), 0};
}

void lp_tally_add(lp_tally_t *tally, const fmpz *row, int sign) {
    __int128_t *small = tally->small;
    for (size_t j = 0, length = tally->length; j < length; j++) {
        if (COEFF_IS_MPZ(row[j])) {
            fmpz_addmul_si(tally->large + j, row + j, sign);
            tally->long_cells++;
        } else {
            small[j] += row[j] * sign;
        }
    }
}

void lp_tally_add_multiple(lp_tally_t *tally, const fmpz *row, int sign, const fmpz_t times) {
    if (sign > 0)
        _fmpz_vec_scalar_addmul_fmpz(tally->large, row, (slong)tally->length, times);
    else if (sign < 0)
        _fmpz_vec_scalar_submul_fmpz(tally->large, row, (slong)tally->length, times);
}

fmpz *lp_tally_finish(lp_tally_t *tally) {
    fmpz_t small;
    fmpz_init(small);
    for (size_t j = 0; j < tally->length; j++) {
        set_wide(small, tally->small[j]);
        fmpz_add(tally->large + j, tally->large + j, small);
    }
    fmpz_clear(small);
    free(tally->small);
    return tally->large;
}
