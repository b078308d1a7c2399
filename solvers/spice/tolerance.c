#include "solvers/spice/tolerance.h"

#include <math.h>

#include <flint/fmpq_vec.h>

enum {
    MOST_GUESSES = 3, /* after these Newton's method goes on alone, which makes sure of an end */
    GUESS_BITS = 20,
};

/* A guess beats Newton's step where the error curves by this much, and the excess is missed by this
 * share. */
static const double LEAST_POWER = 1.1, LEAST_MISS = 0.02;

static void weigh_columns(spice_tolerance_t *tolerance) {
    const spice_deck_t *deck = tolerance->program.deck;
    fmpz_t size;
    fmpz_init(size);
    for (size_t term = 0; term < deck->term_count; term++) {
        fmpz *mass = fmpq_numref(tolerance->masses + term);
        fmpz_one(mass); /* never 0, to be divided by */
        for (size_t card = 0; card < deck->card_count; card++) {
            fmpz_abs(size, deck->terms[term].cells + card);
            fmpz_addmul(mass, size, deck->weights.cells ? deck->weights.cells + card : &(fmpz){1});
        }
    }
    fmpz_clear(size);
}

void spice_tolerance_init(spice_tolerance_t *tolerance, const spice_deck_t *deck,
                          const spice_rules_t *rules, const fmpq_t share, double work) {
    *tolerance = (spice_tolerance_t){.no_cards = *deck};
    spice_program_t *program = &tolerance->program;
    spice_program_init(program, deck, rules, NULL);
    lp_limit_work(program->lp, work);
    lp_minimize(program->lp, program->costs);
    fmpq_init(tolerance->least);
    fmpq_init(tolerance->excess);
    fmpq_init(tolerance->stride);
    lp_objective(program->lp, program->costs, tolerance->least);
    fmpq_mul(tolerance->excess, tolerance->least, share);
    if (program->costs) {
        fmpq_add(program->row, tolerance->least, tolerance->excess);
        lp_constrain(program->lp, program->costs, LP_AT_MOST, program->row);
        return;
    }
    tolerance->optimum = lp_mark(program->lp);
    tolerance->no_cards.card_count = 0;
    spice_program_init(&tolerance->rules, &tolerance->no_cards, rules, NULL);
    tolerance->masses = _fmpq_vec_init((slong)deck->term_count);
    weigh_columns(tolerance);
    fmpq_set(tolerance->stride, tolerance->excess);
}

void spice_tolerance_clear(spice_tolerance_t *tolerance) {
    if (tolerance->optimum) {
        lp_mark_free(tolerance->optimum);
        spice_program_clear(&tolerance->rules);
        _fmpq_vec_clear(tolerance->masses, (slong)tolerance->program.deck->term_count);
    }
    spice_program_clear(&tolerance->program);
    fmpq_clear(tolerance->least);
    fmpq_clear(tolerance->excess);
    fmpq_clear(tolerance->stride);
}

/* In proportion to how far the form is likely to move for a given excess. */
static void size_form(const spice_tolerance_t *tolerance, const fmpq *form, fmpq_t size) {
    fmpq_t part;
    fmpq_init(part);
    fmpq_zero(size);
    for (size_t term = 0; term < tolerance->program.variable_count; term++) {
        fmpq_div(part, form + term, tolerance->masses + term);
        fmpq_abs(part, part);
        if (fmpq_cmp(part, size) > 0)
            fmpq_set(size, part);
    }
    fmpq_clear(part);
}

/* A guess need not be exact, and a short one keeps the next fit's numbers short. */
static void shorten(fmpq_t number) {
    slong shift =
        GUESS_BITS + (slong)fmpz_bits(fmpq_denref(number)) - (slong)fmpz_bits(fmpq_numref(number));
    ulong up = (ulong)FLINT_MAX(shift, 0);
    fmpq_mul_2exp(number, number, up);
    fmpz_cdiv_q(fmpq_numref(number), fmpq_numref(number), fmpq_denref(number));
    fmpz_one(fmpq_denref(number));
    fmpq_div_2exp(number, number, up);
}

static double ratio_of(const fmpq_t a, const fmpq_t b) {
    fmpq_t ratio;
    fmpq_init(ratio);
    fmpq_div(ratio, a, b);
    double rough = fmpq_get_d(ratio);
    fmpq_clear(ratio);
    return rough;
}

/* Among many cards the error rises like a power of the distance. Moves to where the power with this
 * rise and slope meets the excess. False if Newton's step would do as well. */
