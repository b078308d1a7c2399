#include "handlers/spice/views.h"

/* Where the fit is unique, spans would only repeat the values for people. */
static void add_estimate_columns(report_t *report, const spice_answer_t *answer,
                                 const char *heading, bool has_ranges) {
    report_columns(report, "r", heading, NULL);
    report_column(report, 'r', answer->solution.unique ? NULL : "min", "min");
    report_column(report, 'r', answer->solution.unique ? NULL : "max", "max");
    if (has_ranges && answer->solution.ranges)
        report_columns(report, "r", "low", "high", NULL);
}

static void add_end(report_t *report, bool exists, const fmpq_t end, number_style_t style) {
    if (exists)
        report_number(report, end, style);
    else
        report_none(report, "no limit");
}

static void add_span(report_t *report, const spice_span_t *span, number_style_t style) {
    add_end(report, span->has_min, span->min, style);
    add_end(report, span->has_max, span->max, style);
}

static void add_estimate(report_t *report, const spice_answer_t *answer, size_t index) {
    report_number(report, answer->solution.values + index, NUMBER_BOTH);
    add_span(report, answer->solution.spans + index, NUMBER_BOTH);
    if (spice_range_of(answer, index))
        add_span(report, spice_range_of(answer, index), NUMBER_DECIMAL);
}

static void add_terms(report_t *report, const spice_answer_t *answer, const char *heading,
                      size_t first, size_t end) {
    const spice_request_t *request = answer->request;
    report_column(report, 'l', heading, "name");
    report_column(report, 'l', NULL, "kind");
    add_estimate_columns(report, answer, "value", true);
    report_column(report, 'l', "", "note");
    for (size_t term = first; term < end; term++) {
        const fmpq *value = answer->solution.values + term;
        report_row(report);
        report_text(report, request->names[term]);
        report_text(report, term < request->cards.resource_count ? "resource" : "bonus");
        add_estimate(report, answer, term);
        if (spice_span_ends_at(request->rules.bounds + term, value))
            report_text(report, request->floored[term] && fmpq_is_zero(value) ? "on its floor"
                                                                              : "on its bound");
    }
}

static void add_errors_row(report_t *report, const char *name, const spice_errors_t *errors) {
    report_row(report);
    report_text(report, name);
    report_number(report, errors->total, NUMBER_BOTH);
    report_number(report, errors->worst, NUMBER_BOTH);
    report_text(report, grouped((int64_t)errors->exact_cards).text);
}

static void add_errors(report_t *report, const spice_answer_t *answer) {
    report_table(report, NULL);
    report_columns(report, "lrrrl", "", "total error", "worst error", "exact cards", "", NULL);
    add_errors_row(report, "best fit", &answer->solution.errors);
    if (answer->request->step) {
        report_row(report);
        report_text(report, "with no step");
        if (answer->request->rules.objective == SPICE_MAX)
            report_text(report, "");
        report_number(report, answer->solution.unstepped, NUMBER_BOTH);
    }
    if (answer->request->guess) {
        add_errors_row(report, "guess", &answer->guess_errors);
        report_text(report, answer->guess_is_optimal   ? "optimal"
                            : answer->guess_is_allowed ? "not optimal"
                                                       : "breaks a constraint");
    }
}

static void add_offers(report_t *report, const spice_answer_t *answer) {
    const spice_request_t *request = answer->request;
    size_t terms = spice_term_count(request), resources = request->cards.resource_count;
    if (request->quote_count && report_table(report, "quotes")) {
        report_columns(report, "l", "quote", NULL);
        add_estimate_columns(report, answer, "fair points", true);
        for (size_t quote = 0; quote < request->quote_count; quote++) {
            report_row(report);
            spice_report_cost(report, request, request->offers + quote * terms,
                              request->cards.deck.term_count);
            add_estimate(report, answer, terms + quote);
        }
    }
    if (request->trade_count && report_table(report, "trades")) {
        report_columns(report, "l", "give", "get", NULL);
        add_estimate_columns(report, answer, "gain", false);
        for (size_t i = 0; i < request->trade_count; i++) {
            size_t trade = answer->trades[i];
            report_row(report);
            spice_report_cost(report, request, request->gives + trade * terms, resources);
            spice_report_cost(report, request, request->gets + trade * terms, resources);
            add_estimate(report, answer, terms + request->quote_count + trade);
        }
    }
}

/* For people. */
static void add_cards(report_t *report, const spice_answer_t *answer,
                      const spice_listing_t *listing, const char *heading) {
    if (!listing->count)
        return;
    report_break(report);
    report_line(report, "%s", heading);
    if (report_table(report, NULL))
        spice_report_cards(report, answer, listing, NULL);
}

void spice_report(report_t *report, const void *solved) {
    const spice_answer_t *answer = solved;
    const spice_request_t *request = answer->request;
    size_t resources = request->cards.resource_count, terms = spice_term_count(request);
    spice_report_rule(report, answer);
    if (report_table(report, NULL))
        add_terms(report, answer, "resource", 0, resources);
    if (report_table(report, NULL))
        add_terms(report, answer, "bonus", resources, terms);
    if (report_data(report, "values"))
        add_terms(report, answer, NULL, 0, terms);
    add_errors(report, answer);
    bool is_sorted = answer->listed.cards != NULL;
    add_cards(report, answer, is_sorted ? &answer->listed : &answer->worst,
              is_sorted ? "The cards, furthest from fair first:" : "Furthest from fair:");
    add_offers(report, answer);
    if (request->brief.count)
        spice_report_designs(report, answer);
    if (request->sheet)
        sheet_report(report, request->sheet);
    if (!is_sorted)
        add_cards(report, answer, &answer->listed,
                  answer->listed.count < request->cards.deck.card_count ? "The first of the cards:"
                                                                        : "The cards:");
    if (request->options.per_card && report_data(report, "cards"))
        spice_report_cards(report, answer, &answer->listed, request->sheet);
}
