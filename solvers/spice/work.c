#include "solvers/spice/work.h"

#include <math.h>

#include "solvers/spice/limits.h"

enum {
    PROBES = 64 /* cards enough to judge the length of the cells by */
};

bool spice_has_many_long_cells(const spice_deck_t *deck) {
    size_t possible = deck->card_count * (deck->term_count + 1);
    for (size_t column = 0; column <= deck->term_count && possible > LIMIT_SPICE_LONG_CELLS;
         column++)
        for (size_t card = 0; card < deck->card_count; card++)
            possible -= !COEFF_IS_MPZ(spice_deck_cells(deck, column)[card]);
    return possible > LIMIT_SPICE_LONG_CELLS;
}

/* The length of a column's longer cells, on average over the columns. */
static double typical_bits(const spice_deck_t *deck) {
    double total = 0;
    for (size_t term = 0; term < deck->term_count; term++) {
        ulong longest = 1;
        for (size_t card = 0; card < deck->card_count; card += deck->card_count / PROBES | 1)
            longest = FLINT_MAX(longest, fmpz_bits(deck->terms[term].cells + card));
        total += (double)longest;
    }
    return total / (double)deck->term_count;
}

double spice_offer_work(const spice_deck_t *deck) {
    double terms = (double)deck->term_count;
    double core = fmin(terms, (double)deck->card_count); /* the cards in a basis */
    return 5 + terms + 0.08 * core * typical_bits(deck);
}
