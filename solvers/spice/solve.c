#include "solvers/spice/solve.h"

#include <math.h>
#include <stdlib.h>

#include <flint/fmpq_vec.h>

#include "base/memory.h"
#include "solvers/spice/limits.h"
#include "solvers/spice/tie_break.h"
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
    /* All at once is faster, but one by one refuses sooner. */
    size_t run = allowance >= (double)question->offer_count * work.search ? count : 1;
    for (size_t term = 0; term < count && allowance >= 0; term++) {
        if (term % run == 0)
            spice_fit_span_terms(fit, term, run, solution->spans + term);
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

static bool always_on_floor(const spice_question_t *question, const spice_solution_t *solution,
                            size_t term) {
    const spice_span_t *span = solution->spans + term;
    return question->floored[term] && span->has_max && fmpq_is_zero(span->max);
}

static void fit_without_floors(const spice_question_t *question, fmpq *values) {
    spice_rules_t rules = *question->rules;
    rules.bounds = spice_spans_new(rules.term_count);
    for (size_t term = 0; term < rules.term_count; term++) {
        spice_span_copy(rules.bounds + term, question->rules->bounds + term);
        rules.bounds[term].has_min &= !question->floored[term];
    }
    spice_fit_t fit;
    spice_fit_init(&fit, question->deck, &rules);
    spice_fit_values(&fit, values);
    spice_fit_clear(&fit);
    spice_spans_free(rules.bounds, rules.term_count);
}

/* A value may be 0 because that is right, and only a second fit shows whether the floors cost
 * anything. By convexity, any better fit goes below a floor that every best fit rests on. */
static void weigh_floors(const spice_question_t *question, spice_solution_t *solution) {
    size_t count = question->deck->term_count, first = 0;
    spice_objective_t objective = question->rules->objective;
    const fmpq *best = spice_error_under(&solution->errors, objective);
    while (first < count && !always_on_floor(question, solution, first))
        first++;
    if (first == count || fmpq_is_zero(best))
        return;
    fmpq *values = _fmpq_vec_init((slong)count);
    fit_without_floors(question, values);
    spice_errors_t errors;
    spice_errors_init(&errors);
    spice_errors_measure(&errors, question->deck, values);
    fmpq_set(solution->unfloored, spice_error_under(&errors, objective));
    for (size_t term = first; term < count && !fmpq_equal(solution->unfloored, best); term++)
        solution->held_up[term] =
            always_on_floor(question, solution, term) && fmpq_sgn(values + term) < 0;
    spice_errors_clear(&errors);
    _fmpq_vec_clear(values, (slong)count);
}

bool spice_solve(const spice_question_t *question, spice_solution_t *solution) {
    size_t count = question->deck->term_count + question->offer_count;
    *solution = (spice_solution_t){.count = count,
                                   .values = _fmpq_vec_init((slong)count),
                                   .spans = spice_spans_new(count),
                                   .held_up = memory_zeroed(count, sizeof(bool))};
    spice_errors_init(&solution->errors);
    fmpq_init(solution->unfloored);
    fmpq_init(solution->unstepped);

    spice_fit_t fit;
    spice_fit_init(&fit, question->deck, question->rules);
    bool *open = memory_zeroed(question->offer_count, sizeof *open);
    bool affordable = find_spans(question, &fit, solution, open);
    if (affordable) {
        spice_break_tie(question, solution->spans, &fit);
        spice_fit_values(&fit, solution->values);
        price_offers(question, &fit, solution, open);
    }
    free(open);
    spice_fit_clear(&fit);
    if (!affordable)
        return false;
    spice_errors_measure(&solution->errors, question->deck, solution->values);
    weigh_floors(question, solution);
    return true;
}

void spice_solution_clear(spice_solution_t *solution) {
    _fmpq_vec_clear(solution->values, (slong)solution->count);
    spice_spans_free(solution->spans, solution->count);
    spice_errors_clear(&solution->errors);
    free(solution->held_up);
    fmpq_clear(solution->unfloored);
    fmpq_clear(solution->unstepped);
}
