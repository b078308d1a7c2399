/* The answer as text for a terminal. */
#include <flint/fmpq_vec.h>

#include "handlers/exact.h"
#include "handlers/spice/study.h"
#include "handlers/text.h"

enum {
    DIGITS = 6,        /* of what the fit works out */
    TYPED_DIGITS = 15, /* of counts and points, so that they read as they were sent */
    /* A longer fraction, above and below the line together, is shown only as a decimal. */
    FRACTION_BITS = 80,
};

/* "3", "15/4 (3.75)" or "about 1.11111". */
static void add_number(buffer_t *out, const fmpq_t number) {
    const fmpz *numerator = fmpq_numref(number), *denominator = fmpq_denref(number);
    bool whole = fmpz_is_one(denominator);
    bool brief = whole || fmpz_bits(numerator) + fmpz_bits(denominator) <= FRACTION_BITS;
    if (brief)
        exact_add_fraction(out, number);
    if (whole)
        return;
    buffer_add_text(out, brief ? " (" : "about ");
    exact_add_decimal(out, numerator, denominator, DIGITS);
    buffer_add_text(out, brief ? ")" : "");
}

static void number_cell(text_table_t *table, bool exists, const fmpq_t number) {
    if (exists)
        add_number(text_number_cell(table), number);
    else
        text_cell(table, "no limit");
}

/* Where the fit is unique, spans would only repeat the values. */
static void estimate_heading(const spice_study_t *study, text_table_t *table, const char *name) {
    text_cell(table, "%s", name);
    if (!study->solution.unique) {
        text_cell(table, "min");
        text_cell(table, "max");
    }
    text_row_end(table);
}

static void estimate_cells(const spice_study_t *study, text_table_t *table, size_t index) {
    const spice_span_t *span = study->solution.spans + index;
    number_cell(table, true, study->solution.values + index);
    if (!study->solution.unique) {
        number_cell(table, span->has_min, span->min);
        number_cell(table, span->has_max, span->max);
    }
}

static void write_rules(const spice_study_t *study, buffer_t *out) {
    buffer_t line = {0};
    buffer_add_text(&line, study->options.negative ? "values may be negative" : "values from 0");
    for (size_t term = 0; term < spice_term_count(study); term++) {
        const spice_span_t *bounds = study->rules.bounds + term;
        bool fixed = spice_span_is_point(bounds);
        if (bounds->has_min && !study->floored[term] && !fixed) {
            buffer_printf(&line, "; %s >= ", study->names[term]);
            exact_add_fraction(&line, bounds->min);
        }
        if (bounds->has_max) {
            buffer_printf(&line, "; %s %s ", study->names[term], fixed ? "=" : "<=");
            exact_add_fraction(&line, bounds->max);
        }
    }
    for (size_t i = 0; study->rules.order_count > 1 && i < study->rules.order_count; i++)
        buffer_printf(&line, "%s%s", i ? " <= " : "; ", study->names[study->rules.order[i]]);
    size_t cards = study->input.deck.card_count;
    text_line(out, "Least %s over %s card%s (%s): %s.", spice_error_name(study),
              grouped((int64_t)cards).text, cards == 1 ? "" : "s", buffer_text(&line),
              study->solution.unique ? "the only best fit" : "one of many best fits");
    buffer_free(&line);
}

static void write_terms(const spice_study_t *study, buffer_t *out) {
    text_table_t table = {.alignment = study->solution.unique ? "lrl" : "lrrrl"};
    for (size_t term = 0; term < spice_term_count(study); term++) {
        bool is_bonus = term >= study->input.resource_count;
        if (term == 0 || term == study->input.resource_count) {
            text_row_end(&table);
            text_cell(&table, is_bonus ? "bonus" : "resource");
            estimate_heading(study, &table, "value");
        }
        const fmpq *value = study->solution.values + term;
        text_cell(&table, "%s", study->names[term]);
        estimate_cells(study, &table, term);
        if (spice_span_ends_at(study->rules.bounds + term, value))
            text_cell(&table, study->floored[term] && fmpq_is_zero(value) ? "on its floor"
                                                                          : "on its bound");
        text_row_end(&table);
    }
    text_table_finish(&table, out);
}

static void errors_row(text_table_t *table, const char *name, const spice_errors_t *errors) {
    text_cell(table, "%s", name);
    number_cell(table, true, errors->total);
    number_cell(table, true, errors->worst);
    text_cell(table, "%s", grouped((int64_t)errors->exact_cards).text);
}

static void write_errors(const spice_study_t *study, buffer_t *out) {
    text_table_t table = {.alignment = "lrrrl"};
    text_row_end(&table);
    text_number_cell(&table);
    text_cell(&table, "total error");
    text_cell(&table, "worst error");
    text_cell(&table, "exact cards");
    text_row_end(&table);
    errors_row(&table, "best fit", &study->solution.errors);
    text_row_end(&table);
    if (study->guess) {
        errors_row(&table, "guess", &study->guess_errors);
        text_cell(&table, study->guess_is_optimal                          ? "optimal"
                          : spice_rules_allow(&study->rules, study->guess) ? "not optimal"
                                                                           : "breaks a constraint");
        text_row_end(&table);
    }
    text_table_finish(&table, out);
}

