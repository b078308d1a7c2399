#include <flint/fmpq_vec.h>
#include <flint/fmpz.h>

#include "handlers/spice/views.h"

/* Counts and points that are whole look as they were typed: 2, not 2.0. */
static void dump_amount(buffer_t *out, const fmpz_t numerator, const fmpz_t denominator) {
    bool is_small = !COEFF_IS_MPZ(*numerator) && !COEFF_IS_MPZ(*denominator);
    if (is_small && *denominator == 1)
        buffer_add_integer(out, *numerator);
    else if (is_small && *numerator % *denominator == 0)
        buffer_add_integer(out, *numerator / *denominator);
    else
        exact_dump_decimal(out, exact_digits(numerator, denominator));
}

json_t *spice_cost_json(const spice_request_t *request, const fmpq *counts) {
    json_t *cost = json_object();
    for (size_t resource = 0; resource < request->cards.resource_count; resource++) {
        const fmpq *count = counts + resource;
        bool is_whole = fmpz_is_one(fmpq_denref(count)) && !COEFF_IS_MPZ(count->num);
        if (!fmpq_is_zero(count))
            json_object_set_new(cost, request->names[resource],
                                is_whole ? json_integer(count->num)
                                         : exact_json_decimal(exact_digits_of(count)));
    }
    return cost;
}

/* Opens the card's object. `names` are the terms', as JSON. */
static void dump_card_as_given(buffer_t *out, const spice_cards_t *cards, const buffer_t *names,
                               size_t card) {
    const spice_deck_t *deck = &cards->deck;
    buffer_add_char(out, '{');
    if (cards->card_names && cards->card_names[card]) {
        buffer_add_text(out, "\"name\":");
        dump_json(out, json_string_nocheck(cards->card_names[card]));
    }
    if (cards->card_lines) {
        buffer_add_text(dump_item(out), "\"line\":");
        buffer_add_integer(out, cards->card_lines[card]);
    }
    buffer_add_text(dump_item(out), "\"cost\":{");
    for (size_t term = 0; term < deck->term_count; term++) {
        const spice_column_t *column = deck->terms + term;
        if (term == cards->resource_count)
            buffer_add_text(out, "},\"tags\":[");
        if (fmpz_is_zero(column->cells + card))
            continue;
        buffer_add(dump_item(out), names[term].data, names[term].size);
        if (term < cards->resource_count) {
            buffer_add_char(out, ':');
            dump_amount(out, column->cells + card, column->denominator);
        }
    }
    buffer_add_char(out, deck->term_count > cards->resource_count ? ']' : '}');
    buffer_add_text(out, ",\"points\":");
    dump_amount(out, deck->points.cells + card, deck->points.denominator);
    if (deck->weights.cells) {
        buffer_add_text(out, ",\"weight\":");
        dump_amount(out, deck->weights.cells + card, deck->weights.denominator);
    }
}

static void dump_decimal(buffer_t *out, const char *opening, const fmpz_t numerator,
                         const fmpz_t denominator) {
    buffer_add_text(out, opening);
    exact_dump_decimal(out, exact_digits(numerator, denominator));
}

static json_t *repair_json(const spice_answer_t *answer, size_t index) {
    const spice_request_t *request = answer->request;
    const spice_repairs_t *repairs = &answer->listed.repairs;
    const spice_repair_t *repair = repairs->list + index;
    if (!repair->change_count)
        return json_null();
    fmpq *counts = _fmpq_vec_init((slong)request->cards.resource_count);
    spice_repaired_cost(&request->terms, spice_listed_card(&answer->listed, index), repair, counts);
    json_t *cost = spice_cost_json(request, counts);
    _fmpq_vec_clear(counts, (slong)request->cards.resource_count);
    return json_pack("{soso}", "cost", cost, "surplus",
                     exact_json_decimal(exact_digits(repair->surplus, repairs->denominator)));
}

void spice_dump_cards(buffer_t *out, const void *solved, size_t count) {
    const spice_answer_t *answer = solved;
    const spice_request_t *request = answer->request;
    const spice_cards_t *cards = &request->cards;
    buffer_t names[LIMIT_SPICE_TERMS] = {0};
    for (size_t term = 0; term < cards->deck.term_count; term++)
        dump_json(names + term, json_string(cards->term_names[term]));
    spice_appraisal_t fit, guess;
    spice_appraisal_init(&fit, &request->terms.deck, answer->solution.values);
    if (request->guess)
        spice_appraisal_init(&guess, &request->terms.deck, request->guess);
    for (size_t index = 0; index < count; index++) {
        size_t card = spice_listed_card(&answer->listed, index);
        dump_card_as_given(dump_item(out), cards, names, card);
        if (answer->listed.cards) {
            buffer_add_text(out, ",\"position\":");
            buffer_add_integer(out, (int64_t)card + 1);
        }
        spice_appraise_card(&fit, card);
        dump_decimal(out, ",\"worth\":", fit.worth, fit.denominator);
        dump_decimal(out, ",\"surplus\":", fit.surplus, fit.denominator);
        if (request->guess) {
            spice_appraise_card(&guess, card);
            dump_decimal(out, ",\"guess_surplus\":", guess.surplus, guess.denominator);
        }
        if (request->options.repairs && !fmpz_is_zero(fit.surplus)) {
            buffer_add_text(out, ",\"repair\":");
            dump_json(out, repair_json(answer, index));
        }
        buffer_add_char(out, '}');
    }
    if (request->guess)
        spice_appraisal_clear(&guess);
    spice_appraisal_clear(&fit);
    for (size_t term = 0; term < cards->deck.term_count; term++)
        buffer_free(names + term);
}

json_t *spice_designs_json(const spice_answer_t *answer) {
    const spice_designs_t *designs = &answer->designs;
    json_t *list = json_array();
    for (const spice_design_t *design = designs->list; design < designs->list + designs->count;
         design++) {
        json_t *cost = json_object();
        for (size_t resource = 0; resource < answer->request->cards.resource_count; resource++)
            if (design->counts[resource])
                json_object_set_new(cost, answer->request->names[resource],
                                    json_integer(design->counts[resource]));
        json_array_append_new(
            list,
            json_pack("{sososo}", "cost", cost, "worth",
                      exact_json_decimal(exact_digits(design->worth, designs->denominator)),
                      "surplus",
                      exact_json_decimal(exact_digits(design->surplus, designs->denominator))));
    }
    return list;
}
