#include "tests/solvers/spice/prototypes.h"

#include <flint/fmpq_vec.h>
#include <flint/fmpz.h>

void plain_earned(fmpq_t earned, const spice_bonus_t *bonus, const fmpq *counts, size_t resources) {
    int64_t variety = 0;
    fmpq_set_si(earned, bonus->kind == SPICE_BULK ? -bonus->number : 0, 1);
    for (size_t resource = 0; resource < resources; resource++) {
        variety += !fmpq_is_zero(counts + resource);
        if (bonus->kind == SPICE_BULK)
            fmpq_add(earned, earned, counts + resource);
        if (bonus->kind == SPICE_LARGEST && fmpq_cmp(counts + resource, earned) > 0)
            fmpq_set(earned, counts + resource);
    }
    if (fmpq_sgn(earned) < 0)
        fmpq_zero(earned);
    if (bonus->kind == SPICE_BASE || (bonus->kind == SPICE_VARIETY && variety == bonus->number) ||
        (bonus->kind == SPICE_PAIR && !fmpq_is_zero(counts + bonus->first) &&
         !fmpq_is_zero(counts + bonus->second)))
        fmpq_one(earned);
}

void plain_worth(fmpq_t worth, const spice_bonuses_t *terms, const fmpq *values,
                 const fmpq *counts) {
    fmpq_t earned;
    fmpq_init(earned);
    fmpq_zero(worth);
    for (size_t term = 0; term < terms->given_count; term++)
        fmpq_addmul(worth, counts + term, values + term);
    for (size_t i = 0; i < terms->count; i++) {
        plain_earned(earned, terms->list + i, counts, terms->resource_count);
        fmpq_addmul(worth, earned, values + terms->given_count + i);
    }
    fmpq_clear(earned);
}

void plain_card(fmpq *counts, const spice_deck_t *deck, size_t card) {
    for (size_t term = 0; term < deck->term_count; term++)
        fmpq_set_fmpz_frac(counts + term, deck->terms[term].cells + card,
                           deck->terms[term].denominator);
    fmpq_set_fmpz_frac(counts + deck->term_count, deck->points.cells + card,
                       deck->points.denominator);
}

spice_bonus_t draw_bonus(spice_bonus_kind_t kind, size_t resources, random_t *random) {
    size_t first = random_below(random, resources - 1);
    return (spice_bonus_t){kind, random_between(random, 3, 6), first,
                           first + 1 + random_below(random, resources - 1 - first)};
}

void sketch_draw(sketch_t *sketch, random_t *random) {
    size_t resources = 1 + random_below(random, 4), asked_count = 0;
    spice_deck_t *deck = &sketch->given;
    *deck = deck_new(1 + random_below(random, 8), resources + 1);
    bool odd = random_below(random, 3) == 0;
    for (size_t term = 0; term <= resources; term++) {
        fmpz_set_si(deck->terms[term].denominator, odd ? random_between(random, 1, 3) : 1);
        for (size_t card = 0; card < deck->card_count; card++)
            fmpz_set_si(deck->terms[term].cells + card, random_between(random, -odd, 3));
    }
    fmpz_set_si(deck->points.denominator, random_between(random, 1, 2));
    for (size_t card = 0; card < deck->card_count; card++)
        fmpz_set_si(deck->points.cells + card, random_between(random, -2, 20));

    spice_bonus_t asked[SPICE_PAIR + 1];
    for (spice_bonus_kind_t kind = SPICE_BASE; kind <= SPICE_PAIR; kind++)
        if (random_below(random, 2) && (kind != SPICE_PAIR || resources > 1))
            asked[asked_count++] = draw_bonus(kind, FLINT_MAX(resources, 2), random);
    spice_bonuses_init(&sketch->terms, deck, resources, asked, asked_count);
    spice_bonuses_fill(&sketch->terms);

    bool long_values = random_below(random, 5) == 0;
    sketch->values = _fmpq_vec_init((slong)sketch->terms.deck.term_count);
    for (size_t term = 0; term < sketch->terms.deck.term_count; term++) {
        slong over = long_values ? random_between(random, 1, 1000000000000000) : 2;
        fmpq_set_si(sketch->values + term, random_between(random, -over, 4 * over), (ulong)over);
    }
}

void sketch_free(sketch_t *sketch) {
    _fmpq_vec_clear(sketch->values, (slong)sketch->terms.deck.term_count);
    spice_bonuses_free(&sketch->terms);
    deck_free(&sketch->given);
}
