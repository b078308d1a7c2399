#include "solvers/spice/tie_break.h"

#include <stdlib.h>
#include <string.h>

#include <flint/fmpq_vec.h>

#include "base/memory.h"

enum {
    /* Settling more terms than this in turn would take as long again as their spans did. */
    MOST_IN_TURN = 16
};

/* A span and a hold for each dimension, or what approach_picks() is worth. */
double spice_tie_programs(size_t freedom) {
    return freedom > MOST_IN_TURN ? 6 : 3 * (double)freedom;
}

/* The midpoint, rounded to the coarsest of wholes, halves, quarters and so on that leaves it inside
 * the middle third. */
static void pick_from_middle(const spice_span_t *span, fmpq_t value) {
    fmpq_t middle, leeway, miss;
    fmpq_init(middle);
    fmpq_init(leeway);
    fmpq_init(miss);
    fmpq_add(middle, span->min, span->max);
    fmpq_div_2exp(middle, middle, 1);
    fmpq_sub(leeway, middle, span->min);
    for (ulong halvings = 0;; halvings++) {
        fmpq_mul_2exp(miss, middle, halvings + 1);
        fmpq_add_si(miss, miss, 1);
        fmpq_div_2exp(miss, miss, 1);
        fmpq_zero(value);
        fmpz_fdiv_q(fmpq_numref(value), fmpq_numref(miss), fmpq_denref(miss));
        fmpq_div_2exp(value, value, halvings);
        fmpq_sub(miss, value, middle);
        fmpq_mul_si(miss, miss, fmpq_sgn(miss) * 3);
        if (fmpq_cmp(miss, leeway) < 0)
            break;
    }
    fmpq_clear(middle);
    fmpq_clear(leeway);
    fmpq_clear(miss);
}

static void pick(const spice_span_t *span, bool is_bonus, fmpq_t value) {
    fmpq_zero(value);
    bool holds_zero = spice_span_holds(span, value);
    if (span->has_min && span->has_max && !(is_bonus && holds_zero))
        pick_from_middle(span, value);
    else if (!holds_zero)
        fmpq_set(value, span->has_min ? span->min : span->max);
}

static bool settles_before(const spice_question_t *question, size_t a, size_t b) {
    bool a_is_bonus = a >= question->resource_count, b_is_bonus = b >= question->resource_count;
    if (a_is_bonus != b_is_bonus)
        return a_is_bonus;
    return strcmp(question->names[a], question->names[b]) < 0;
}

/* With many open terms, one program first brings them as near as they can be to what each would
 * pick alone. That seldom leaves any to settle. */
static void approach_picks(const spice_question_t *question, const spice_span_t *spans,
                           spice_fit_t *fit) {
    size_t count = question->deck->term_count, aim_count = 0;
    size_t *terms = memory_alloc(count, sizeof *terms);
    fmpq *aims = _fmpq_vec_init((slong)count);
    for (size_t term = 0; term < count; term++) {
        if (spans[term].has_min && spans[term].has_max && !spice_span_is_point(spans + term)) {
            pick(spans + term, term >= question->resource_count, aims + aim_count);
            terms[aim_count++] = term;
        }
    }
    if (aim_count > MOST_IN_TURN)
        spice_fit_approach(fit, terms, aims, aim_count);
    _fmpq_vec_clear(aims, (slong)count);
    free(terms);
}

/* Lists the open terms in the order in which they are settled, and returns how many there are. */
static size_t list_open(const spice_question_t *question, const spice_span_t *spans, size_t *open) {
    size_t open_count = 0;
    for (size_t term = 0; term < question->deck->term_count; term++) {
        if (spice_span_is_point(spans + term))
            continue;
        size_t at = open_count++;
        for (; at && settles_before(question, term, open[at - 1]); at--)
            open[at] = open[at - 1];
        open[at] = term;
    }
    return open_count;
}

void spice_break_tie(const spice_question_t *question, const spice_span_t *spans,
                     spice_fit_t *fit) {
    size_t *open = memory_alloc(question->deck->term_count, sizeof *open);
    size_t open_count = list_open(question, spans, open);
    approach_picks(question, spans, fit);
    spice_span_t *left = spice_spans_new(1);
    fmpq_t value;
    fmpq_init(value);
    for (size_t i = 0; i < open_count && fit->freedom; i++) {
        spice_program_term(&fit->program, open[i]);
        spice_fit_span(fit, left);
        if (spice_span_is_point(left))
            continue;
        pick(left, open[i] >= question->resource_count, value);
        spice_fit_hold(fit, open[i], value);
    }
    fmpq_clear(value);
    spice_spans_free(left, 1);
    free(open);
}

bool spice_break_stepped_tie(const spice_question_t *question, const spice_span_t *spans,
                             spice_stepped_t *fits) {
    size_t *open = memory_alloc(question->deck->term_count, sizeof *open);
    size_t open_count = list_open(question, spans, open);
    spice_span_t *left = spice_spans_new(1);
    fmpq_t value;
    fmpq_init(value);
    bool found = true;
    for (size_t i = 0; i < open_count && found; i++) {
        spice_program_term(&fits->program, open[i]);
        found = spice_stepped_span(fits, left);
        if (!found || spice_span_is_point(left))
            continue;
        pick(left, open[i] >= question->resource_count, value);
        found = spice_stepped_approach(fits, open[i], value);
    }
    fmpq_clear(value);
    spice_spans_free(left, 1);
    free(open);
    return found;
}
