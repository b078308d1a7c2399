/* One row of a matrix, laid out to be multiplied by many vectors of short digits.
 *
 * A race's rows have few different values: one for each overlap, or each symbol's weight. Equal
 * entries form a term. The digits that meet a term are summed in a word, so there is one long
 * product for each term, not for each entry. Two rows that repeat alike share their terms. */
#pragma once

#include <stdint.h>

#include <flint/fmpz.h>

typedef struct {
    size_t count;
    uint32_t *columns; /* of the entries that are not 0, term by term */
    uint32_t *ends;    /* of each term in `columns` */
    ulong *sums;       /* for each term, of the latest digits */

    size_t width;    /* words in a product */
    ulong *words[2]; /* of each row's values in two's complement: all the lowest, then the next */
} penney_terms_t;

/* The two rows may be the same. */
penney_terms_t penney_terms_new(const fmpz *first, const fmpz *second, size_t size);
void penney_terms_free(penney_terms_t *terms);

/* The digits' total fits in a word. `room` has a word more than there are digits. */
void penney_terms_meet(penney_terms_t *terms, const ulong *digits, ulong *room);

/* Row 0 or 1, times the digits that were met last. `room` has terms->width words. */
void penney_terms_multiply(fmpz_t product, const penney_terms_t *terms, int row, ulong *room);
