/* Writing exact numbers: as a fraction, as a decimal, and as the API's Exact, which holds both. */
#pragma once

#include <stdbool.h>

#include <flint/fmpq.h>
#include <flint/fmpz.h>
#include <jansson.h>

#include "base/buffer.h"

enum {
    EXACT_DIGITS = 15 /* the most that any decimal shows, and that every double holds */
};

/* A number's leading digits, significand × 10^scale: enough to round it rightly to EXACT_DIGITS. */
typedef struct {
    int64_t significand;
    slong scale;
} digits_t;

/* The denominator is positive; the two need not be in lowest terms. */
digits_t exact_digits(const fmpz_t numerator, const fmpz_t denominator);

static inline digits_t exact_digits_of(const fmpq_t number) {
    return exact_digits(fmpq_numref(number), fmpq_denref(number));
}

void exact_add_integer(buffer_t *out, const fmpz_t number);
/* 7/8, 8, -2 */
void exact_add_fraction(buffer_t *out, const fmpq_t number);
/* Rounded to so many significant digits: 0.875, 8, 1.5e+30. */
void exact_add_digits(buffer_t *out, digits_t number, int digits);

/* "7/8" */
json_t *exact_json_fraction(const fmpq_t number);
/* 0.875 or 8.0; null where it overflows a double. */
json_t *exact_json_decimal(digits_t number);
/* {"exact": "7/8", "value": 0.875}, or null for NULL. */
json_t *exact_json(const fmpq_t number);

/* The last two as items of a long list (dump.h). */
void exact_dump_decimal(buffer_t *out, digits_t number);
void exact_dump(buffer_t *out, const fmpq_t number);
