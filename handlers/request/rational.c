#include "handlers/request/rational.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"

/* Room for zeros that cancel. The limit itself applies in lowest terms. */
enum {
    MOST_TYPED_DIGITS = 5 * LIMIT_RATIONAL_DIGITS
};

typedef struct {
    const char *at;
    const char *end;
} cursor_t;

static bool take(cursor_t *cursor, char wanted) {
    bool found = cursor->at < cursor->end && *cursor->at == wanted;
    cursor->at += found;
    return found;
}

static void skip_spaces(cursor_t *cursor) {
    while (cursor->at < cursor->end && *cursor->at == ' ')
        cursor->at++;
}

/* Whether the sign, if any, is a minus. */
static bool take_sign(cursor_t *cursor) {
    return !take(cursor, '+') && take(cursor, '-');
}

/* Appends digits to `number`, and returns how many there were. */
static slong take_digits(cursor_t *cursor, fmpz_t number) {
    slong count = 0;
    for (; cursor->at < cursor->end && isdigit((unsigned char)*cursor->at); cursor->at++) {
        if (++count <= MOST_TYPED_DIGITS) {
            fmpz_mul_ui(number, number, 10);
            fmpz_add_ui(number, number, (ulong)(*cursor->at - '0'));
        }
    }
    return count;
}

static rational_status_t take_decimal(cursor_t *cursor, fmpq_t number) {
    fmpq_zero(number);
    skip_spaces(cursor);
    bool negative = take_sign(cursor);
    slong whole = take_digits(cursor, fmpq_numref(number));
    slong places = take(cursor, '.') ? take_digits(cursor, fmpq_numref(number)) : 0;
    if (whole + places == 0)
        return RATIONAL_NOT_A_NUMBER;

    rational_status_t status = RATIONAL_OK;
    fmpz_t power;
    fmpz_init(power);
    bool shrinks = false;
    if (take(cursor, 'e') || take(cursor, 'E')) {
        shrinks = take_sign(cursor);
        if (take_digits(cursor, power) == 0)
            status = RATIONAL_NOT_A_NUMBER;
    }
    if (whole + places > MOST_TYPED_DIGITS || fmpz_cmp_ui(power, MOST_TYPED_DIGITS) > 0)
        status = RATIONAL_TOO_LONG;
    if (status == RATIONAL_OK) {
        slong exponent = (shrinks ? -1 : 1) * fmpz_get_si(power) - places;
        fmpz_set_ui(power, 10);
        fmpz_pow_ui(power, power, (ulong)labs(exponent));
        (exponent < 0 ? fmpq_div_fmpz : fmpq_mul_fmpz)(number, number, power);
        if (negative)
            fmpq_neg(number, number);
    }
    fmpz_clear(power);
    skip_spaces(cursor);
    return status;
}

static bool is_too_long(const fmpz_t number) {
    if (fmpz_bits(number) <= 3 * LIMIT_RATIONAL_DIGITS)
        return false;
    fmpz_t bound;
    fmpz_init_set_ui(bound, 10);
    fmpz_pow_ui(bound, bound, LIMIT_RATIONAL_DIGITS);
    bool too_long = fmpz_cmpabs(number, bound) >= 0;
    fmpz_clear(bound);
    return too_long;
}

rational_status_t rational_parse(fmpq_t number, const char *text, size_t size) {
    cursor_t cursor = {text, text + size};
    fmpq_t divisor;
    fmpq_init(divisor);
    fmpq_one(divisor);
    rational_status_t status = take_decimal(&cursor, number);
    if (status == RATIONAL_OK && take(&cursor, '/'))
        status = take_decimal(&cursor, divisor);
    else if (take(&cursor, '%'))
        fmpq_set_si(divisor, 100, 1);
    skip_spaces(&cursor);

    if (cursor.at != cursor.end)
        status = RATIONAL_NOT_A_NUMBER;
    if (status == RATIONAL_OK && fmpq_is_zero(divisor))
        status = RATIONAL_ZERO_DENOMINATOR;
    if (status == RATIONAL_OK) {
        fmpq_div(number, number, divisor);
        if (is_too_long(fmpq_numref(number)) || is_too_long(fmpq_denref(number)))
            status = RATIONAL_TOO_LONG;
    }
    fmpq_clear(divisor);
    return status;
}

int rational_spell_double(char text[RATIONAL_DOUBLE_BYTES], double value) {
    /* A decimal of up to 15 digits survives the trip, so no shorter one need be tried. */
    for (int digits = 15;; digits++) {
        snprintf(text, RATIONAL_DOUBLE_BYTES, "%.*g", digits, value);
        if (digits == 17 || strtod(text, NULL) == value)
            return digits;
    }
}

rational_status_t rational_from_double(fmpq_t number, double value) {
    if (fabs(value) <= 0x1p53 && value == floor(value)) {
        fmpq_set_si(number, (slong)value, 1);
        return RATIONAL_OK;
    }
    char text[RATIONAL_DOUBLE_BYTES];
    rational_spell_double(text, value);
    return rational_parse(number, text, strlen(text));
}

#define SPELT(number) #number
#define SPELL(number) SPELT(number)

const char *rational_complaint(rational_status_t status) {
    switch (status) {
    case RATIONAL_ZERO_DENOMINATOR:
        return "divides by zero";
    case RATIONAL_TOO_LONG:
        return "needs more than " SPELL(LIMIT_RATIONAL_DIGITS) " digits in its numerator or "
                                                               "denominator; round it";
    default:
        return "must be a number, such as 9/19, 0.6 or 60%";
    }
}
