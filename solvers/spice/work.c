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

spice_work_t spice_estimate_work(const spice_deck_t *deck, spice_objective_t objective,
                                 size_t freedom) {
    double terms = (double)deck->term_count, open = (double)freedom, bits = typical_bits(deck);
    double rows = (double)deck->card_count * (objective == SPICE_MAX ? 2 : 1) + terms;
    double core = fmin(terms, (double)deck->card_count); /* the cards in a basis */

    double passes = (4 + fmin(open, 10)) * rows * (0.008 + 0.0005 * terms);
    double pivots = fmin(10 * open, rows) * (0.5 + 0.004 * terms * terms);
    double systems = (1 + 1.5 * open / terms) * core * core * (0.25 + 0.009 * pow(bits, 1.4));
    double program = freedom ? 10 + terms * terms * terms / 1000 + passes + pivots + systems : 0;
    return (spice_work_t){.terms = program * (2 * terms + 3 * fmin(open, 10)),
                          .search = program * 2,
                          .offer = 5 + terms + 0.08 * core * bits};
}
