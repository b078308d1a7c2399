#include "handlers/exact.h"

#include <math.h>
#include <stdlib.h>

#include "handlers/writer.h"

enum {
    JSON_DIGITS = 15
};

void exact_add_integer(buffer_t *out, const fmpz_t number) {
    if (fmpz_fits_si(number)) {
        buffer_add_integer(out, fmpz_get_si(number));
        return;
    }
    char *digits = buffer_room(out, fmpz_sizeinbase(number, 10) + 1);
    out->size += strlen(fmpz_get_str(digits, 10, number));
}

void exact_add_fraction(buffer_t *out, const fmpq_t number) {
    exact_add_integer(out, fmpq_numref(number));
    if (!fmpz_is_one(fmpq_denref(number))) {
        buffer_add_char(out, '/');
        exact_add_integer(out, fmpq_denref(number));
    }
}

/* significand × 10^scale */
typedef struct {
    int64_t significand;
    slong scale;
} decimal_t;

static int64_t power_of_ten(int exponent) {
    int64_t power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

/* |numerator| / (denominator × 10^scale), rounded down. The caller knows that it fits. */
static int64_t scaled_quotient(const fmpz_t numerator, const fmpz_t denominator, slong scale) {
    /* Most numbers in a long list pass here, and spare GMP's allocations. */
    if (fmpz_fits_si(numerator) && fmpz_fits_si(denominator)) {
        __int128_t top = fmpz_get_si(numerator), bottom = fmpz_get_si(denominator);
        for (slong power = labs(scale); power > 0; power--)
            *(scale < 0 ? &top : &bottom) *= 10;
        return labs((int64_t)(top / bottom));
    }
    fmpz_t scaled;
    fmpz_init_set_ui(scaled, 10);
    fmpz_pow_ui(scaled, scaled, (ulong)labs(scale));
    fmpz_mul(scaled, scaled, scale < 0 ? numerator : denominator);
    fmpz_tdiv_q(scaled, scale < 0 ? scaled : numerator, scale < 0 ? denominator : scaled);
    int64_t quotient = labs(fmpz_get_si(scaled));
    fmpz_clear(scaled);
    return quotient;
}

/* The size of a non-zero quotient, with halves rounded up. Integers throughout, since rounding to a
 * double first would sometimes give the wrong last digit. */
static decimal_t round_to_digits(const fmpz_t numerator, const fmpz_t denominator, int digits) {
    /* The bit lengths place the quotient within a factor of 4. Aim two or three digits long. */
    double bits = (double)fmpz_bits(numerator) - (double)fmpz_bits(denominator) - 1;
    slong scale = (slong)floor(bits * (M_LN2 / M_LN10)) - digits - 1;
    int64_t significand = scaled_quotient(numerator, denominator, scale);
    for (int64_t too_long = power_of_ten(digits + 1); significand >= too_long; scale++)
        significand /= 10;
    return (decimal_t){(significand + 5) / 10, scale + 1};
}

static void add_decimal(buffer_t *out, decimal_t decimal) {
    for (; decimal.significand % 10 == 0; decimal.scale++)
        decimal.significand /= 10;
    size_t start = out->size;
    buffer_add_integer(out, decimal.significand);
    slong length = (slong)(out->size - start);
    slong whole = length + decimal.scale; /* digits before the point */
    bool scientific = whole < -3 || whole > JSON_DIGITS;
    slong point = scientific ? 1 : whole;

    if (point >= length) {
        buffer_add_repeated(out, '0', (size_t)(point - length));
    } else {
        size_t before = point > 0 ? (size_t)point : 0;
        size_t gap = point > 0 ? 1 : (size_t)(2 - point);
        buffer_add_repeated(out, '0', gap);
        char *split = out->data + start + before;
        memmove(split + gap, split, (size_t)length - before);
        memset(split, '0', gap);
        split[before ? 0 : 1] = '.';
    }
    if (scientific)
        buffer_printf(out, "e%+ld", whole - 1);
}

void exact_add_decimal(buffer_t *out, const fmpz_t numerator, const fmpz_t denominator,
                       int digits) {
    if (fmpz_is_zero(numerator) ||
        (fmpz_is_one(denominator) && fmpz_bits(numerator) <= 3 * (ulong)digits)) {
        exact_add_integer(out, numerator);
        return;
    }
    if (fmpz_sgn(numerator) < 0)
        buffer_add_char(out, '-');
    add_decimal(out, round_to_digits(numerator, denominator, digits));
}

void write_fraction(buffer_t *out, const char *key, const fmpq_t number) {
    write_key(out, key);
    buffer_add_char(out, '"');
    exact_add_fraction(out, number);
    buffer_add_char(out, '"');
}

void write_decimal(buffer_t *out, const char *key, const fmpz_t numerator,
                   const fmpz_t denominator) {
    write_key(out, key);
    size_t start = out->size;
    exact_add_decimal(out, numerator, denominator, JSON_DIGITS);
    const char *text = buffer_text(out) + start;
    if (strchr(text, 'e')) {
        /* Some parsers refuse a number that a double cannot hold. */
        double value = strtod(text, NULL);
        if (isinf(value) || value == 0) {
            out->size = start;
            buffer_add_text(out, value == 0 ? "0.0" : "null");
        }
    } else if (!strchr(text, '.')) {
        buffer_add_text(out, ".0");
    }
}

void write_exact_members(buffer_t *out, const fmpq_t number) {
    write_fraction(out, "exact", number);
    write_decimal(out, "value", fmpq_numref(number), fmpq_denref(number));
}

void write_exact(buffer_t *out, const char *key, const fmpq_t number) {
    if (!number) {
        write_null(out, key);
        return;
    }
    write_object(out, key);
    write_exact_members(out, number);
    write_object_end(out);
}
