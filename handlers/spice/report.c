#include "handlers/spice/answer.h"

static void add_rules(report_t *report, const spice_answer_t *answer) {
    const spice_request_t *request = answer->request;
    buffer_t line = {0};
    buffer_add_text(&line, request->options.negative ? "values may be negative" : "values from 0");
    for (size_t term = 0; term < spice_term_count(request); term++) {
        const spice_span_t *bounds = request->rules.bounds + term;
        bool fixed = spice_span_is_point(bounds);
        if (bounds->has_min && !request->floored[term] && !fixed) {
            buffer_printf(&line, "; %s >= ", request->names[term]);
            exact_add_fraction(&line, bounds->min);
        }
        if (bounds->has_max) {
            buffer_printf(&line, "; %s %s ", request->names[term], fixed ? "=" : "<=");
            exact_add_fraction(&line, bounds->max);
        }
    }
    for (size_t i = 0; request->rules.order_count > 1 && i < request->rules.order_count; i++)
        buffer_printf(&line, "%s%s", i ? " <= " : "; ", request->names[request->rules.order[i]]);
    size_t cards = request->cards.deck.card_count;
    report_line(report, "Least %s over %s card%s (%s): %s.", spice_error_name(request),
                grouped((int64_t)cards).text, plural((int64_t)cards), buffer_text(&line),
                answer->solution.unique ? "the only best fit" : "one of many best fits");
    buffer_free(&line);
}

/* Where the fit is unique, spans would only repeat the values for people. */
static void add_estimate_columns(report_t *report, const spice_answer_t *answer,
                                 const char *heading) {
    report_columns(report, "r", heading, NULL);
    report_column(report, 'r', answer->solution.unique ? NULL : "min", "min");
    report_column(report, 'r', answer->solution.unique ? NULL : "max", "max");
}

static void add_end(report_t *report, bool exists, const fmpq_t end) {
    if (exists)
        report_number(report, end, NUMBER_BOTH);
    else
        report_none(report, "no limit");
}

static void add_estimate(report_t *report, const spice_answer_t *answer, size_t index) {
    const spice_span_t *span = answer->solution.spans + index;
    report_number(report, answer->solution.values + index, NUMBER_BOTH);
    add_end(report, span->has_min, span->min);
    add_end(report, span->has_max, span->max);
}

static void add_terms(report_t *report, const spice_answer_t *answer, const char *heading,
                      size_t first, size_t end) {
    const spice_request_t *request = answer->request;
    report_column(report, 'l', heading, "name");
    report_column(report, 'l', NULL, "kind");
    add_estimate_columns(report, answer, "value");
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
    if (answer->request->guess) {
        add_errors_row(report, "guess", &answer->guess_errors);
        report_text(report, answer->guess_is_optimal   ? "optimal"
                            : answer->guess_is_allowed ? "not optimal"
                                                       : "breaks a constraint");
    }
}

/* Adds to a cost such as "2 wood, 1 clay". */
static void add_count(buffer_t *cost, const fmpz_t numerator, const fmpz_t denominator,
                      const char *name) {
    if (fmpz_is_zero(numerator))
        return;
    buffer_add_text(cost, cost->size ? ", " : "");
    exact_add_digits(cost, exact_digits(numerator, denominator), EXACT_DIGITS);
    buffer_add_char(cost, ' ');
    buffer_add_text(cost, name);
}

static void add_list(report_t *report, buffer_t *list) {
    report_text(report, list->size ? buffer_text(list) : "-");
    buffer_free(list);
}

static void add_cost(report_t *report, const spice_request_t *request, const fmpq *counts) {
    buffer_t cost = {0};
    for (size_t resource = 0; resource < request->cards.resource_count; resource++)
        add_count(&cost, fmpq_numref(counts + resource), fmpq_denref(counts + resource),
                  request->names[resource]);
    add_list(report, &cost);
}

