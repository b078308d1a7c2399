/* Reading rationals exactly, with the digits bounded before any arithmetic is done. */
#pragma once

#include <stddef.h>

#include <flint/fmpq.h>

typedef enum {
    RATIONAL_OK,
    RATIONAL_NOT_A_NUMBER,
    RATIONAL_ZERO_DENOMINATOR,
    RATIONAL_TOO_LONG, /* more than LIMIT_RATIONAL_DIGITS above or below the line */
} rational_status_t;

/* "9/19", "-0.6", "1.5e3" or "60%", with any spaces around the parts. */
rational_status_t rational_parse(fmpq_t number, const char *text, size_t size);

enum {
    RATIONAL_DOUBLE_BYTES = 32
};

/* Writes the shortest decimal that gives this double, and returns the digits that took, from 15. */
int rational_spell_double(char text[RATIONAL_DOUBLE_BYTES], double value);

/* That decimal, so 0.6 is 3/5. */
rational_status_t rational_from_double(fmpq_t number, double value);

/* Completes a sentence that starts with the field or cell at fault. */
const char *rational_complaint(rational_status_t status);
