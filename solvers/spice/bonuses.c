#include "solvers/spice/bonuses.h"

#include <stdlib.h>

#include <flint/fmpz.h>
#include <flint/fmpz_vec.h>

#include "base/memory.h"

bool spice_bonus_same(const spice_bonus_t *a, const spice_bonus_t *b) {
    if (a->kind != b->kind)
        return false;
    if (a->kind == SPICE_PAIR)
        return (a->first == b->first && a->second == b->second) ||
               (a->first == b->second && a->second == b->first);
    return a->kind != SPICE_BULK || a->number == b->number;
}

void spice_bonus_earned(const spice_bonus_t *bonus, const spice_basket_t *basket, fmpz_t earned) {
    const fmpz *counts = basket->counts;
    switch (bonus->kind) {
    case SPICE_BASE:
        fmpz_one(earned);
        break;
    case SPICE_VARIETY:
        fmpz_set_ui(earned, basket->variety == (size_t)bonus->number);
        break;
    case SPICE_LARGEST:
        fmpz_zero(earned);
        for (size_t resource = 0; resource < basket->resource_count; resource++)
            if (!fmpz_is_zero(counts + resource) && fmpz_cmp(counts + resource, earned) > 0)
                fmpz_set(earned, counts + resource);
        break;
    case SPICE_BULK:
        fmpz_mul_si(earned, basket->unit, bonus->number);
        fmpz_sub(earned, basket->total, earned);
        if (fmpz_sgn(earned) < 0)
            fmpz_zero(earned);
        break;
    case SPICE_PAIR:
        fmpz_set_ui(earned,
                    !fmpz_is_zero(counts + bonus->first) && !fmpz_is_zero(counts + bonus->second));
        break;
    }
}

static void add_varieties(spice_bonuses_t *bonuses) {
    bool *seen = memory_zeroed(bonuses->resource_count + 1, sizeof *seen), past_smallest = false;
    for (size_t card = 0; card < bonuses->deck.card_count; card++) {
        size_t variety = 0;
        for (size_t resource = 0; resource < bonuses->resource_count; resource++)
            variety += !fmpz_is_zero(bonuses->deck.terms[resource].cells + card);
        seen[variety] = true;
    }
    for (size_t variety = 0; variety <= bonuses->resource_count; variety++) {
        if (seen[variety] && past_smallest)
            bonuses->list[bonuses->count++] =
                (spice_bonus_t){.kind = SPICE_VARIETY, .number = (int64_t)variety};
        past_smallest |= seen[variety];
    }
    free(seen);
}

void spice_bonuses_init(spice_bonuses_t *bonuses, const spice_deck_t *given, size_t resource_count,
                        const spice_bonus_t *asked, size_t asked_count) {
    *bonuses = (spice_bonuses_t){*given, resource_count, given->term_count,
                                 memory_alloc(asked_count + resource_count, sizeof *asked), 0};
    for (spice_bonus_kind_t kind = SPICE_BASE; kind <= SPICE_PAIR; kind++) {
        for (size_t i = 0; i < asked_count; i++) {
            if (asked[i].kind == kind && kind == SPICE_VARIETY)
                add_varieties(bonuses);
            else if (asked[i].kind == kind)
                bonuses->list[bonuses->count++] = asked[i];
        }
    }
    spice_deck_t *deck = &bonuses->deck;
    deck->term_count += bonuses->count;
    deck->terms = memory_zeroed(deck->term_count, sizeof *deck->terms);
    for (size_t term = 0; term < given->term_count; term++)
        deck->terms[term] = given->terms[term];
}

void spice_bonuses_fill(spice_bonuses_t *bonuses) {
    if (!bonuses->count)
        return;
    spice_deck_t *deck = &bonuses->deck;
    spice_column_t *columns = deck->terms + bonuses->given_count;
    spice_basket_t basket;
    spice_basket_init(&basket, deck, bonuses->resource_count);
    for (size_t i = 0; i < bonuses->count; i++) {
        columns[i].cells = _fmpz_vec_init((slong)deck->card_count);
        fmpz_one(columns[i].denominator);
        if (spice_bonus_counts_units(bonuses->list + i))
            fmpz_set(columns[i].denominator, basket.unit);
    }
    for (size_t card = 0; card < deck->card_count; card++) {
        spice_basket_take_card(&basket, deck, card);
        for (size_t i = 0; i < bonuses->count; i++)
            spice_bonus_earned(bonuses->list + i, &basket, columns[i].cells + card);
    }
    spice_basket_clear(&basket);
}

void spice_bonuses_free(spice_bonuses_t *bonuses) {
    for (size_t i = 0; i < bonuses->count; i++) {
        spice_column_t *column = bonuses->deck.terms + bonuses->given_count + i;
        if (column->cells)
            _fmpz_vec_clear(column->cells, (slong)bonuses->deck.card_count);
        fmpz_clear(column->denominator);
    }
    free(bonuses->deck.terms);
    free(bonuses->list);
}

void spice_bonuses_award(const spice_bonuses_t *bonuses, fmpq *counts) {
    spice_basket_t basket;
    spice_basket_init_counts(&basket, counts, bonuses->resource_count);
    for (size_t i = 0; i < bonuses->count; i++) {
        fmpq *count = counts + bonuses->given_count + i;
        fmpq_zero(count);
        spice_bonus_earned(bonuses->list + i, &basket, fmpq_numref(count));
        if (spice_bonus_counts_units(bonuses->list + i))
            fmpq_div_fmpz(count, count, basket.unit);
    }
    spice_basket_clear(&basket);
}
