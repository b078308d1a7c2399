#include "solvers/spice/solve.h"

#include <math.h>
#include <stdlib.h>

#include <flint/fmpq_vec.h>

#include "solvers/limits.h"
#include "solvers/memory.h"
#include "solvers/spice/settle.h"
#include "solvers/spice/work.h"

static const fmpq *offer_at(const spice_question_t *question, size_t offer) {
    return question->offers + offer * question->deck->term_count;
}

/* Marks the offers that have this open term, and returns how many of them are new. */
static size_t open_offers(const spice_question_t *question, size_t term, bool *open) {
    size_t opened = 0;
    for (size_t offer = 0; offer < question->offer_count; offer++) {
        if (!open[offer] && !fmpq_is_zero(offer_at(question, offer) + term)) {
            open[offer] = true;
            opened++;
        }
    }
    return opened;
}

/* Only an offer with an open term needs a search. Gives up as soon as too many are known to. */
static bool find_spans(const spice_question_t *question, spice_fit_t *fit,
                       spice_solution_t *solution, bool *open) {
    size_t count = question->deck->term_count;
    spice_work_t work =
        spice_estimate_work(question->deck, question->rules->objective, fit->freedom);
    double allowance = LIMIT_SPICE_SPAN_WORK - work.terms;
    solution->affordable_offers = (long)floor(allowance / (work.offer + work.search));
    allowance -= (double)question->offer_count * work.offer;
    solution->unique = true;
    for (size_t term = 0; term < count && allowance >= 0; term++) {
        spice_fit_span_term(fit, term, solution->spans + term);
        if (!spice_span_is_point(solution->spans + term)) {
            solution->unique = false;
            allowance -= (double)open_offers(question, term, open) * work.search;
        }
    }
    for (size_t offer = 0; offer < question->offer_count && allowance >= 0; offer++)
        if (open[offer])
            spice_fit_span(fit, offer_at(question, offer), solution->spans + count + offer);
    return allowance >= 0;
}

static void price_offers(const spice_question_t *question, spice_fit_t *fit,
                         spice_solution_t *solution, const bool *open) {
    size_t count = question->deck->term_count;
    for (size_t offer = 0; offer < question->offer_count; offer++) {
        fmpq *price = solution->values + count + offer;
        spice_span_t *span = solution->spans + count + offer;
        spice_fit_worth(fit, offer_at(question, offer), price);
        if (!open[offer]) {
            span->has_min = span->has_max = true;
            fmpq_set(span->min, price);
            fmpq_set(span->max, price);
        }
    }
}

/* A value may be 0 because that is right. Only a second fit, without the floors that every best fit
 * rests on, shows whether they cost anything. */
static void try_without_floors(const spice_question_t *question, spice_solution_t *solution) {
    size_t count = question->deck->term_count;
    spice_rules_t rules = *question->rules;
    const fmpq *best = spice_error_under(&solution->errors, rules.objective);
    rules.bounds = spice_spans_new(count);
    bool lifted = false;
    for (size_t term = 0; term < count; term++) {
        const spice_span_t *span = solution->spans + term;
        spice_span_copy(rules.bounds + term, question->rules->bounds + term);
        if (question->floored[term] && span->has_max && fmpq_is_zero(span->max)) {
            rules.bounds[term].has_min = false;
            lifted = true;
        }
    }
    if (lifted && !fmpq_is_zero(best)) {
        fmpq *values = _fmpq_vec_init((slong)count);
        spice_fit_t fit;
        spice_fit_init(&fit, question->deck, &rules);
        spice_fit_values(&fit, values);
        spice_fit_clear(&fit);
        spice_errors_t errors;
        spice_errors_init(&errors);
        spice_errors_measure(&errors, question->deck, values);
        fmpq_set(solution->unfloored, spice_error_under(&errors, rules.objective));
        for (size_t term = 0; term < count && !fmpq_equal(solution->unfloored, best); term++)
            solution->held_up[term] = question->floored[term] && fmpq_sgn(values + term) < 0;
        spice_errors_clear(&errors);
        _fmpq_vec_clear(values, (slong)count);
    }
    spice_spans_free(rules.bounds, count);
}

bool spice_solve(const spice_question_t *question, spice_solution_t *solution) {
    size_t count = question->deck->term_count + question->offer_count;
    *solution = (spice_solution_t){.count = count,
                                   .values = _fmpq_vec_init((slong)count),
                                   .spans = spice_spans_new(count),
                                   .held_up = memory_zeroed(count, sizeof(bool))};
    spice_errors_init(&solution->errors);
    fmpq_init(solution->unfloored);

    spice_fit_t fit;
    spice_fit_init(&fit, question->deck, question->rules);
    bool *open = memory_zeroed(question->offer_count, sizeof *open);
    bool affordable = find_spans(question, &fit, solution, open);
    if (affordable) {
        spice_settle(question, solution->spans, &fit);
        spice_fit_values(&fit, solution->values);
        price_offers(question, &fit, solution, open);
    }
    free(open);
    spice_fit_clear(&fit);
    if (!affordable)
        return false;
    spice_errors_measure(&solution->errors, question->deck, solution->values);
    try_without_floors(question, solution);
    return true;
}

void spice_solution_clear(spice_solution_t *solution) {
    _fmpq_vec_clear(solution->values, (slong)solution->count);
    spice_spans_free(solution->spans, solution->count);
    spice_errors_clear(&solution->errors);
    free(solution->held_up);
    fmpq_clear(solution->unfloored);
}
