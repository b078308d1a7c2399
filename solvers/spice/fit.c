#include "solvers/spice/fit.h"

#include <assert.h>
#include <stdlib.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"
#include "solvers/spice/appraisal.h"
#include "solvers/spice/copies.h"

static slong row_length(const spice_fit_t *fit) {
    return (slong)fit->variable_count;
}

static fmpq *blank_row(spice_fit_t *fit) {
    for (slong j = 0; j < row_length(fit); j++)
        fmpq_zero(fit->row + j);
    return fit->row;
}

static fmpq *row_for_term(spice_fit_t *fit, size_t term) {
    fmpq_set(blank_row(fit) + term, fit->units + term);
    return fit->row;
}

static fmpq *row_for_counts(spice_fit_t *fit, const fmpq *counts) {
    blank_row(fit);
    for (size_t term = 0; term < fit->deck->term_count; term++)
        fmpq_mul(fit->row + term, counts + term, fit->units + term);
    return fit->row;
}

/* Into a zeroed cell. A call for each would take longer than the whole search. */
static inline void copy_cell(fmpz *cell, const fmpz *original) {
    if (COEFF_IS_MPZ(*original))
        fmpz_set(cell, original);
    else
        *cell = *original;
}

/* Returns the cells of the new row. */
static fmpz *add_card(spice_fit_t *fit, size_t card, lp_kind_t kind) {
    const spice_deck_t *deck = fit->deck;
    fmpz *cells = lp_add_row(fit->lp, kind), *cell = cells;
    for (size_t term = 0, count = deck->term_count; term < count; term++)
        copy_cell(cell++, deck->terms[term].cells + card);
    if (kind != LP_NEAR)
        fmpz_set_si(cell++, kind == LP_AT_LEAST ? 1 : -1); /* the error allowed */
    copy_cell(cell, deck->points.cells + card);
    return cells;
}

static void add_rules(spice_fit_t *fit, const spice_rules_t *rules) {
    for (size_t term = 0; term < rules->term_count; term++) {
        const spice_span_t *bounds = rules->bounds + term;
        if (bounds->has_min)
            lp_constrain(fit->lp, row_for_term(fit, term), LP_AT_LEAST, bounds->min);
        if (bounds->has_max)
            lp_constrain(fit->lp, row_for_term(fit, term), LP_AT_MOST, bounds->max);
    }
    fmpq_t zero;
    fmpq_init(zero);
    for (size_t i = 1; i < rules->order_count; i++) {
        size_t lower = rules->order[i - 1];
        fmpq_neg(row_for_term(fit, rules->order[i]) + lower, fit->units + lower);
        lp_constrain(fit->lp, fit->row, LP_AT_LEAST, zero);
    }
    fmpq_clear(zero);
}

/* For costs that are known to have a minimum. */
static void narrow(spice_fit_t *fit, const fmpq *costs) {
    lp_status_t status = lp_minimize(fit->lp, costs);
    assert(status == LP_OPTIMAL);
    (void)status;
    fit->freedom = lp_keep_optimal(fit->lp);
}

static void start(spice_fit_t *fit, const spice_deck_t *deck, size_t variable_count,
                  size_t card_rows) {
    /* Two bounds, a place in the order, an aim and a hold for each. */
    size_t rule_rows = 5 * variable_count;
    *fit = (spice_fit_t){.deck = deck,
                         .variable_count = variable_count,
                         .lp = lp_new(variable_count, card_rows + rule_rows),
                         .units = _fmpq_vec_init((slong)variable_count),
                         .row = _fmpq_vec_init((slong)variable_count)};
    for (size_t term = 0; term < deck->term_count; term++)
        fmpq_set_fmpz_frac(fit->units + term, deck->terms[term].denominator,
                           deck->points.denominator);
}

static bool has_row(const spice_deck_t *deck, const uint32_t *copies, size_t card) {
    return spice_card_counts(deck, card) && (!copies || copies[card]);
}

static void fit_total_error(spice_fit_t *fit, const spice_deck_t *deck, const uint32_t *copies,
                            const spice_rules_t *rules) {
    start(fit, deck, deck->term_count, deck->card_count);
    for (size_t card = 0; card < deck->card_count; card++) {
        if (!has_row(deck, copies, card))
            continue;
        fmpz *cells = add_card(fit, card, LP_NEAR);
        if (copies)
            _fmpz_vec_scalar_mul_ui(cells, cells, row_length(fit) + 1, copies[card]);
        if (deck->weights.cells)
            _fmpz_vec_scalar_mul_fmpz(cells, cells, row_length(fit) + 1,
                                      deck->weights.cells + card);
    }
    add_rules(fit, rules);
    narrow(fit, NULL);
}

