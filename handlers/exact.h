/* Writing exact numbers: as a fraction, as a decimal, and as the API's Exact, which holds both. */
#pragma once

#include <stdbool.h>

#include <flint/fmpq.h>

#include "base/buffer.h"

void exact_add_integer(buffer_t *out, const fmpz_t number);

/* 7/8, 8, -2 */
void exact_add_fraction(buffer_t *out, const fmpq_t number);

/* numerator / denominator, rounded exactly to `digits` (at most 15) significant digits: 0.875, 8,
 * 1.5e+30. The denominator is positive; the two need not be in lowest terms. */
void exact_add_decimal(buffer_t *out, const fmpz_t numerator, const fmpz_t denominator, int digits);

/* The rest continue handlers/writer.h. */

/* "7/8" */
void write_fraction(buffer_t *out, const char *key, const fmpq_t number);
/* 0.875 or 8.0, to 15 digits; null where it overflows a double. */
void write_decimal(buffer_t *out, const char *key, const fmpz_t numerator,
                   const fmpz_t denominator);
/* {"exact": "7/8", "value": 0.875}, or null for NULL. */
void write_exact(buffer_t *out, const char *key, const fmpq_t number);
/* Those two members alone, into an open object that has more. */
void write_exact_members(buffer_t *out, const fmpq_t number);
