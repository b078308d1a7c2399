#include "tests/solvers/spice/decks.h"

#include <stdio.h>
#include <stdlib.h>

#include <flint/fmpz_vec.h>
#include <flint/ulong_extras.h>

#include "base/memory.h"

enum {
    MILLION = 1000000
};

static spice_column_t *column_at(const spice_deck_t *deck, size_t index) {
    return index < deck->term_count ? deck->terms + index : (spice_column_t *)&deck->points;
}

spice_deck_t deck_new(size_t card_count, size_t term_count) {
    spice_deck_t deck = {.card_count = card_count,
                         .term_count = term_count,
                         .terms = memory_zeroed(term_count, sizeof *deck.terms)};
    for (size_t index = 0; index <= term_count; index++) {
        column_at(&deck, index)->cells = _fmpz_vec_init((slong)card_count);
        fmpz_one(column_at(&deck, index)->denominator);
    }
    return deck;
}

void deck_free(spice_deck_t *deck) {
    for (size_t index = 0; index <= deck->term_count; index++) {
        _fmpz_vec_clear(column_at(deck, index)->cells, (slong)deck->card_count);
        fmpz_clear(column_at(deck, index)->denominator);
    }
    if (deck->weights.cells)
        _fmpz_vec_clear(deck->weights.cells, (slong)deck->card_count);
    free(deck->terms);
}

void deck_weigh(spice_deck_t *deck, random_t *random) {
    deck->weights.cells = _fmpz_vec_init((slong)deck->card_count);
    fmpz_set_si(deck->weights.denominator, random_between(random, 1, 2));
    for (size_t card = 0; card < deck->card_count; card++)
        fmpz_set_si(deck->weights.cells + card, random_between(random, 0, 5));
}

static slong draw_count(deck_shape_t shape, size_t term_count, random_t *random) {
    switch (shape) {
    case DECK_SPARSE:
        return random_below(random, term_count) < 2 ? random_between(random, 1, 3) : 0;
    case DECK_DECIMAL:
    case DECK_ROUNDED:
    case DECK_FINE_PAIRS:
        return random_between(random, 0, 10 * MILLION);
    case DECK_WILD:
    case DECK_WILD_PAIRS:
        return random_between(random, 0, 9) * (slong)n_pow(10, 2 + random_below(random, 13));
    default:
        return random_between(random, 0, 5);
    }
}

/* In millionths of a point. */
static slong draw_noise(deck_shape_t shape, size_t card, random_t *random) {
    switch (shape) {
    case DECK_EXACT:
    case DECK_ROUNDED:
        return 0;
    case DECK_TIED:
    case DECK_REPEATED:
    case DECK_SPARSE:
        return MILLION * random_between(random, -1, 1);
    case DECK_PAIRED:
        return card % 2 ? MILLION : -MILLION;
    case DECK_FINE_PAIRS:
    case DECK_WILD_PAIRS:
        return (card % 2 ? 1 : -1) * random_between(random, MILLION, 2 * MILLION) *
               (card < 2 ? 10 : 1);
    default:
        return (random_between(random, -MILLION, MILLION) +
                random_between(random, -MILLION, MILLION)) *
               (random_below(random, 20) ? 1 : 30);
    }
}

spice_deck_t deck_draw(deck_shape_t shape, size_t card_count, size_t term_count, random_t *random) {
    spice_deck_t deck = deck_new(card_count, term_count);
    slong unit = shape >= DECK_DECIMAL ? MILLION : 1;
    bool paired = shape == DECK_PAIRED || shape == DECK_FINE_PAIRS || shape == DECK_WILD_PAIRS;
    uint64_t seed = random_next(random);
    for (size_t card = 0; card < card_count; card++) {
        size_t cost = shape == DECK_REPEATED ? card % (3 * term_count) : paired ? card / 2 : card;
        random_t of_cost = {seed + cost};
        fmpz *points = deck.points.cells + card;
        for (size_t term = 0; term < term_count; term++) {
            fmpz *count = deck.terms[term].cells + card;
            fmpz_set_si(count, draw_count(shape, term_count, &of_cost));
            if (shape == DECK_DEPENDENT && term % 4 == 2)
                fmpz_add(count, deck.terms[term - 1].cells + card,
                         deck.terms[term - 2].cells + card);
            fmpz_addmul_si(points, count, deck_value(term) * (MILLION / unit));
            fmpz_set_si(deck.terms[term].denominator, unit);
        }
        if (shape == DECK_ROUNDED)
            fmpz_tdiv_q_ui(points, points, 997);
        fmpz_add_si(points, points, draw_noise(shape, card, random));
    }
    fmpz_set_si(deck.points.denominator, MILLION);
    return deck;
}

void deck_shuffle(spice_deck_t *deck, random_t *random) {
    for (size_t card = 1; card < deck->card_count; card++) {
        size_t other = random_below(random, card + 1);
        for (size_t index = 0; index <= deck->term_count; index++)
            fmpz_swap(column_at(deck, index)->cells + card, column_at(deck, index)->cells + other);
        if (deck->weights.cells)
            fmpz_swap(deck->weights.cells + card, deck->weights.cells + other);
    }
}

void deck_print(const spice_deck_t *deck) {
    for (size_t card = 0; card < deck->card_count; card++) {
        for (size_t index = 0; index <= deck->term_count; index++) {
            fmpz_print(column_at(deck, index)->cells + card);
            putchar('/');
            fmpz_print(column_at(deck, index)->denominator);
            putchar(index < deck->term_count ? '\t' : '\n');
        }
    }
}

bool deck_spans_equal(const spice_span_t *a, const spice_span_t *b) {
    return a->has_min == b->has_min && a->has_max == b->has_max &&
           (!a->has_min || fmpq_equal(a->min, b->min)) &&
           (!a->has_max || fmpq_equal(a->max, b->max));
}

void deck_question_init(deck_question_t *asked, const spice_deck_t *deck,
                        spice_objective_t objective) {
    size_t count = deck->term_count;
    *asked = (deck_question_t){
        .question = {.deck = deck,
                     .rules = &asked->rules,
                     .resource_count = count,
                     .names = asked->names,
                     .floored = asked->floored},
        .rules = {objective, count, spice_spans_new(count), asked->order, 0},
    };
    for (size_t term = 0; term < count; term++) {
        asked->floored[term] = asked->rules.bounds[term].has_min = true;
        asked->letters[term][0] = (char)('0' + term);
        asked->names[term] = asked->letters[term];
    }
}

void deck_question_clear(deck_question_t *asked) {
    spice_spans_free(asked->rules.bounds, asked->rules.term_count);
}
