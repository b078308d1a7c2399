/* A card list as exact numbers. Each column holds integers over one denominator, so a cell is one
 * machine word unless it is huge, and sums over cards need no gcd. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <flint/fmpq.h>

typedef struct {
    fmpz *cells;        /* a numerator for each card */
    fmpz_t denominator; /* positive */
} spice_column_t;

typedef struct {
    size_t card_count;
    size_t term_count;
    spice_column_t *terms; /* how much of each resource or bonus a card has */
    spice_column_t points;
    /* How many times each card counts in the total error: 0 or more, or once if `cells` is NULL.
     * As with copies, the worst error minds only whether a card counts at all. */
    spice_column_t weights;
} spice_deck_t;

static inline bool spice_card_counts(const spice_deck_t *deck, size_t card) {
    return !deck->weights.cells || !fmpz_is_zero(deck->weights.cells + card);
}

/* The cells of a term, or after the last term those of the points. */
static inline const fmpz *spice_deck_cells(const spice_deck_t *deck, size_t column) {
    return column < deck->term_count ? deck->terms[column].cells : deck->points.cells;
}
