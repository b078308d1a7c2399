#include "solvers/spice/work.h"

#include "solvers/spice/limits.h"

size_t spice_long_cells(const spice_deck_t *deck) {
    size_t count = 0;
    for (size_t term = 0; term <= deck->term_count; term++) {
        const fmpz *cells = term < deck->term_count ? deck->terms[term].cells : deck->points.cells;
        for (size_t card = 0; card < deck->card_count; card++)
            count += COEFF_IS_MPZ(cells[card]);
    }
    return count;
}

long spice_affordable_offers(const spice_deck_t *deck, const spice_rules_t *rules, size_t freedom) {
    double terms = (double)deck->term_count;
    double rows = (double)deck->card_count * (rules->objective == SPICE_MAX ? 2 : 1);
    double search = freedom ? 20 + rows * terms / 200 + terms * terms * terms / 50 : 1;
    return (long)((LIMIT_SPICE_SPAN_WORK / search - 4 * terms) / 2);
}