static bool guess_distance(const fmpq_t excess, const fmpq_t rise, const fmpq_t slope,
                           fmpq_t distance) {
    fmpq_t scratch;
    fmpq_init(scratch);
    fmpq_mul(scratch, slope, distance);
    double power = ratio_of(scratch, rise), wanted = ratio_of(excess, rise);
    double factor = fmin(fmax(pow(wanted, 1 / power), 1e-3), 1e3);
    bool guesses = power > LEAST_POWER && fabs(wanted - 1) > LEAST_MISS;
    if (guesses) {
        fmpq_set_si(scratch, lround(ldexp(factor, GUESS_BITS)), 1 << GUESS_BITS);
        fmpq_mul(distance, distance, scratch);
        shorten(distance);
    }
    fmpq_clear(scratch);
    return guesses;
}

/* Finds how far below `end`, its least among the best fits, the form in hand can go. `distance`
 * comes in as a first guess, and `farthest` is what the rules allow, or NULL. Below `end` the error
 * rises, so no slope is 0. By convexity Newton's step never falls short of the root. */
static void find_distance(spice_tolerance_t *tolerance, const fmpq_t end, const fmpq *farthest,
                          fmpq_t distance) {
    lp_t *lp = tolerance->program.lp;
    const fmpq *form = tolerance->program.row;
    fmpq *scratch = _fmpq_vec_init(3), *target = scratch, *rise = scratch + 1, *slope = scratch + 2;
    for (int fits = 0;; fits++) {
        bool at_rules = farthest && fmpq_cmp(distance, farthest) >= 0;
        if (at_rules)
            fmpq_set(distance, farthest);
        fmpq_sub(target, end, distance);
        (fits ? lp_reconstrain : lp_constrain)(lp, form, LP_AT_MOST, target);
        if (lp_minimize(lp, NULL) == LP_GAVE_UP)
            break;
        lp_objective(lp, NULL, rise);
        fmpq_sub(rise, rise, tolerance->least);
        int overshoot = fmpq_cmp(rise, tolerance->excess);
        if (overshoot == 0 || (overshoot < 0 && at_rules))
            break;
        lp_shadow_price(lp, form, slope);
        fmpq_neg(slope, slope);
        if (fits < MOST_GUESSES && guess_distance(tolerance->excess, rise, slope, distance))
            continue;
        fmpq_sub(rise, tolerance->excess, rise);
        fmpq_div(rise, rise, slope);
        fmpq_add(distance, distance, rise);
    }
    lp_return_to(lp, tolerance->optimum);
    _fmpq_vec_clear(scratch, 3);
}

static void lower_within_total_error(spice_tolerance_t *tolerance, fmpq_t end) {
    const fmpq *form = tolerance->program.row;
    fmpq *scratch = _fmpq_vec_init(3);
    fmpq *farthest = scratch, *size = scratch + 1, *distance = scratch + 2;
    bool bounded = lp_minimize(tolerance->rules.lp, form) == LP_OPTIMAL;
    if (bounded) {
        lp_evaluate(tolerance->rules.lp, form, farthest);
        fmpq_sub(farthest, end, farthest);
    }
    if (!bounded || !fmpq_is_zero(farthest)) {
        size_form(tolerance, form, size);
        fmpq_mul(distance, tolerance->stride, size);
        shorten(distance);
        find_distance(tolerance, end, bounded ? farthest : NULL, distance);
        fmpq_sub(end, end, distance);
        fmpq_div(tolerance->stride, distance, size);
    }
    _fmpq_vec_clear(scratch, 3);
}

/* From the least of the form in hand among the best fits, to its least among these. */
static void lower(spice_tolerance_t *tolerance, fmpq_t end) {
    spice_program_t *program = &tolerance->program;
    if (program->costs) {
        lp_minimize(program->lp, program->row);
        lp_evaluate(program->lp, program->row, end);
    } else {
        lower_within_total_error(tolerance, end);
    }
}

/* A range is endless just where the span is: only along a line on which the error never rises. */
void spice_tolerance_widen(spice_tolerance_t *tolerance, const fmpq *counts, spice_span_t *span) {
    if (fmpq_is_zero(tolerance->excess))
        return;
    spice_program_worth(&tolerance->program, counts);
    if (span->has_min)
        lower(tolerance, span->min);
    if (span->has_max) {
        spice_program_negate(&tolerance->program);
        fmpq_neg(span->max, span->max);
        lower(tolerance, span->max);
        fmpq_neg(span->max, span->max);
    }
}
