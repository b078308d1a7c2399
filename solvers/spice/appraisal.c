#include "solvers/spice/appraisal.h"

#include <math.h>
#include <stdlib.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"
#include "base/memory.h"

void spice_appraisal_init(spice_appraisal_t *appraisal, const spice_deck_t *deck,
                          const fmpq *values) {
    size_t count = deck->term_count;
    slong length = (slong)count + 1;
    fmpq *factors = _fmpq_vec_init(length);
    for (size_t term = 0; term < count; term++) {
        fmpq_div_fmpz(factors + term, values + term, deck->terms[term].denominator);
        fmpq_neg(factors + term, factors + term);
    }
    fmpq_one(factors + count);
    fmpq_div_fmpz(factors + count, factors + count, deck->points.denominator);

    appraisal->deck = deck;
    appraisal->factors = _fmpz_vec_init(length);
    appraisal->row = memory_alloc(count + 1, sizeof(fmpz));
    fmpz_init(appraisal->denominator);
    fmpz_init(appraisal->worth);
    fmpz_init(appraisal->surplus);
    _fmpq_vec_get_fmpz_vec_fmpz(appraisal->factors, appraisal->denominator, factors, length);
    appraisal->gauge = lp_gauge_new(appraisal->factors, count + 1);
    _fmpq_vec_clear(factors, length);
}

void spice_appraisal_clear(spice_appraisal_t *appraisal) {
    lp_gauge_free(&appraisal->gauge);
    _fmpz_vec_clear(appraisal->factors, (slong)appraisal->deck->term_count + 1);
    fmpz_clear(appraisal->denominator);
    fmpz_clear(appraisal->worth);
    fmpz_clear(appraisal->surplus);
    free(appraisal->row);
}

static const fmpz *take_card(spice_appraisal_t *appraisal, size_t card) {
    const spice_deck_t *deck = appraisal->deck;
    size_t count = deck->term_count;
    for (size_t term = 0; term < count; term++)
        appraisal->row[term] = deck->terms[term].cells[card];
    appraisal->row[count] = deck->points.cells[card];
    return appraisal->row;
}

void spice_appraise_card(spice_appraisal_t *appraisal, size_t card) {
    size_t points = appraisal->deck->term_count;
    lp_gauge_product(&appraisal->gauge, take_card(appraisal, card), appraisal->surplus);
    fmpz_mul(appraisal->worth, appraisal->row + points, appraisal->factors + points);
    fmpz_sub(appraisal->worth, appraisal->worth, appraisal->surplus);
}

void spice_errors_init(spice_errors_t *errors) {
    fmpq_init(errors->total);
    fmpq_init(errors->worst);
    errors->exact_cards = 0;
}

void spice_errors_clear(spice_errors_t *errors) {
    fmpq_clear(errors->total);
    fmpq_clear(errors->worst);
}

/* The total needs only each surplus's sign: add up the cards with those signs, and appraise the
 * sum. The worst needs in full only the surpluses whose estimates could be the largest. */
void spice_errors_measure(spice_errors_t *errors, const spice_deck_t *deck, const fmpq *values) {
    spice_appraisal_t appraisal;
    spice_appraisal_init(&appraisal, deck, values);
    lp_tally_t tally = lp_tally_new(deck->term_count + 1);
    fmpz_t surplus, worst;
    fmpz_init(surplus);
    fmpz_init(worst);
    double contender = 0;
    errors->exact_cards = 0;
    for (size_t card = 0; card < deck->card_count; card++) {
        const fmpz *row = take_card(&appraisal, card);
        double estimate = lp_gauge_estimate(&appraisal.gauge, row, 0);
        errors->exact_cards += estimate == 0;
        int sign = (estimate > 0) - (estimate < 0);
        if (deck->weights.cells)
            lp_tally_add_multiple(&tally, row, sign, deck->weights.cells + card);
        else
            lp_tally_add(&tally, row, sign);
        if (fabs(estimate) <= contender || !spice_card_counts(deck, card))
            continue;
        lp_gauge_product(&appraisal.gauge, row, surplus);
        if (fmpz_cmpabs(surplus, worst) > 0) {
            fmpz_abs(worst, surplus);
            contender = fabs(estimate) * (1 - ldexp(4, -LP_GAUGE_BITS));
        }
    }
    fmpz *sum = lp_tally_finish(&tally);
    lp_gauge_product(&appraisal.gauge, sum, surplus);
    fmpq_set_fmpz_frac(errors->total, surplus, appraisal.denominator);
    if (deck->weights.cells)
        fmpq_div_fmpz(errors->total, errors->total, deck->weights.denominator);
    fmpq_set_fmpz_frac(errors->worst, worst, appraisal.denominator);
    _fmpz_vec_clear(sum, (slong)deck->term_count + 1);
    fmpz_clear(surplus);
    fmpz_clear(worst);
    spice_appraisal_clear(&appraisal);
}

void spice_error_measure(fmpq_t error, const spice_deck_t *deck, const fmpq *values,
                         spice_objective_t objective) {
    spice_errors_t errors;
    spice_errors_init(&errors);
    spice_errors_measure(&errors, deck, values);
    fmpq_set(error, spice_error_under(&errors, objective));
    spice_errors_clear(&errors);
}
