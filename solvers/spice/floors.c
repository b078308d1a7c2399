#include "solvers/spice/floors.h"

#include <math.h>

#include <flint/fmpq_vec.h>

#include "base/allowance.h"
#include "solvers/spice/fit.h"
#include "solvers/spice/stepped.h"

enum {
    MOST_STEP_WORK = 1000000 /* a warning is not worth a longer wait */
};

/* A gain is negligible at this many times less than the error of values of 0. Cells that were cut
 * to a dozen digits or so explain that much. */
static const fmpz NEGLIGIBLE = 100000000000;

static bool rests_on_floor(const spice_question_t *question, const spice_solution_t *solution,
                           size_t term) {
    const spice_span_t *span = solution->spans + term;
    if (question->step) /* of stepped fits, only the one that is shown is looked at */
        return question->floored[term] && fmpq_is_zero(solution->values + term);
    return question->floored[term] && span->has_max && fmpq_is_zero(span->max);
}

static bool fit_without_floors(const spice_question_t *question, double work, fmpq *values,
                               fmpq_t error) {
    spice_rules_t rules = *question->rules;
    rules.bounds = spice_spans_new(rules.term_count);
    for (size_t term = 0; term < rules.term_count; term++) {
        spice_span_copy(rules.bounds + term, question->rules->bounds + term);
        rules.bounds[term].has_min &= !question->floored[term];
    }
    bool proved;
    if (question->step) {
        spice_stepped_t fits;
        proved = spice_stepped_init(&fits, question->deck, &rules, question->step,
                                    fmin(work, (double)allowance_work(MOST_STEP_WORK)));
        spice_stepped_values(&fits, values);
        spice_stepped_clear(&fits);
        spice_error_measure(error, question->deck, values, rules.objective);
    } else {
        proved = spice_least_error_within(question->deck, &rules, work, error, values) <= work;
    }
    spice_spans_free(rules.bounds, rules.term_count);
    return proved;
}

/* A value may be 0 because that is right, and only a second fit shows whether the floors cost
 * anything. By convexity, any better fit goes below a floor that every best fit rests on. */
void spice_weigh_floors(const spice_question_t *question, spice_solution_t *solution, double work) {
    size_t count = question->deck->term_count, first = 0;
    spice_objective_t objective = question->rules->objective;
    const fmpq *best = spice_error_under(&solution->errors, objective);
    while (first < count && !rests_on_floor(question, solution, first))
        first++;
    if (first == count || fmpq_is_zero(best))
        return;
    fmpq *values = _fmpq_vec_init((slong)count + 1), *worthwhile = values + count;
    spice_error_measure(worthwhile, question->deck, values, objective);
    fmpq_div_fmpz(worthwhile, worthwhile, &NEGLIGIBLE);
    fmpq_sub(worthwhile, best, worthwhile);
    bool gains = fmpq_sgn(worthwhile) > 0 &&
                 fit_without_floors(question, work, values, solution->unfloored) &&
                 fmpq_cmp(solution->unfloored, worthwhile) < 0;
    for (size_t term = first; gains && term < count; term++)
        solution->held_up[term] =
            rests_on_floor(question, solution, term) && fmpq_sgn(values + term) < 0;
    _fmpq_vec_clear(values, (slong)count + 1);
}
