#include <stdlib.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz.h>

#include "handlers/spice/views.h"

static void add_term(buffer_t *cost, const spice_request_t *request, size_t term,
                     const fmpz_t numerator, const fmpz_t denominator) {
    if (fmpz_is_zero(numerator))
        return;
    bool is_tag = term >= request->cards.resource_count;
    buffer_add_text(cost, !cost->size ? "" : is_tag ? " " : ", ");
    buffer_add_text(cost, is_tag ? "[" : "");
    if (!is_tag || !fmpz_equal(numerator, denominator)) {
        exact_add_digits(cost, exact_digits(numerator, denominator), EXACT_DIGITS);
        buffer_add_char(cost, ' ');
    }
    buffer_add_text(cost, request->names[term]);
    buffer_add_text(cost, is_tag ? "]" : "");
}

static void add_cell(report_t *report, buffer_t *cost) {
    report_text(report, cost->size ? buffer_text(cost) : "-");
    buffer_free(cost);
}

void spice_report_cost(report_t *report, const spice_request_t *request, const fmpq *counts,
                       size_t terms) {
    buffer_t cost = {0};
    for (size_t term = 0; term < terms; term++)
        add_term(&cost, request, term, fmpq_numref(counts + term), fmpq_denref(counts + term));
    add_cell(report, &cost);
}

static void add_typed(report_t *report, const spice_column_t *column, size_t card) {
    report_digits(report, exact_digits(column->cells + card, column->denominator), NUMBER_TYPED);
}

static void add_card(report_t *report, const spice_request_t *request, size_t card) {
    const spice_cards_t *cards = &request->cards;
    const spice_deck_t *deck = &cards->deck;
    report_integer(report, cards->card_lines ? cards->card_lines[card] : (int64_t)card + 1);
    if (cards->card_names)
        report_text(report, cards->card_names[card] ? cards->card_names[card] : "");
    buffer_t cost = {0};
    for (size_t term = 0; term < deck->term_count; term++)
        add_term(&cost, request, term, deck->terms[term].cells + card,
                 deck->terms[term].denominator);
    add_cell(report, &cost);
    if (deck->weights.cells)
        add_typed(report, &deck->weights, card);
    add_typed(report, &deck->points, card);
}

/* "add 1 R", "drop 2 Y", or "drop 1 Y, add 1 R". */
static void add_changes(report_t *report, const spice_request_t *request,
                        const spice_repair_t *repair) {
    buffer_t text = {0};
    for (size_t i = 0; i < repair->change_count; i++) {
        const spice_change_t *change = repair->changes + i;
        buffer_printf(&text, "%s%s %d %s", i ? ", " : "", change->units > 0 ? "add" : "drop",
                      abs(change->units), request->names[change->resource]);
    }
    add_cell(report, &text);
}

/* People see the change, and a spreadsheet gets the new cost. `counts` is room for that. */
static void add_repair(report_t *report, const spice_request_t *request,
                       const spice_listing_t *listing, size_t index, fmpq *counts) {
    const spice_repair_t *repair = listing->repairs.list + index;
    if (!repair->change_count) {
        report_none(report, fmpz_is_zero(repair->surplus) ? "" : "none is nearer");
        return;
    }
    add_changes(report, request, repair);
    spice_repaired_cost(&request->terms, spice_listed_card(listing, index), repair, counts);
    spice_report_cost(report, request, counts, request->cards.resource_count);
    report_digits(report, exact_digits(repair->surplus, listing->repairs.denominator),
                  NUMBER_SIGNED);
}

static void add_columns(report_t *report, const spice_request_t *request,
                        const spice_listing_t *listing, const sheet_t *sheet) {
    const spice_cards_t *cards = &request->cards;
    if (sheet) {
        sheet_report_columns(report, sheet);
    } else {
        report_columns(report, "rl", cards->card_lines ? "line" : "card",
                       cards->card_names ? "name" : NULL, NULL);
        report_columns(report, "lr", "cost", cards->deck.weights.cells ? "weight" : NULL, NULL);
        report_columns(report, "r", "points", NULL);
    }
    report_columns(report, "r", "worth", "surplus", request->guess ? "guess surplus" : NULL, NULL);
    if (listing->repairs.count) {
        report_column(report, 'l', "repair", NULL);
        report_column(report, 'l', NULL, "repair");
        report_column(report, 'r', "leaves", "repair_surplus");
    }
}

void spice_report_cards(report_t *report, const spice_answer_t *answer,
                        const spice_listing_t *listing, const sheet_t *sheet) {
    const spice_request_t *request = answer->request;
    add_columns(report, request, listing, sheet);
    fmpq *counts = _fmpq_vec_init((slong)request->cards.resource_count);
    spice_appraisal_t fit, guess;
    spice_appraisal_init(&fit, &request->terms.deck, answer->solution.values);
    if (request->guess)
        spice_appraisal_init(&guess, &request->terms.deck, request->guess);
    for (size_t index = 0; index < listing->count; index++) {
        size_t card = spice_listed_card(listing, index);
        report_row(report);
        if (sheet)
            sheet_report_card(report, sheet, card);
        else
            add_card(report, request, card);
        spice_appraise_card(&fit, card);
        report_digits(report, exact_digits(fit.worth, fit.denominator), NUMBER_DECIMAL);
        report_digits(report, exact_digits(fit.surplus, fit.denominator), NUMBER_SIGNED);
        if (request->guess) {
            spice_appraise_card(&guess, card);
            report_digits(report, exact_digits(guess.surplus, guess.denominator), NUMBER_SIGNED);
        }
        if (listing->repairs.count)
            add_repair(report, request, listing, index, counts);
    }
    if (request->guess)
        spice_appraisal_clear(&guess);
    spice_appraisal_clear(&fit);
    _fmpq_vec_clear(counts, (slong)request->cards.resource_count);
}

void spice_report_designs(report_t *report, const spice_answer_t *answer) {
    const spice_request_t *request = answer->request;
    const spice_designs_t *designs = &answer->designs;
    if (!designs->count) {
        report_break(report);
        report_line(report, "There is no new design: some card has every cost of so few units.");
    }
    if (!report_table(report, "designs"))
        return;
    report_column(report, 'l', "new card", "cost");
    report_columns(report, "r", "points", "worth", "surplus", NULL);
    fmpz_t count, one;
    fmpz_init(count);
    fmpz_init_set_ui(one, 1);
    for (const spice_design_t *design = designs->list; design < designs->list + designs->count;
         design++) {
        report_row(report);
        buffer_t cost = {0};
        for (size_t term = 0; term < request->cards.deck.term_count; term++) {
            bool is_tag = term >= request->cards.resource_count;
            fmpz_set_ui(count,
                        is_tag ? !fmpq_is_zero(request->brief.tags + term) : design->counts[term]);
            add_term(&cost, request, term, count, one);
        }
        add_cell(report, &cost);
        report_number(report, request->brief.points, NUMBER_TYPED);
        report_digits(report, exact_digits(design->worth, designs->denominator), NUMBER_DECIMAL);
        report_digits(report, exact_digits(design->surplus, designs->denominator), NUMBER_SIGNED);
    }
    fmpz_clear(count);
    fmpz_clear(one);
}