static void fit_worst_error(spice_fit_t *fit, const spice_deck_t *deck, const uint32_t *copies,
                            const spice_rules_t *rules) {
    size_t error = deck->term_count;
    start(fit, deck, deck->term_count + 1, 2 * deck->card_count);
    for (size_t card = 0; card < deck->card_count; card++) {
        if (!has_row(deck, copies, card))
            continue;
        add_card(fit, card, LP_AT_LEAST);
        add_card(fit, card, LP_AT_MOST);
    }
    add_rules(fit, rules);
    /* The cards imply that the error is not negative, but saying so bounds every shortlist. */
    fmpz_one(lp_add_row(fit->lp, LP_AT_LEAST) + error);
    fmpq_one(blank_row(fit) + error);
    narrow(fit, fit->row);
}

void spice_fit_init(spice_fit_t *fit, const spice_deck_t *deck, const spice_rules_t *rules) {
    uint32_t *copies = spice_count_copies(deck);
    if (rules->objective == SPICE_SUM) {
        fit_total_error(fit, deck, copies, rules);
    } else {
        fit_worst_error(fit, deck, copies, rules);
        fmpq *error = fit->row;
        lp_value(fit->lp, deck->term_count, error);
        /* With no error the objectives have the same best fits, and the other describes them by
         * equations, rather than by pairs of constraints with nothing between. */
        if (fit->freedom && fmpq_is_zero(error)) {
            spice_fit_clear(fit);
            fit_total_error(fit, deck, copies, rules);
        }
    }
    free(copies);
}

void spice_fit_clear(spice_fit_t *fit) {
    lp_free(fit->lp);
    _fmpq_vec_clear(fit->row, row_length(fit));
    _fmpq_vec_clear(fit->units, row_length(fit));
}

void spice_fit_values(const spice_fit_t *fit, fmpq *values) {
    for (size_t term = 0; term < fit->deck->term_count; term++) {
        lp_value(fit->lp, term, values + term);
        fmpq_mul(values + term, values + term, fit->units + term);
    }
}

void spice_least_error(const spice_deck_t *deck, const spice_rules_t *rules, fmpq_t error,
                       fmpq *values) {
    fmpq *found = _fmpq_vec_init((slong)deck->term_count);
    spice_fit_t fit;
    spice_fit_init(&fit, deck, rules);
    spice_fit_values(&fit, values ? values : found);
    spice_fit_clear(&fit);
    spice_errors_t errors;
    spice_errors_init(&errors);
    spice_errors_measure(&errors, deck, values ? values : found);
    fmpq_set(error, spice_error_under(&errors, rules->objective));
    spice_errors_clear(&errors);
    _fmpq_vec_clear(found, (slong)deck->term_count);
}

void spice_fit_worth(spice_fit_t *fit, const fmpq *counts, fmpq_t worth) {
    lp_evaluate(fit->lp, row_for_counts(fit, counts), worth);
}

static bool find_least(spice_fit_t *fit, fmpq_t least) {
    if (fit->freedom && lp_minimize(fit->lp, fit->row) != LP_OPTIMAL)
        return false;
    lp_evaluate(fit->lp, fit->row, least);
    return true;
}

static void find_max(spice_fit_t *fit, spice_span_t *span) {
    for (slong j = 0; j < row_length(fit); j++)
        fmpq_neg(fit->row + j, fit->row + j);
    span->has_max = find_least(fit, span->max);
    fmpq_neg(span->max, span->max);
}

/* A term's min is fewer pivots from the next term's min than from its own max. */
void spice_fit_span_terms(spice_fit_t *fit, size_t first, size_t count, spice_span_t *spans) {
    for (size_t i = 0; i < count; i++) {
        row_for_term(fit, first + i);
        spans[i].has_min = find_least(fit, spans[i].min);
    }
    for (size_t i = 0; i < count; i++) {
        row_for_term(fit, first + i);
        find_max(fit, spans + i);
    }
}

void spice_fit_span(spice_fit_t *fit, const fmpq *counts, spice_span_t *span) {
    row_for_counts(fit, counts);
    span->has_min = find_least(fit, span->min);
    find_max(fit, span);
}

void spice_fit_approach(spice_fit_t *fit, const size_t *terms, const fmpq *aims, size_t count) {
    /* One factor makes every row whole, so that all weigh the same. */
    slong length = 2 * (slong)count;
    fmpq *pairs = _fmpq_vec_init(length);
    fmpz *whole = _fmpz_vec_init(length + 1);
    for (size_t i = 0; i < count; i++) {
        fmpq_set(pairs + 2 * i, fit->units + terms[i]);
        fmpq_set(pairs + 2 * i + 1, aims + i);
    }
    _fmpq_vec_get_fmpz_vec_fmpz(whole, whole + length, pairs, length);
    for (size_t i = 0; i < count; i++) {
        fmpz *cells = lp_add_row(fit->lp, LP_NEAR);
        fmpz_set(cells + terms[i], whole + 2 * i);
        fmpz_set(cells + fit->variable_count, whole + 2 * i + 1);
    }
    narrow(fit, NULL);
    _fmpz_vec_clear(whole, length + 1);
    _fmpq_vec_clear(pairs, length);
}

void spice_fit_hold(spice_fit_t *fit, size_t term, const fmpq_t value) {
    lp_constrain(fit->lp, row_for_term(fit, term), LP_AT_LEAST, value);
    narrow(fit, fit->row);
}
