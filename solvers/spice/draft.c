#include "solvers/spice/draft.h"

#include <flint/fmpq_vec.h>
#include <flint/fmpz.h>
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"

/* A rate for each term and for the points, then the draft's first points and its tags' worth. */
static slong rate_count(const spice_draft_t *draft) {
    return (slong)draft->terms->deck.term_count + 3;
}

void spice_draft_init(spice_draft_t *draft, const spice_bonuses_t *terms, const fmpq *values,
                      const fmpq *points, const fmpq *tags) {
    const spice_deck_t *deck = &terms->deck;
    *draft = (spice_draft_t){.terms = terms};
    spice_basket_init(&draft->basket, deck, terms->resource_count);
    fmpq *rates = _fmpq_vec_init(rate_count(draft));
    for (size_t term = 0; term < deck->term_count; term++)
        fmpq_div_fmpz(rates + term, values + term,
                      term < terms->resource_count ? draft->basket.unit
                                                   : deck->terms[term].denominator);
    fmpq_one(rates + deck->term_count);
    fmpz_set(fmpq_denref(rates + deck->term_count), deck->points.denominator);
    if (points)
        fmpq_set(rates + deck->term_count + 1, points);
    for (size_t tag = terms->resource_count; tags && tag < terms->given_count; tag++)
        fmpq_addmul(rates + deck->term_count + 2, tags + tag, values + tag);

    draft->rates = _fmpz_vec_init(rate_count(draft));
    _fmpq_vec_get_fmpz_vec_fmpz(draft->rates, draft->denominator, rates, rate_count(draft));
    _fmpq_vec_clear(rates, rate_count(draft));
    draft->points = draft->rates + deck->term_count + 1;
    fmpz_sub(draft->unspent, draft->points, draft->points + 1);
    draft->per_unit = _fmpz_vec_init((slong)terms->resource_count);
    _fmpz_vec_scalar_mul_fmpz(draft->per_unit, draft->rates, (slong)terms->resource_count,
                              draft->basket.unit);
}

void spice_draft_clear(spice_draft_t *draft) {
    spice_basket_clear(&draft->basket);
    _fmpz_vec_clear(draft->rates, rate_count(draft));
    _fmpz_vec_clear(draft->per_unit, (slong)draft->terms->resource_count);
    fmpz_clear(draft->denominator);
    fmpz_clear(draft->unspent);
    fmpz_clear(draft->surplus);
    fmpz_clear(draft->earned);
}

void spice_draft_copy_card(spice_draft_t *draft, size_t card) {
    const spice_bonuses_t *terms = draft->terms;
    const spice_deck_t *deck = &terms->deck;
    spice_basket_take_card(&draft->basket, deck, card);
    fmpz_mul(draft->unspent, deck->points.cells + card, draft->rates + deck->term_count);
    for (size_t term = 0; term < terms->given_count; term++)
        fmpz_submul(draft->unspent, draft->rates + term,
                    term < terms->resource_count ? draft->basket.counts + term
                                                 : deck->terms[term].cells + card);
}

void spice_draft_add(spice_draft_t *draft, size_t resource, slong units) {
    spice_basket_add(&draft->basket, resource, units);
    fmpz_addmul_si(draft->unspent, draft->per_unit + resource, -units);
}

const fmpz *spice_draft_price(spice_draft_t *draft) {
    const spice_bonuses_t *terms = draft->terms;
    fmpz_set(draft->surplus, draft->unspent);
    for (size_t i = 0; i < terms->count; i++) {
        spice_bonus_earned(terms->list + i, &draft->basket, draft->earned);
        if (!fmpz_is_zero(draft->earned))
            fmpz_submul(draft->surplus, draft->earned, draft->rates + terms->given_count + i);
    }
    return draft->surplus;
}

size_t spice_draft_steps(const spice_bonuses_t *terms) {
    size_t steps = 16;
    for (size_t i = 0; i < terms->count; i++) {
        spice_bonus_kind_t kind = terms->list[i].kind;
        steps += kind == SPICE_LARGEST ? 4 + terms->resource_count / 2 : kind == SPICE_BULK ? 4 : 1;
    }
    return steps;
}
