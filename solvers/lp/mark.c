#include "solvers/lp/mark.h"

#include <stdlib.h>
#include <string.h>

#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "solvers/lp/exact/program.h"

/* Only what copy_state() copies is in use. */
struct lp_mark {
    lp_t state;
};

static void copy_state(lp_t *copy, const lp_t *lp) {
    size_t count = lp->variable_count;
    copy->row_count = lp->row_count;
    copy->near_count = lp->near_count;
    copy->measured = lp->measured;
    copy->feasible = lp->feasible;
    memcpy(copy->rows, lp->rows, lp->row_count * sizeof *lp->rows);
    memcpy(copy->basis, lp->basis, count * sizeof *lp->basis);
    memcpy(copy->locked, lp->locked, count * sizeof *lp->locked);
    _fmpz_vec_set(copy->vertex, lp->vertex, (slong)count + 1);
    _fmpz_vec_set(copy->pull, lp->pull, (slong)count + 1);
    _fmpz_vec_set(copy->rates, lp->rates, (slong)count + 1);
}

lp_mark_t *lp_mark(const lp_t *lp) {
    size_t count = lp->variable_count;
    lp_mark_t *mark = memory_alloc(1, sizeof *mark);
    mark->state = (lp_t){.variable_count = count,
                         .rows = memory_alloc(lp->row_count, sizeof *lp->rows),
                         .basis = memory_alloc(count, sizeof *lp->basis),
                         .locked = memory_alloc(count, sizeof *lp->locked),
                         .vertex = _fmpz_vec_init((slong)count + 1),
                         .pull = _fmpz_vec_init((slong)count + 1),
                         .rates = _fmpz_vec_init((slong)count + 1)};
    copy_state(&mark->state, lp);
    return mark;
}

void lp_mark_free(lp_mark_t *mark) {
    slong count = (slong)mark->state.variable_count;
    free(mark->state.rows);
    free(mark->state.basis);
    free(mark->state.locked);
    _fmpz_vec_clear(mark->state.vertex, count + 1);
    _fmpz_vec_clear(mark->state.pull, count + 1);
    _fmpz_vec_clear(mark->state.rates, count + 1);
    free(mark);
}

void lp_return_to(lp_t *lp, const lp_mark_t *mark) {
    lp_drop_rows(lp, mark->state.row_count);
    copy_state(lp, &mark->state);
}
