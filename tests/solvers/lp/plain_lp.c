/* The program is put in a box far larger than any of its own vertices, so that its optimal points
 * are a polytope, and every corner of that meets as many rows or walls as there are variables.
 * Whatever changes when the box doubles is unbounded. */
#include "tests/solvers/lp/plain_lp.h"

#include <stdlib.h>

#include <flint/fmpq_vec.h>

#include "base/memory.h"

enum {
    BOX_BITS = 600
};

void plain_lp_init(plain_lp_t *lp, slong variable_count) {
    lp->variable_count = variable_count;
    lp->row_count = 0;
    fmpq_mat_init(lp->cells, PLAIN_LP_MAX_ROWS, variable_count + 1);
}

void plain_lp_clear(plain_lp_t *lp) {
    fmpq_mat_clear(lp->cells);
}

fmpq *plain_lp_add_row(plain_lp_t *lp, lp_kind_t kind) {
    if (lp->row_count == PLAIN_LP_MAX_ROWS)
        abort();
    lp->kinds[lp->row_count] = kind;
    return fmpq_mat_entry(lp->cells, lp->row_count++, 0);
}

bool plain_lp_objective(const plain_lp_t *lp, const fmpq *costs, const fmpq *point, fmpq_t value) {
    slong count = lp->variable_count;
    bool feasible = true;
    fmpq_t slack;
    fmpq_init(slack);
    _fmpq_vec_dot(value, costs, point, count);
    for (slong i = lp->row_count; feasible && i-- > 0;) {
        _fmpq_vec_dot(slack, fmpq_mat_entry(lp->cells, i, 0), point, count);
        fmpq_sub(slack, slack, fmpq_mat_entry(lp->cells, i, count));
        if (lp->kinds[i] == LP_NEAR) {
            fmpq_abs(slack, slack);
            fmpq_add(value, value, slack);
        } else {
            feasible = fmpq_sgn(slack) != (lp->kinds[i] == LP_AT_LEAST ? -1 : 1);
        }
    }
    fmpq_clear(slack);
    return feasible;
}

void plain_span_init(plain_span_t *span, const fmpq *form) {
    span->form = form;
    fmpq_init(span->min);
    fmpq_init(span->max);
}

void plain_span_clear(plain_span_t *span) {
    fmpq_clear(span->min);
    fmpq_clear(span->max);
}

typedef struct {
    plain_lp_t boxed;
    const fmpq *costs;
    bool found;
    fmpq *least;
    plain_span_t *spans;
    size_t span_count;
    fmpq_mat_t matrix, targets, point;
} trial_t;

static void try_vertex(trial_t *trial) {
    if (!fmpq_mat_solve_fraction_free(trial->point, trial->matrix, trial->targets))
        return;
    const fmpq *point = fmpq_mat_entry(trial->point, 0, 0);
    fmpq_t value;
    fmpq_init(value);
    if (plain_lp_objective(&trial->boxed, trial->costs, point, value) &&
        (!trial->found || fmpq_cmp(value, trial->least) <= 0)) {
        bool better = !trial->found || !fmpq_equal(value, trial->least);
        trial->found = true;
        fmpq_set(trial->least, value);
        for (plain_span_t *span = trial->spans; span != trial->spans + trial->span_count; span++) {
            _fmpq_vec_dot(value, span->form, point, trial->boxed.variable_count);
            if (better || fmpq_cmp(value, span->min) < 0)
                fmpq_set(span->min, value);
            if (better || fmpq_cmp(value, span->max) > 0)
                fmpq_set(span->max, value);
        }
    }
    fmpq_clear(value);
}

static void choose_rows(trial_t *trial, slong chosen, slong first) {
    slong count = trial->boxed.variable_count;
    if (chosen == count) {
        try_vertex(trial);
        return;
    }
    for (slong i = first; i < trial->boxed.row_count; i++) {
        const fmpq *row = fmpq_mat_entry(trial->boxed.cells, i, 0);
        for (slong j = 0; j < count; j++)
            fmpq_set(fmpq_mat_entry(trial->matrix, chosen, j), row + j);
        fmpq_set(fmpq_mat_entry(trial->targets, chosen, 0), row + count);
        choose_rows(trial, chosen + 1, i + 1);
    }
}

static bool minimize_in_box(const plain_lp_t *lp, ulong bits, const fmpq *costs, fmpq_t least,
                            plain_span_t *spans, size_t span_count) {
    slong count = lp->variable_count;
    trial_t trial = {*lp, costs, .least = least, .spans = spans, .span_count = span_count};
    fmpq_mat_init_set(trial.boxed.cells, lp->cells);
    for (slong wall = 0; wall < 2 * count; wall++) {
        fmpq *row = plain_lp_add_row(&trial.boxed, LP_AT_MOST);
        fmpq_set_si(row + wall / 2, wall % 2 ? 1 : -1, 1);
        fmpz_setbit(fmpq_numref(row + count), bits);
    }
    fmpq_mat_init(trial.matrix, count, count);
    fmpq_mat_init(trial.targets, count, 1);
    fmpq_mat_init(trial.point, count, 1);
    choose_rows(&trial, 0, 0);
    fmpq_mat_clear(trial.matrix);
    fmpq_mat_clear(trial.targets);
    fmpq_mat_clear(trial.point);
    plain_lp_clear(&trial.boxed);
    return trial.found;
}

lp_status_t plain_lp_minimize(const plain_lp_t *lp, const fmpq *costs, fmpq_t least,
                              plain_span_t *spans, size_t span_count) {
    if (!minimize_in_box(lp, BOX_BITS, costs, least, spans, span_count))
        return LP_INFEASIBLE;
    plain_span_t *wider = memory_alloc(span_count, sizeof *wider);
    for (size_t i = 0; i < span_count; i++)
        plain_span_init(wider + i, spans[i].form);
    fmpq_t lower;
    fmpq_init(lower);
    minimize_in_box(lp, BOX_BITS + 1, costs, lower, wider, span_count);
    bool bounded = fmpq_equal(lower, least);
    fmpq_clear(lower);
    for (size_t i = 0; i < span_count; i++) {
        spans[i].has_min = fmpq_equal(spans[i].min, wider[i].min);
        spans[i].has_max = fmpq_equal(spans[i].max, wider[i].max);
        plain_span_clear(wider + i);
    }
    free(wider);
    return bounded ? LP_OPTIMAL : LP_UNBOUNDED;
}
