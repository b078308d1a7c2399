#include "handlers/spice/views.h"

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

/* A term's or an offer's value, span and range. */
static json_t *estimate_json(const spice_answer_t *answer, size_t index) {
    const spice_span_t *span = answer->solution.spans + index;
    json_t *estimate = exact_json(answer->solution.values + index);
    json_object_set_new(estimate, "min", exact_json(span->has_min ? span->min : NULL));
    json_object_set_new(estimate, "max", exact_json(span->has_max ? span->max : NULL));
    const spice_span_t *range = spice_range_of(answer, index);
    if (range) {
        json_object_set_new(estimate, "low", exact_json(range->has_min ? range->min : NULL));
        json_object_set_new(estimate, "high", exact_json(range->has_max ? range->max : NULL));
    }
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
    const spice_errors_t *errors = &answer->guess_errors;
    return json_pack("{sososIsb}", "total_error", exact_json(errors->total), "max_error",
                     exact_json(errors->worst), "exact_cards", (json_int_t)errors->exact_cards,
                     "optimal", answer->guess_is_optimal);
}

/* NULL if the deck has none. */
static json_t *tags_json(const spice_cards_t *cards, const fmpq *counts) {
    json_t *tags = cards->deck.term_count > cards->resource_count ? json_array() : NULL;
    for (size_t tag = cards->resource_count; tag < cards->deck.term_count; tag++)
        if (!fmpq_is_zero(counts + tag))
            json_array_append_new(tags, json_string(cards->term_names[tag]));
    return tags;
}

static void dump_quotes(buffer_t *out, const void *solved, size_t count) {
    const spice_answer_t *answer = solved;
    const spice_request_t *request = answer->request;
    size_t terms = spice_term_count(request);
    for (size_t quote = 0; quote < count; quote++) {
        const fmpq *counts = request->offers + quote * terms;
        dump_json(dump_item(out), json_pack("{soso*so}", "cost", spice_cost_json(request, counts),
                                            "tags", tags_json(&request->cards, counts),
                                            "fair_points", estimate_json(answer, terms + quote)));
    }
}

static void dump_trades(buffer_t *out, const void *solved, size_t count) {
    const spice_answer_t *answer = solved;
    const spice_request_t *request = answer->request;
    size_t terms = spice_term_count(request);
    for (const size_t *trade = answer->trades; trade < answer->trades + count; trade++)
        dump_json(dump_item(out),
                  json_pack("{sososo}", "give",
                            spice_cost_json(request, request->gives + *trade * terms), "get",
                            spice_cost_json(request, request->gets + *trade * terms), "gain",
                            estimate_json(answer, terms + request->quote_count + *trade)));
}

static json_t *discovered_json(const spice_discovered_t *discovered) {
    json_t *list = json_array();
    for (size_t i = 0; i < discovered->taken; i++) {
        const spice_finding_t *finding = discovered->findings.list + i;
        json_array_append_new(list,
                              json_pack("{sOsososO}", "rule", json_array_get(discovered->rules, i),
                                        "error_before", exact_json(finding->error_before),
                                        "error_after", exact_json(finding->error_after), "set",
                                        json_array_get(discovered->sets, i)));
    }
    return list;
}

json_t *spice_json(const void *solved) {
    const spice_answer_t *answer = solved;
    const spice_request_t *request = answer->request;
    const spice_options_t *options = &request->options;
    const spice_errors_t *errors = &answer->solution.errors;
    size_t resources = request->cards.resource_count, terms = spice_term_count(request);
    size_t cards = request->cards.deck.card_count;
    /* clang-format off */
    return json_pack("{ss sb so so so* so* sb so so* so* so so* so so so* sI sI so* so* so* so* so*}",
        "objective", spice_objectives[request->rules.objective],
        "negative", options->negative,
        "bounds", bounds_json(request),
        "order", order_json(request),
        "step", request->step ? exact_json_fraction(request->step) : NULL,
        "tolerance", request->tolerance ? exact_json_fraction(request->tolerance) : NULL,
        "unique", answer->solution.unique,
        "resources", dump_strings((const char *const *)request->names, resources),
        "read", request->sheet ? sheet_json(request->sheet) : NULL,
        "discovered", answer->discovered ? discovered_json(answer->discovered) : NULL,
        "values", terms_json(answer, 0, resources),
        "bonuses", options->bonuses || terms > resources ? terms_json(answer, resources, terms)
                                                         : NULL,
        "total_error", exact_json(errors->total),
        "max_error", exact_json(errors->worst),
        "unstepped_error", request->step ? exact_json(answer->solution.unstepped) : NULL,
        "card_count", (json_int_t)cards,
        "exact_cards", (json_int_t)errors->exact_cards,
        "guess", request->guess ? guess_json(answer) : NULL,
        "quotes", options->quotes ? dump_later(dump_quotes, answer, request->quote_count) : NULL,
        "trades", options->trades ? dump_later(dump_trades, answer, request->trade_count) : NULL,
        "designs", request->brief.count ? spice_designs_json(answer) : NULL,
        "cards", options->per_card ? dump_later(spice_dump_cards, answer, answer->listed.count)
                                   : NULL);
    /* clang-format on */
}
