#include "handlers/answer/exact.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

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

static int64_t power_of_ten(int exponent) {
    int64_t power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

/* numerator / (denominator × 10^scale), cut short. The caller knows that it fits. */
static int64_t scaled_quotient(const fmpz_t numerator, const fmpz_t denominator, slong scale) {
    /* Most numbers in a long list pass here, and spare GMP's allocations. */
    if (fmpz_fits_si(numerator) && fmpz_fits_si(denominator)) {
        __int128_t top = fmpz_get_si(numerator), bottom = fmpz_get_si(denominator);
        for (slong power = labs(scale); power > 0; power--)
            *(scale < 0 ? &top : &bottom) *= 10;
        return (int64_t)(top / bottom);
    }
    fmpz_t scaled;
    fmpz_init_set_ui(scaled, 10);
    fmpz_pow_ui(scaled, scaled, (ulong)labs(scale));
    fmpz_mul(scaled, scaled, scale < 0 ? numerator : denominator);
    fmpz_tdiv_q(scaled, scale < 0 ? scaled : numerator, scale < 0 ? denominator : scaled);
    int64_t quotient = fmpz_get_si(scaled);
    fmpz_clear(scaled);
    return quotient;
}

/* Integers throughout, since rounding to a double first would sometimes give the wrong last digit.
 */
digits_t exact_digits(const fmpz_t numerator, const fmpz_t denominator) {
    if (fmpz_is_zero(numerator) || (fmpz_is_one(denominator) && !COEFF_IS_MPZ(*numerator)))
        return (digits_t){*numerator, 0};
    /* The bit lengths place the quotient within a factor of 4. Aim two or three digits long. */
    double bits = (double)fmpz_bits(numerator) - (double)fmpz_bits(denominator) - 1;
    slong scale = (slong)floor(bits * (M_LN2 / M_LN10)) - EXACT_DIGITS - 1;
    return (digits_t){scaled_quotient(numerator, denominator, scale), scale};
}

/* Its size, with halves rounded up; for that, the digits that were cut off do not matter. */
static digits_t rounded(digits_t number, int digits) {
    int64_t size = labs(number.significand), too_long = power_of_ten(digits);
    if (size < too_long)
        return (digits_t){size, number.scale};
    for (; size >= 10 * too_long; number.scale++)
        size /= 10;
    return (digits_t){(size + 5) / 10, number.scale + 1};
}

void exact_add_digits(buffer_t *out, digits_t number, int digits) {
    if (number.significand <= 0)
        buffer_add_char(out, number.significand ? '-' : '0');
    if (!number.significand)
        return;
    digits_t decimal = rounded(number, digits);
    for (; decimal.significand % 10 == 0; decimal.scale++)
        decimal.significand /= 10;
    size_t start = out->size;
    buffer_add_integer(out, decimal.significand);
    slong length = (slong)(out->size - start);
    slong whole = length + decimal.scale; /* digits before the point */
    bool scientific = whole < -3 || whole > EXACT_DIGITS;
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

void exact_dump_decimal(buffer_t *out, digits_t number) {
    size_t start = out->size;
    exact_add_digits(out, number, EXACT_DIGITS);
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

void exact_dump(buffer_t *out, const fmpq_t number) {
    buffer_add_text(out, "{\"exact\":\"");
    exact_add_fraction(out, number);
    buffer_add_text(out, "\",\"value\":");
    exact_dump_decimal(out, exact_digits_of(number));
    buffer_add_char(out, '}');
}

json_t *exact_json_fraction(const fmpq_t number) {
    buffer_t text = {0};
    exact_add_fraction(&text, number);
    json_t *string = json_stringn_nocheck(text.data, text.size);
    buffer_free(&text);
    return string;
}

json_t *exact_json_decimal(digits_t number) {
    digits_t size = rounded(number, EXACT_DIGITS);
    double value = (double)size.significand;
    if (size.scale <= 0 && size.scale >= -18) {
        value /= (double)power_of_ten((int)-size.scale); /* both are exact, so it rounds once */
    } else {
        char text[48];
        snprintf(text, sizeof text, "%lde%ld", size.significand, size.scale);
        value = strtod(text, NULL);
    }
    return isinf(value) ? json_null()
                        : json_real(number.significand < 0 && value != 0 ? -value : value);
}

json_t *exact_json(const fmpq_t number) {
    return number ? json_pack("{soso}", "exact", exact_json_fraction(number), "value",
                              exact_json_decimal(exact_digits_of(number)))
                  : json_null();
}