/* Adds to a cost such as "2 wood, 1 clay". */
static void add_count(buffer_t *cost, const fmpz_t numerator, const fmpz_t denominator,
                      const char *name) {
    if (fmpz_is_zero(numerator))
        return;
    buffer_add_text(cost, cost->size ? ", " : "");
    exact_add_decimal(cost, numerator, denominator, TYPED_DIGITS);
    buffer_add_char(cost, ' ');
    buffer_add_text(cost, name);
}

static void list_cell(text_table_t *table, buffer_t *list) {
    text_cell(table, "%s", list->size ? buffer_text(list) : "-");
    buffer_free(list);
}

static void cost_cell(const spice_study_t *study, text_table_t *table, const fmpq *counts) {
    buffer_t cost = {0};
    for (size_t resource = 0; resource < study->input.resource_count; resource++)
        add_count(&cost, fmpq_numref(counts + resource), fmpq_denref(counts + resource),
                  study->names[resource]);
    list_cell(table, &cost);
}

static void write_quotes(const spice_study_t *study, buffer_t *out) {
    size_t count = spice_term_count(study);
    text_table_t table = {.alignment = "lr"};
    text_row_end(&table);
    text_cell(&table, "quote");
    estimate_heading(study, &table, "fair points");
    for (size_t quote = 0; quote < study->quote_count; quote++) {
        cost_cell(study, &table, study->offers + quote * count);
        estimate_cells(study, &table, count + quote);
        text_row_end(&table);
    }
    text_table_finish(&table, out);
}

static void write_trades(const spice_study_t *study, buffer_t *out) {
    size_t count = spice_term_count(study);
    fmpq *gets = _fmpq_vec_init((slong)count);
    text_table_t table = {.alignment = "llr"};
    text_row_end(&table);
    text_cell(&table, "give");
    text_cell(&table, "get");
    estimate_heading(study, &table, "gain");
    for (size_t trade = 0; trade < study->trade_count; trade++) {
        spice_trade_gets(study, trade, gets);
        cost_cell(study, &table, study->gives + trade * count);
        cost_cell(study, &table, gets);
        estimate_cells(study, &table, count + study->quote_count + trade);
        text_row_end(&table);
    }
    text_table_finish(&table, out);
    _fmpq_vec_clear(gets, (slong)count);
}

static void card_cells(const spice_input_t *input, text_table_t *table, size_t card) {
    const spice_deck_t *deck = &input->deck;
    buffer_add_integer(text_number_cell(table),
                       input->card_lines ? input->card_lines[card] : (int64_t)card + 1);
    if (input->card_names)
        text_cell(table, "%s", input->card_names[card] ? input->card_names[card] : "");
    buffer_t cost = {0};
    for (size_t term = 0; term < deck->term_count; term++) {
        const spice_column_t *column = deck->terms + term;
        if (term < input->resource_count)
            add_count(&cost, column->cells + card, column->denominator, input->term_names[term]);
        else if (!fmpz_is_zero(column->cells + card))
            buffer_printf(&cost, "%s[%s]", cost.size ? " " : "", input->term_names[term]);
    }
    list_cell(table, &cost);
    exact_add_decimal(text_number_cell(table), deck->points.cells + card, deck->points.denominator,
                      TYPED_DIGITS);
}

static void write_cards(const spice_study_t *study, buffer_t *out) {
    const spice_input_t *input = &study->input;
    text_table_t table = {.alignment = input->card_names ? "rllr" : "rlr"};
    text_row_end(&table);
    text_cell(&table, input->card_lines ? "line" : "card");
    if (input->card_names)
        text_cell(&table, "name");
    text_cell(&table, "cost");
    text_cell(&table, "points");
    text_cell(&table, "worth");
    text_cell(&table, "surplus");
    text_row_end(&table);

    spice_appraisal_t appraisal;
    spice_appraisal_init(&appraisal, &study->terms.deck, study->solution.values);
    for (size_t card = 0; card < input->deck.card_count; card++) {
        spice_appraise_card(&appraisal, card);
        card_cells(input, &table, card);
        exact_add_decimal(text_number_cell(&table), appraisal.worth, appraisal.denominator, DIGITS);
        buffer_t *surplus = text_number_cell(&table);
        buffer_add_text(surplus, fmpz_sgn(appraisal.surplus) > 0 ? "+" : "");
        exact_add_decimal(surplus, appraisal.surplus, appraisal.denominator, DIGITS);
        text_row_end(&table);
    }
    spice_appraisal_clear(&appraisal);
    text_table_finish(&table, out);
}

/* A blank line, then whatever the reading and the warnings have to say; or nothing. */
static void write_remarks(const spice_study_t *study, buffer_t *out) {
    size_t start = out->size;
    text_blank_line(out);
    spice_input_write_read(&study->input, true, out);
    spice_warnings_write(&study->input.warnings, true, out);
    if (out->size == start + 1)
        out->size = start;
}

void spice_write_text(const spice_study_t *study, buffer_t *out) {
    write_rules(study, out);
    write_terms(study, out);
    write_errors(study, out);
    write_remarks(study, out);
    if (study->quote_count)
        write_quotes(study, out);
    if (study->trade_count)
        write_trades(study, out);
    if (study->options.per_card)
        write_cards(study, out);
}
