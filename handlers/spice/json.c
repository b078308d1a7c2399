#include "handlers/answer/dump.h"
#include "handlers/spice/answer.h"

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

static json_t *cost_json(const spice_request_t *request, const fmpq *counts) {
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

static json_t *bounds_json(const spice_request_t *request) {
    json_t *all = json_object();
    for (size_t term = 0; term < spice_term_count(request); term++) {
        const spice_span_t *bounds = request->rules.bounds + term;
        bool has_min = bounds->has_min && !request->floored[term];
        if (has_min || bounds->has_max)
            json_object_set_new(
                all, request->names[term],
                json_pack("{so*so*}", "min", has_min ? exact_json_fraction(bounds->min) : NULL,
                          "max", bounds->has_max ? exact_json_fraction(bounds->max) : NULL));
    }
    return all;
}

static json_t *order_json(const spice_request_t *request) {
    json_t *order = json_array();
    for (size_t i = 0; i < request->rules.order_count; i++)
        json_array_append_new(order, json_string(request->names[request->rules.order[i]]));
    return order;
}

/* A term's or an offer's value and span. */
static json_t *estimate_json(const spice_answer_t *answer, size_t index) {
    const spice_span_t *span = answer->solution.spans + index;
    json_t *estimate = exact_json(answer->solution.values + index);
    json_object_set_new(estimate, "min", exact_json(span->has_min ? span->min : NULL));
    json_object_set_new(estimate, "max", exact_json(span->has_max ? span->max : NULL));
    return estimate;
}

static json_t *terms_json(const spice_answer_t *answer, size_t first, size_t end) {
    const spice_request_t *request = answer->request;
    json_t *terms = json_object();
    for (size_t term = first; term < end; term++) {
        json_t *estimate = estimate_json(answer, term);
        bool at_bound =
            spice_span_ends_at(request->rules.bounds + term, answer->solution.values + term);
        json_object_set_new(estimate, "at_bound", json_boolean(at_bound));
        json_object_set_new(terms, request->names[term], estimate);
    }
    return terms;
}

static json_t *guess_json(const spice_answer_t *answer) {
    return json_pack("{sososb}", "total_error", exact_json(answer->guess_errors.total), "max_error",
                     exact_json(answer->guess_errors.worst), "optimal", answer->guess_is_optimal);
}

static void dump_quotes(buffer_t *out, const void *solved, size_t count) {
    const spice_answer_t *answer = solved;
    const spice_request_t *request = answer->request;
    size_t terms = spice_term_count(request);
    for (size_t quote = 0; quote < count; quote++)
        dump_json(dump_item(out),
                  json_pack("{soso}", "cost", cost_json(request, request->offers + quote * terms),
                            "fair_points", estimate_json(answer, terms + quote)));
}

static void dump_trades(buffer_t *out, const void *solved, size_t count) {
    const spice_answer_t *answer = solved;
    const spice_request_t *request = answer->request;
    size_t terms = spice_term_count(request);
    for (size_t trade = 0; trade < count; trade++)
        dump_json(dump_item(out),
                  json_pack("{sososo}", "give", cost_json(request, request->gives + trade * terms),
                            "get", cost_json(request, request->gets + trade * terms), "gain",
                            estimate_json(answer, terms + request->quote_count + trade)));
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
}

static void dump_cards(buffer_t *out, const void *solved, size_t count) {
    const spice_answer_t *answer = solved;
    const spice_cards_t *cards = &answer->request->cards;
    buffer_t names[LIMIT_SPICE_TERMS] = {0};
    for (size_t term = 0; term < cards->deck.term_count; term++)
        dump_json(names + term, json_string(cards->term_names[term]));
    spice_appraisal_t appraisal;
    spice_appraisal_init(&appraisal, &answer->request->terms.deck, answer->solution.values);
    for (size_t card = 0; card < count; card++) {
        spice_appraise_card(&appraisal, card);
        dump_card_as_given(dump_item(out), cards, names, card);
        buffer_add_text(out, ",\"worth\":");
        exact_dump_decimal(out, exact_digits(appraisal.worth, appraisal.denominator));
        buffer_add_text(out, ",\"surplus\":");
        exact_dump_decimal(out, exact_digits(appraisal.surplus, appraisal.denominator));
        buffer_add_char(out, '}');
    }
    spice_appraisal_clear(&appraisal);
    for (size_t term = 0; term < cards->deck.term_count; term++)
        buffer_free(names + term);
}

json_t *spice_json(const void *solved) {
    const spice_answer_t *answer = solved;
    const spice_request_t *request = answer->request;
    const spice_options_t *options = &request->options;
    const spice_errors_t *errors = &answer->solution.errors;
    size_t resources = request->cards.resource_count, terms = spice_term_count(request);
    size_t cards = request->cards.deck.card_count;
    /* clang-format off */
    return json_pack("{ss sb so so sb so so* so so* so so sI sI so* so* so* so*}",
        "objective", spice_objectives[request->rules.objective],
        "negative", options->negative,
        "bounds", bounds_json(request),
        "order", order_json(request),
        "unique", answer->solution.unique,
        "resources", dump_strings((const char *const *)request->names, resources),
        "read", request->sheet ? sheet_json(request->sheet) : NULL,
        "values", terms_json(answer, 0, resources),
        "bonuses", options->bonuses || terms > resources ? terms_json(answer, resources, terms)
                                                         : NULL,
        "total_error", exact_json(errors->total),
        "max_error", exact_json(errors->worst),
        "card_count", (json_int_t)cards,
        "exact_cards", (json_int_t)errors->exact_cards,
        "guess", request->guess ? guess_json(answer) : NULL,
        "quotes", options->quotes ? dump_later(dump_quotes, answer, request->quote_count) : NULL,
        "trades", options->trades ? dump_later(dump_trades, answer, request->trade_count) : NULL,
        "cards", options->per_card ? dump_later(dump_cards, answer, cards) : NULL);
    /* clang-format on */
}
