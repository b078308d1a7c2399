#include "solvers/spice/solve.h"

#include <math.h>
#include <stdlib.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/allowance.h"
#include "base/flint_compat.h"
#include "base/memory.h"
#include "solvers/spice/floors.h"
#include "solvers/spice/limits.h"
#include "solvers/spice/spans.h"
#include "solvers/spice/tie_break.h"

/* Of its allowance, a fit keeps this much whatever else was asked for. */
static const double LEAST_SHARE = 0.375;

/* Over one denominator, so that a price takes one gcd. */
static void price_offers(const spice_question_t *question, spice_solution_t *solution,
                         const bool *open) {
    slong count = (slong)question->deck->term_count;
    fmpz *values = _fmpz_vec_init(2 * count + 2), *counts = values + count + 1;
    if (question->offer_count)
        _fmpq_vec_get_fmpz_vec_fmpz(values, values + count, solution->values, count);
    for (slong offer = 0; offer < (slong)question->offer_count; offer++) {
        fmpq *price = solution->values + count + offer;
        spice_span_t *span = solution->spans + count + offer;
        _fmpq_vec_get_fmpz_vec_fmpz(counts, counts + count, question->offers + offer * count,
                                    count);
        _fmpz_vec_dot(fmpq_numref(price), counts, values, count);
        fmpz_mul(fmpq_denref(price), counts + count, values + count);
        fmpq_canonicalise(price);
        if (!open[offer]) {
            span->has_min = span->has_max = true;
            fmpq_set(span->min, price);
            fmpq_set(span->max, price);
        }
    }
    _fmpz_vec_clear(values, 2 * count + 2);
}

static bool fit_freely(const spice_question_t *question, spice_fit_t *fit, double *work,
                       spice_solution_t *solution, bool *open) {
    if (!spice_find_spans(question, fit, NULL, work, solution, open))
        return false;
    spice_break_tie(question, solution->spans, fit);
    spice_fit_values(fit, solution->values);
    return true;
}

static bool fit_in_steps(const spice_question_t *question, spice_fit_t *fit, double *work,
                         spice_solution_t *solution, bool *open) {
    spice_fit_values(fit, solution->values);
    spice_error_measure(solution->unstepped, question->deck, solution->values,
                        question->rules->objective);
    solution->refusal = SPICE_STEP_UNPROVED;
    spice_stepped_t stepped;
    bool proved =
        spice_stepped_init(&stepped, question->deck, question->rules, question->step, *work) &&
        spice_find_spans(question, fit, &stepped, work, solution, open);
    if (proved) {
        spice_stepped_allow(&stepped, *work);
        proved = spice_break_stepped_tie(question, solution->spans, &stepped);
        spice_stepped_values(&stepped, solution->values);
        *work = stepped.optima.most_work - lp_effort(stepped.program.lp).work;
    }
    spice_stepped_clear(&stepped);
    return proved;
}

static void start_solution(const spice_question_t *question, spice_solution_t *solution) {
    size_t count = question->deck->term_count + question->offer_count;
    *solution = (spice_solution_t){.count = count,
                                   .values = _fmpq_vec_init((slong)count),
                                   .spans = spice_spans_new(count),
                                   .refusal = SPICE_TOO_OPEN,
                                   .affordable_offers = -1,
                                   .ranges = question->tolerance ? spice_spans_new(count) : NULL,
                                   .held_up = memory_zeroed(count, sizeof(bool))};
    spice_errors_init(&solution->errors);
    fmpq_init(solution->unfloored);
    fmpq_init(solution->unstepped);
}

bool spice_solve(const spice_question_t *question, spice_solution_t *solution) {
    start_solution(question, solution);
    if (question->step &&
        spice_step_conflicts(question->rules, question->step, &solution->conflict)) {
        solution->refusal = SPICE_NO_MULTIPLE;
        return false;
    }
    double work = (double)allowance_work(LIMIT_SPICE_SPAN_WORK);
    work = fmax(work - question->other_work, work * LEAST_SHARE);
    spice_fit_t fit;
    bool solved = spice_fit_init(&fit, question->deck, question->rules, work);
    double first_fit = lp_effort(fit.program.lp).work;
    bool *open = memory_zeroed(question->offer_count, sizeof *open);
    if (solved)
        solved =
            (question->step ? fit_in_steps : fit_freely)(question, &fit, &work, solution, open);
    spice_fit_clear(&fit);
    if (solved) {
        price_offers(question, solution, open);
        spice_errors_measure(&solution->errors, question->deck, solution->values);
        if (work > first_fit) /* a second fit is not worth a refusal */
            spice_weigh_floors(question, solution, work);
    }
    free(open);
    return solved;
}

void spice_solution_clear(spice_solution_t *solution) {
    _fmpq_vec_clear(solution->values, (slong)solution->count);
    spice_spans_free(solution->spans, solution->count);
    spice_spans_free(solution->ranges, solution->count);
    spice_errors_clear(&solution->errors);
    free(solution->held_up);
    fmpq_clear(solution->unfloored);
    fmpq_clear(solution->unstepped);
}
