#include "solvers/spice/stepped.h"

#include "solvers/lp/integer/extremes.h"

static void round_to_step(fmpq_t number, const fmpq_t step, bool up) {
    fmpq_div(number, number, step);
    (up ? fmpz_cdiv_q : fmpz_fdiv_q)(fmpq_numref(number), fmpq_numref(number), fmpq_denref(number));
    fmpz_one(fmpq_denref(number));
    fmpq_mul(number, number, step);
}

/* The same rules with new bounds, rounded inwards. Rounding a fit then keeps them all. */
static spice_rules_t round_rules(const spice_rules_t *rules, const fmpq_t step) {
    spice_rules_t rounded = *rules;
    rounded.bounds = spice_spans_new(rules->term_count);
    for (size_t term = 0; term < rules->term_count; term++) {
        spice_span_copy(rounded.bounds + term, rules->bounds + term);
        round_to_step(rounded.bounds[term].min, step, true);
        round_to_step(rounded.bounds[term].max, step, false);
    }
    return rounded;
}

bool spice_step_conflicts(const spice_rules_t *rules, const fmpq_t step,
                          spice_conflict_t *conflict) {
    spice_rules_t rounded = round_rules(rules, step);
    bool conflicts = spice_rules_conflict(&rounded, conflict);
    spice_spans_free(rounded.bounds, rounded.term_count);
    return conflicts;
}

bool spice_stepped_init(spice_stepped_t *fits, const spice_deck_t *deck, const spice_rules_t *rules,
                        const fmpq_t step, double work) {
    spice_rules_t rounded = round_rules(rules, step);
    spice_program_init(&fits->program, deck, &rounded, step);
    spice_spans_free(rounded.bounds, rounded.term_count);
    bool proved = lp_optima_find(&fits->optima, fits->program.lp, fits->program.costs,
                                 (slong)deck->term_count, work);
    if (!proved || rules->objective == SPICE_SUM || !fmpq_is_zero(fits->optima.best))
        return proved;
    /* As in spice_fit_init(), exact fits are better described by the total error's equations. */
    spice_rules_t total = *rules;
    total.objective = SPICE_SUM;
    work -= lp_effort(fits->program.lp).work;
    spice_stepped_clear(fits);
    return spice_stepped_init(fits, deck, &total, step, work);
}

void spice_stepped_clear(spice_stepped_t *fits) {
    lp_optima_clear(&fits->optima);
    spice_program_clear(&fits->program);
}

void spice_stepped_allow(spice_stepped_t *fits, double work) {
    fits->optima.most_work = lp_effort(fits->program.lp).work + work;
}

void spice_stepped_values(const spice_stepped_t *fits, fmpq *values) {
    for (slong term = 0; term < fits->optima.count; term++)
        fmpq_mul_fmpz(values + term, fits->program.units + term, fits->optima.points + term);
}

static bool find_least(spice_stepped_t *fits, bool *has_least, fmpq_t least) {
    lp_status_t status = lp_optima_least(&fits->optima, fits->program.row, least);
    *has_least = status == LP_OPTIMAL;
    return status != LP_GAVE_UP;
}

bool spice_stepped_span(spice_stepped_t *fits, spice_span_t *span) {
    bool found = find_least(fits, &span->has_min, span->min);
    spice_program_negate(&fits->program);
    found = found && find_least(fits, &span->has_max, span->max);
    fmpq_neg(span->max, span->max);
    return found;
}

bool spice_stepped_approach(spice_stepped_t *fits, size_t term, const fmpq_t aim) {
    fmpq_t steps;
    fmpq_init(steps);
    fmpq_div(steps, aim, fits->program.units + term);
    fmpq_sub(steps, steps, &(fmpq){1, 2});
    round_to_step(steps, &(fmpq){1, 1}, true);
    bool found = lp_optima_approach(&fits->optima, (slong)term, fmpq_numref(steps));
    fmpq_clear(steps);
    return found;
}
