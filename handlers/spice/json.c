/* The answer as JSON. */
#include <flint/fmpq_vec.h>

#include "handlers/exact.h"
#include "handlers/spice/study.h"
#include "handlers/writer.h"

/* Counts and points that are whole look as they were typed: 2, not 2.0. */
static void write_amount(buffer_t *out, const char *key, const fmpz_t numerator,
                         const fmpz_t denominator) {
    if (fmpz_is_one(denominator) && !COEFF_IS_MPZ(*numerator))
        write_integer(out, key, *numerator);
    else if (!COEFF_IS_MPZ(*numerator) && !COEFF_IS_MPZ(*denominator) &&
             *numerator % *denominator == 0)
        write_integer(out, key, *numerator / *denominator);
    else
        write_decimal(out, key, numerator, denominator);
}

static void write_names(buffer_t *out, const char *key, char *const *names, size_t count) {
    write_list(out, key);
    for (size_t i = 0; i < count; i++)
        write_string(out, NULL, names[i]);
    write_list_end(out);
}

static void write_rules(const spice_study_t *study, buffer_t *out) {
    write_string(out, "objective", spice_objectives[study->rules.objective]);
    write_flag(out, "negative", study->options.negative);
    write_object(out, "bounds");
    for (size_t term = 0; term < spice_term_count(study); term++) {
        const spice_span_t *bounds = study->rules.bounds + term;
        bool has_min = bounds->has_min && !study->floored[term];
        if (!has_min && !bounds->has_max)
            continue;
        write_object(out, study->names[term]);
        if (has_min)
            write_fraction(out, "min", bounds->min);
        if (bounds->has_max)
            write_fraction(out, "max", bounds->max);
        write_object_end(out);
    }
    write_object_end(out);
    write_list(out, "order");
    for (size_t i = 0; i < study->rules.order_count; i++)
        write_string(out, NULL, study->names[study->rules.order[i]]);
    write_list_end(out);
}

/* A term's or an offer's value and span, in an object that is left open. */
static void open_estimate(const spice_study_t *study, buffer_t *out, const char *key,
                          size_t index) {
    const spice_span_t *span = study->solution.spans + index;
    write_object(out, key);
    write_exact_members(out, study->solution.values + index);
    write_exact(out, "min", span->has_min ? span->min : NULL);
    write_exact(out, "max", span->has_max ? span->max : NULL);
}

static void write_terms(const spice_study_t *study, buffer_t *out, const char *key, size_t first,
                        size_t end) {
    write_object(out, key);
    for (size_t term = first; term < end; term++) {
        open_estimate(study, out, study->names[term], term);
        write_flag(out, "at_bound",
                   spice_span_ends_at(study->rules.bounds + term, study->solution.values + term));
        write_object_end(out);
    }
    write_object_end(out);
}

static void write_errors(buffer_t *out, const spice_errors_t *errors) {
    write_exact(out, "total_error", errors->total);
    write_exact(out, "max_error", errors->worst);
}

static void write_cost(const spice_study_t *study, buffer_t *out, const char *key,
                       const fmpq *counts) {
    write_object(out, key);
    for (size_t resource = 0; resource < study->input.resource_count; resource++)
        if (!fmpq_is_zero(counts + resource))
            write_amount(out, study->names[resource], fmpq_numref(counts + resource),
                         fmpq_denref(counts + resource));
    write_object_end(out);
}

static void write_quotes(const spice_study_t *study, buffer_t *out) {
    size_t count = spice_term_count(study);
    write_list(out, "quotes");
    for (size_t quote = 0; quote < study->quote_count; quote++) {
        write_object(out, NULL);
        write_cost(study, out, "cost", study->offers + quote * count);
        open_estimate(study, out, "fair_points", count + quote);
        write_object_end(out);
        write_object_end(out);
    }
    write_list_end(out);
}

static void write_trades(const spice_study_t *study, buffer_t *out) {
    size_t count = spice_term_count(study);
    fmpq *gets = _fmpq_vec_init((slong)count);
    write_list(out, "trades");
    for (size_t trade = 0; trade < study->trade_count; trade++) {
        spice_trade_gets(study, trade, gets);
        write_object(out, NULL);
        write_cost(study, out, "give", study->gives + trade * count);
        write_cost(study, out, "get", gets);
        open_estimate(study, out, "gain", count + study->quote_count + trade);
        write_object_end(out);
        write_object_end(out);
    }
    write_list_end(out);
    _fmpq_vec_clear(gets, (slong)count);
}

static void write_card_as_given(const spice_input_t *input, size_t card, buffer_t *out) {
    const spice_deck_t *deck = &input->deck;
    if (input->card_names && input->card_names[card])
        write_string(out, "name", input->card_names[card]);
    if (input->card_lines)
        write_integer(out, "line", input->card_lines[card]);
    write_object(out, "cost");
    for (size_t resource = 0; resource < input->resource_count; resource++) {
        const spice_column_t *column = deck->terms + resource;
        if (!fmpz_is_zero(column->cells + card))
            write_amount(out, input->term_names[resource], column->cells + card,
                         column->denominator);
    }
    write_object_end(out);
    if (deck->term_count > input->resource_count) {
        write_list(out, "tags");
        for (size_t tag = input->resource_count; tag < deck->term_count; tag++)
            if (!fmpz_is_zero(deck->terms[tag].cells + card))
                write_string(out, NULL, input->term_names[tag]);
        write_list_end(out);
    }
    write_amount(out, "points", deck->points.cells + card, deck->points.denominator);
}

static void write_cards(const spice_study_t *study, buffer_t *out) {
    spice_appraisal_t appraisal;
    spice_appraisal_init(&appraisal, &study->terms.deck, study->solution.values);
    write_list(out, "cards");
    for (size_t card = 0; card < study->input.deck.card_count; card++) {
        spice_appraise_card(&appraisal, card);
        write_object(out, NULL);
        write_card_as_given(&study->input, card, out);
        write_decimal(out, "worth", appraisal.worth, appraisal.denominator);
        write_decimal(out, "surplus", appraisal.surplus, appraisal.denominator);
        write_object_end(out);
    }
    write_list_end(out);
    spice_appraisal_clear(&appraisal);
}

void spice_write_json(const spice_study_t *study, buffer_t *out) {
    const spice_options_t *options = &study->options;
    size_t resources = study->input.resource_count, count = spice_term_count(study);
    write_object(out, NULL);
    write_rules(study, out);
    write_flag(out, "unique", study->solution.unique);
    write_names(out, "resources", study->names, resources);
    spice_warnings_write(&study->input.warnings, false, out);
    spice_input_write_read(&study->input, false, out);
    write_terms(study, out, "values", 0, resources);
    if (options->bonuses || count > resources)
        write_terms(study, out, "bonuses", resources, count);
    write_errors(out, &study->solution.errors);
    write_integer(out, "card_count", (int64_t)study->input.deck.card_count);
    write_integer(out, "exact_cards", (int64_t)study->solution.errors.exact_cards);
    if (study->guess) {
        write_object(out, "guess");
        write_errors(out, &study->guess_errors);
        write_flag(out, "optimal", study->guess_is_optimal);
        write_object_end(out);
    }
    if (options->quotes)
        write_quotes(study, out);
    if (options->trades)
        write_trades(study, out);
    if (options->per_card)
        write_cards(study, out);
    write_object_end(out);
}