static void add_offers(report_t *report, const spice_answer_t *answer) {
    const spice_request_t *request = answer->request;
    size_t terms = spice_term_count(request);
    if (request->quote_count && report_table(report, "quotes")) {
        report_columns(report, "l", "quote", NULL);
        add_estimate_columns(report, answer, "fair points");
        for (size_t quote = 0; quote < request->quote_count; quote++) {
            report_row(report);
            add_cost(report, request, request->offers + quote * terms);
            add_estimate(report, answer, terms + quote);
        }
    }
    if (request->trade_count && report_table(report, "trades")) {
        report_columns(report, "l", "give", "get", NULL);
        add_estimate_columns(report, answer, "gain");
        for (size_t trade = 0; trade < request->trade_count; trade++) {
            report_row(report);
            add_cost(report, request, request->gives + trade * terms);
            add_cost(report, request, request->gets + trade * terms);
            add_estimate(report, answer, terms + request->quote_count + trade);
        }
    }
}

static void add_card(report_t *report, const spice_cards_t *cards, size_t card) {
    const spice_deck_t *deck = &cards->deck;
    report_integer(report, cards->card_lines ? cards->card_lines[card] : (int64_t)card + 1);
    if (cards->card_names)
        report_text(report, cards->card_names[card] ? cards->card_names[card] : "");
    buffer_t cost = {0};
    for (size_t term = 0; term < deck->term_count; term++) {
        const spice_column_t *column = deck->terms + term;
        if (term < cards->resource_count)
            add_count(&cost, column->cells + card, column->denominator, cards->term_names[term]);
        else if (!fmpz_is_zero(column->cells + card))
            buffer_printf(&cost, "%s[%s]", cost.size ? " " : "", cards->term_names[term]);
    }
    add_list(report, &cost);
    report_digits(report, exact_digits(deck->points.cells + card, deck->points.denominator),
                  NUMBER_TYPED);
}

/* In the user's own columns, if `sheet` is given. */
static void add_cards(report_t *report, const spice_answer_t *answer, const sheet_t *sheet) {
    const spice_cards_t *cards = &answer->request->cards;
    if (sheet) {
        sheet_report_columns(report, sheet);
    } else {
        report_columns(report, "rl", cards->card_lines ? "line" : "card",
                       cards->card_names ? "name" : NULL, NULL);
        report_columns(report, "lr", "cost", "points", NULL);
    }
    report_columns(report, "r", "worth", "surplus", NULL);
    spice_appraisal_t appraisal;
    spice_appraisal_init(&appraisal, &answer->request->terms.deck, answer->solution.values);
    for (size_t card = 0; card < cards->deck.card_count; card++) {
        spice_appraise_card(&appraisal, card);
        report_row(report);
        if (sheet)
            sheet_report_card(report, sheet, card);
        else
            add_card(report, cards, card);
        report_digits(report, exact_digits(appraisal.worth, appraisal.denominator), NUMBER_DECIMAL);
        report_digits(report, exact_digits(appraisal.surplus, appraisal.denominator),
                      NUMBER_SIGNED);
    }
    spice_appraisal_clear(&appraisal);
}

void spice_report(report_t *report, const void *solved) {
    const spice_answer_t *answer = solved;
    const spice_request_t *request = answer->request;
    size_t resources = request->cards.resource_count, terms = spice_term_count(request);
    add_rules(report, answer);
    if (report_table(report, NULL))
        add_terms(report, answer, "resource", 0, resources);
    if (report_table(report, NULL))
        add_terms(report, answer, "bonus", resources, terms);
    if (report_data(report, "values"))
        add_terms(report, answer, NULL, 0, terms);
    add_errors(report, answer);
    if (request->sheet)
        sheet_report(report, request->sheet);
    add_offers(report, answer);
    if (request->options.per_card && report_table(report, NULL))
        add_cards(report, answer, NULL);
    if (request->options.per_card && report_data(report, "cards"))
        add_cards(report, answer, request->sheet);
}
