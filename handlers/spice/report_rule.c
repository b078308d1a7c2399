#include <flint/fmpz.h>

#include "handlers/spice/views.h"

enum {
    SHORT_FRACTION_BITS = 40, /* above and below the line together */
    SHOWN_DIGITS = 6,
    MOST_CLAUSES = 12, /* more are better read in the table */
};

void spice_add_number(buffer_t *out, const fmpq_t number) {
    if (fmpz_bits(fmpq_numref(number)) + fmpz_bits(fmpq_denref(number)) <= SHORT_FRACTION_BITS) {
        exact_add_fraction(out, number);
        return;
    }
    buffer_add_text(out, "about ");
    exact_add_digits(out, exact_digits_of(number), SHOWN_DIGITS);
}

/* What earns the term: "per wood". */
static void add_cause(buffer_t *out, const spice_request_t *request, size_t term) {
    const spice_bonuses_t *terms = &request->terms;
    if (term < terms->given_count) {
        buffer_printf(out, " %s %s", term < terms->resource_count ? "per" : "for",
                      request->names[term]);
        return;
    }
    const spice_bonus_t *bonus = terms->list + term - terms->given_count;
    switch (bonus->kind) {
    case SPICE_BASE:
        buffer_add_text(out, " for being a card");
        break;
    case SPICE_VARIETY:
        buffer_printf(out, " for %d kind%s of resource", (int)bonus->number, plural(bonus->number));
        break;
    case SPICE_LARGEST:
        buffer_add_text(out, " per unit of its largest stack");
        break;
    case SPICE_BULK:
        buffer_printf(out, " per unit beyond %s", grouped(bonus->number).text);
        break;
    case SPICE_PAIR:
        buffer_printf(out, " for having both %s and %s", request->names[bonus->first],
                      request->names[bonus->second]);
        break;
    }
}

static size_t count_signed(const fmpq *values, size_t first, size_t end, int sign) {
    size_t count = 0;
    for (size_t term = first; term < end; term++)
        count += fmpq_sgn(values + term) == sign;
    return count;
}

/* `opening`, then "1 per Y, 2 per R and 3 per G", for those values that have this sign, if any. */
static void add_clauses(buffer_t *out, const char *opening, const spice_answer_t *answer,
                        size_t first, size_t end, int sign) {
    const fmpq *values = answer->solution.values;
    size_t left = count_signed(values, first, end, sign);
    buffer_add_text(out, left ? opening : "");
    fmpq_t size;
    fmpq_init(size);
    for (size_t term = first; term < end; term++) {
        if (fmpq_sgn(values + term) != sign)
            continue;
        fmpq_abs(size, values + term);
        spice_add_number(out, size);
        add_cause(out, answer->request, term);
        left--;
        buffer_add_text(out, left > 1 ? ", " : left ? " and " : "");
    }
    fmpq_clear(size);
}

static void add_sentence(report_t *report, const spice_answer_t *answer) {
    size_t resources = answer->request->cards.resource_count;
    size_t terms = spice_term_count(answer->request);
    const fmpq *all = answer->solution.values;
    size_t values = resources - count_signed(all, 0, resources, 0);
    size_t bonuses = terms - resources - count_signed(all, resources, terms, 0);
    buffer_t line = {0};
    if (values > MOST_CLAUSES) {
        buffer_add_text(&line, "its resources at the values below");
    } else {
        add_clauses(&line, "", answer, 0, resources, 1);
        if (!line.size)
            buffer_add_text(&line, values ? "nothing" : "nothing for its resources");
        add_clauses(&line, ", less ", answer, 0, resources, -1);
    }
    if (bonuses && values + bonuses > MOST_CLAUSES) {
        buffer_add_text(&line, ", plus any bonuses below");
    } else {
        add_clauses(&line, ", plus ", answer, resources, terms, 1);
        add_clauses(&line, ", less ", answer, resources, terms, -1);
    }
    report_line(report, "A card is worth %s.", buffer_text(&line));
    buffer_free(&line);
}

static void add_discovered(report_t *report, const spice_answer_t *answer) {
    const spice_findings_t *findings = &answer->discovered->findings;
    if (!findings->count && !findings->cut_short)
        report_line(report, "The cards support no further rule.");
    for (size_t i = 0; i < answer->discovered->taken; i++) {
        const char *rule = json_string_value(json_array_get(answer->discovered->rules, i));
        if (fmpq_equal(findings->list[i].error_before, findings->list[i].error_after)) {
            report_line(report, "Found the rule %s, which lowers the %s only with those after it.",
                        rule, spice_error_name(answer->request));
            continue;
        }
        buffer_t fall = {0};
        spice_add_number(&fall, findings->list[i].error_before);
        buffer_add_text(&fall, " to ");
        spice_add_number(&fall, findings->list[i].error_after);
        report_line(report, "Found the rule %s, which brings the %s from %s.", rule,
                    spice_error_name(answer->request), buffer_text(&fall));
        buffer_free(&fall);
    }
}

static void add_aim(report_t *report, const spice_request_t *request) {
    buffer_t line = {0};
    buffer_add_text(&line, request->options.negative ? "values may be negative" : "values from 0");
    if (request->step) {
        buffer_add_text(&line, "; in steps of ");
        exact_add_fraction(&line, request->step);
    }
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
    int64_t cards = (int64_t)request->cards.deck.card_count;
    report_line(report, "That has the least %s over %s %scard%s (%s).", spice_error_name(request),
                grouped(cards).text, request->cards.deck.weights.cells ? "weighted " : "",
                plural(cards), buffer_text(&line));
    buffer_free(&line);
}

static void add_firmness(report_t *report, const spice_answer_t *answer) {
    const spice_request_t *request = answer->request;
    if (!answer->solution.unique)
        report_line(report, "It is one of many best fits, which run from min to max.");
    else if (!request->tolerance && !request->step && fmpq_is_zero(answer->solution.errors.total))
        report_line(report,
                    "No other values fit all these cards, so a tolerance would add nothing.");
    else if (!request->tolerance)
        report_line(report, "No other fit ties with it, but some may come close: a tolerance shows "
                            "how far each value can move.");
    if (!request->tolerance)
        return;
    digits_t percent = exact_digits_of(request->tolerance);
    percent.scale += 2;
    buffer_t share = {0};
    exact_add_digits(&share, percent, 3);
    report_line(report, "Fits%s whose error is within %s%% of their least run from low to high.",
                request->step ? " with no step" : "", buffer_text(&share));
    buffer_free(&share);
}

void spice_report_rule(report_t *report, const spice_answer_t *answer) {
    add_sentence(report, answer);
    add_aim(report, answer->request);
    add_firmness(report, answer);
    if (answer->discovered)
        add_discovered(report, answer);
}
