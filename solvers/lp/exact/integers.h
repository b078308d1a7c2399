/* Exact arithmetic on many rows of integers, at machine speed while their cells fit a word. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <flint/fmpz.h>

/* Into a zeroed cell. A call for each would take longer than the whole search. */
static inline void lp_copy_cell(fmpz *cell, const fmpz *original) {
    if (COEFF_IS_MPZ(*original))
        fmpz_set(cell, original);
    else
        *cell = *original;
}

/* Multiplies rows by one vector, whose entries may have thousands of bits. The vector's leading
 * bits give the product within a known bound, and only where that leaves doubt is it worked out in
 * full. */
typedef struct {
    const fmpz *vector;   /* borrowed */
    size_t first, length; /* the entries before `first` are 0 */
    int64_t *leading; /* vector / 2^dropped, rounded toward 0; then as many bits again of each */
    slong dropped;
    size_t long_products; /* how many cells had to be multiplied in full */
} lp_gauge_t;

enum {
    LP_GAUGE_BITS = 16 /* an estimate is right to this many */
};

lp_gauge_t lp_gauge_new(const fmpz *vector, size_t length);
void lp_gauge_free(lp_gauge_t *gauge);

/* row·vector / 2^(dropped + shift), held within 2^±900. Its sign is exact, 0 included. */
double lp_gauge_estimate(lp_gauge_t *gauge, const fmpz *row, int shift);
void lp_gauge_product(lp_gauge_t *gauge, const fmpz *row, fmpz_t product);

/* number / 2^shift, held within 2^±900 unless it is 0. */
double lp_to_double(const fmpz_t number, slong shift);

/* A sum of rows, each added or taken away. */
typedef struct {
    size_t length;
    __int128_t *small;
    fmpz *large;
    size_t long_cells; /* how many went into `large` */
} lp_tally_t;

lp_tally_t lp_tally_new(size_t length);
void lp_tally_add(lp_tally_t *tally, const fmpz *row, int sign);
void lp_tally_add_multiple(lp_tally_t *tally, const fmpz *row, int sign, const fmpz_t times);
/* Releases the tally and returns the sum, to be released with _fmpz_vec_clear(). */
fmpz *lp_tally_finish(lp_tally_t *tally);
