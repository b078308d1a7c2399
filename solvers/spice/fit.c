#include "solvers/spice/fit.h"

#include <assert.h>
#include <math.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"
#include "solvers/lp/pin.h"
#include "solvers/spice/appraisal.h"

static void forget_hull(spice_fit_t *fit) {
    if (fit->hull.edges)
        lp_hull_clear(&fit->hull);
    fit->hull = (lp_hull_t){0};
}

/* For costs that are known to have a minimum. */
static void narrow(spice_fit_t *fit, const fmpq *costs) {
    forget_hull(fit);
    lp_status_t status = lp_minimize(fit->program.lp, costs);
    assert(status == LP_OPTIMAL);
    (void)status;
    fit->freedom = lp_keep_optimal(fit->program.lp);
}

static bool find_best(spice_fit_t *fit, const spice_deck_t *deck, const spice_rules_t *rules,
                      double work) {
    *fit = (spice_fit_t){0};
    spice_program_init(&fit->program, deck, rules, NULL);
    lp_t *lp = fit->program.lp;
    lp_limit_work(lp, work);
    if (lp_minimize(lp, fit->program.costs) != LP_OPTIMAL)
        return false;
    lp_limit_work(lp, INFINITY);
    fit->freedom = lp_keep_optimal(lp);
    return true;
}

bool spice_fit_init(spice_fit_t *fit, const spice_deck_t *deck, const spice_rules_t *rules,
                    double work) {
    if (!find_best(fit, deck, rules, work))
        return false;
    if (rules->objective == SPICE_SUM || !fit->freedom)
        return true;
    /* With no error the objectives have the same best fits, and the other describes them by
     * equations, rather than by pairs of constraints with nothing between. */
    fmpq *error = fit->program.row;
    lp_value(fit->program.lp, deck->term_count, error);
    if (!fmpq_is_zero(error))
        return true;
    spice_rules_t total = *rules;
    total.objective = SPICE_SUM;
    work -= lp_effort(fit->program.lp).work;
    spice_fit_clear(fit);
    return find_best(fit, deck, &total, work);
}

void spice_fit_clear(spice_fit_t *fit) {
    forget_hull(fit);
    spice_program_clear(&fit->program);
}

void spice_fit_values(const spice_fit_t *fit, fmpq *values) {
    for (size_t term = 0; term < fit->program.deck->term_count; term++) {
        lp_value(fit->program.lp, term, values + term);
        fmpq_mul(values + term, values + term, fit->program.units + term);
    }
}

double spice_least_error_within(const spice_deck_t *deck, const spice_rules_t *rules, double work,
                                fmpq_t error, fmpq *values) {
    spice_fit_t fit;
    find_best(&fit, deck, rules, work);
    spice_fit_values(&fit, values);
    work = lp_effort(fit.program.lp).work;
    spice_fit_clear(&fit);
    spice_error_measure(error, deck, values, rules->objective);
    return work;
}

void spice_least_error(const spice_deck_t *deck, const spice_rules_t *rules, fmpq_t error,
                       fmpq *values) {
    fmpq *found = _fmpq_vec_init((slong)deck->term_count);
    spice_least_error_within(deck, rules, INFINITY, error, values ? values : found);
    _fmpq_vec_clear(found, (slong)deck->term_count);
}

/* Each free edge costs a linear system, and a span at least two. */
void spice_fit_expect_spans(spice_fit_t *fit, size_t count) {
    if (!fit->freedom || 2 * fit->freedom > count)
        return;
    lp_hull_init(&fit->hull, fit->program.lp);
    lp_pin_constants(fit->program.lp, &fit->hull);
}

static lp_extent_t extent_of(const spice_fit_t *fit) {
    if (!fit->freedom)
        return LP_CONSTANT;
    return fit->hull.edges ? lp_hull_extent(&fit->hull, fit->program.row) : LP_UNKNOWN;
}

static bool find_least(spice_fit_t *fit, lp_extent_t extent, fmpq_t least) {
    const spice_program_t *program = &fit->program;
    if (extent == LP_ENDLESS ||
        (extent == LP_UNKNOWN && lp_minimize(program->lp, program->row) != LP_OPTIMAL))
        return false;
    lp_evaluate(program->lp, program->row, least);
    return true;
}

bool spice_fit_least(spice_fit_t *fit, fmpq_t least) {
    return find_least(fit, extent_of(fit), least);
}

void spice_fit_span(spice_fit_t *fit, spice_span_t *span) {
    lp_extent_t extent = extent_of(fit);
    span->has_min = find_least(fit, extent, span->min);
    spice_program_negate(&fit->program);
    span->has_max = find_least(fit, extent, span->max);
    fmpq_neg(span->max, span->max);
}

void spice_fit_approach(spice_fit_t *fit, const size_t *terms, const fmpq *aims, size_t count) {
    /* One factor makes every row whole, so that all weigh the same. */
    slong length = 2 * (slong)count;
    fmpq *pairs = _fmpq_vec_init(length);
    fmpz *whole = _fmpz_vec_init(length + 1);
    for (size_t i = 0; i < count; i++) {
        fmpq_set(pairs + 2 * i, fit->program.units + terms[i]);
        fmpq_set(pairs + 2 * i + 1, aims + i);
    }
    _fmpq_vec_get_fmpz_vec_fmpz(whole, whole + length, pairs, length);
    for (size_t i = 0; i < count; i++) {
        fmpz *cells = lp_add_row(fit->program.lp, LP_NEAR);
        fmpz_set(cells + terms[i], whole + 2 * i);
        fmpz_set(cells + fit->program.variable_count, whole + 2 * i + 1);
    }
    narrow(fit, NULL);
    _fmpz_vec_clear(whole, length + 1);
    _fmpq_vec_clear(pairs, length);
}

void spice_fit_hold(spice_fit_t *fit, size_t term, const fmpq_t value) {
    const fmpq *form = spice_program_term(&fit->program, term);
    lp_constrain(fit->program.lp, form, LP_AT_LEAST, value);
    narrow(fit, form);
}
