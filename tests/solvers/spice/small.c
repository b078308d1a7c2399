#include "tests/solvers/spice/small.h"

#include <flint/fmpq_vec.h>

/* Small numbers tie often. A wild deck has 0.0001 beside 10^9. */
static void draw_column(spice_column_t *column, size_t cards, bool wild, random_t *random) {
    fmpz_set_si(column->denominator, wild ? 10000 : random_between(random, 1, 2));
    for (size_t card = 0; card < cards; card++) {
        slong cell = random_below(random, 3) ? random_between(random, -1, 4) : 0;
        fmpz_set_si(column->cells + card,
                    cell * (wild && random_below(random, 2) ? 10000000000000 : 1));
    }
}

spice_deck_t small_deck_draw(random_t *random) {
    spice_deck_t deck =
        deck_new(1 + random_below(random, 5), 1 + random_below(random, SMALL_TERMS));
    bool wild = random_below(random, 4) == 0;
    for (size_t term = 0; term < deck.term_count; term++)
        draw_column(deck.terms + term, deck.card_count, wild, random);
    draw_column(&deck.points, deck.card_count, wild, random);
    if (random_below(random, 3) == 0)
        deck_weigh(&deck, random);
    return deck;
}

void small_rules_draw(deck_question_t *asked, random_t *random) {
    size_t count = asked->rules.term_count, first = random_below(random, count);
    for (size_t term = 0; term < count; term++) {
        spice_span_t *bounds = asked->rules.bounds + term;
        uint64_t kind = random_below(random, 4);
        asked->floored[term] = kind < 2;
        bounds->has_min = kind < 3;
        bounds->has_max = random_below(random, 4) == 0;
        fmpq_set_si(bounds->min, kind == 2 ? random_between(random, -3, 3) : 0, 2);
        fmpq_set_si(bounds->max, random_between(random, -1, 6), 3);
        asked->order[term] = (first + term) % count;
    }
    asked->rules.order_count = random_below(random, 2) * random_below(random, count + 1);
    asked->question.resource_count = random_below(random, count + 1);
}

void small_weigh(const spice_deck_t *deck, size_t card, fmpq_t number) {
    if (!deck->weights.cells)
        return;
    fmpq_mul_fmpz(number, number, deck->weights.cells + card);
    fmpq_div_fmpz(number, number, deck->weights.denominator);
}

static fmpq *add_plain_card(plain_lp_t *lp, const spice_deck_t *deck, size_t card, lp_kind_t kind) {
    fmpq *row = plain_lp_add_row(lp, kind);
    for (size_t term = 0; term < deck->term_count; term++)
        fmpq_set_fmpz_frac(row + term, deck->terms[term].cells + card,
                           deck->terms[term].denominator);
    fmpq_set_fmpz_frac(row + lp->variable_count, deck->points.cells + card,
                       deck->points.denominator);
    for (slong j = 0; kind == LP_NEAR && j <= lp->variable_count; j++)
        small_weigh(deck, card, row + j);
    return row + deck->term_count;
}

static void add_plain_bound(plain_lp_t *lp, size_t term, lp_kind_t kind, const fmpq_t bound) {
    fmpq *row = plain_lp_add_row(lp, kind);
    fmpq_one(row + term);
    fmpq_set(row + lp->variable_count, bound);
}

void small_pose(const spice_question_t *question, bool with_floors, plain_lp_t *lp) {
    const spice_rules_t *rules = question->rules;
    size_t count = rules->term_count;
    bool worst = rules->objective == SPICE_MAX;
    plain_lp_init(lp, (slong)count + worst);
    for (size_t card = 0; card < question->deck->card_count; card++) {
        if (!spice_card_counts(question->deck, card))
            continue;
        if (worst) {
            fmpq_set_si(add_plain_card(lp, question->deck, card, LP_AT_LEAST), 1, 1);
            fmpq_set_si(add_plain_card(lp, question->deck, card, LP_AT_MOST), -1, 1);
        } else {
            add_plain_card(lp, question->deck, card, LP_NEAR);
        }
    }
    for (size_t term = 0; term < count; term++) {
        if (rules->bounds[term].has_min && (with_floors || !question->floored[term]))
            add_plain_bound(lp, term, LP_AT_LEAST, rules->bounds[term].min);
        if (rules->bounds[term].has_max)
            add_plain_bound(lp, term, LP_AT_MOST, rules->bounds[term].max);
    }
    for (size_t i = 1; i < rules->order_count; i++) {
        fmpq *row = plain_lp_add_row(lp, LP_AT_LEAST);
        fmpq_set_si(row + rules->order[i], 1, 1);
        fmpq_set_si(row + rules->order[i - 1], -1, 1);
    }
    if (worst)
        fmpq_one(plain_lp_add_row(lp, LP_AT_LEAST) + count);
}

lp_status_t small_solve(const spice_question_t *question, bool with_floors, fmpq_t least,
                        plain_span_t *spans, size_t span_count) {
    plain_lp_t lp;
    small_pose(question, with_floors, &lp);
    fmpq *costs = _fmpq_vec_init(SMALL_WIDTH);
    fmpq_one(costs + question->rules->term_count);
    lp_status_t status = plain_lp_minimize(&lp, costs, least, spans, span_count);
    _fmpq_vec_clear(costs, SMALL_WIDTH);
    plain_lp_clear(&lp);
    return status;
}

bool small_spans_equal(const spice_span_t *span, const plain_span_t *plain) {
    return deck_spans_equal(
        span, &(spice_span_t){plain->has_min, plain->has_max, {*plain->min}, {*plain->max}});
}
