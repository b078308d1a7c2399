#include "solvers/lp/integer/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "solvers/lp/exact/integers.h"
#include "solvers/lp/exact/program.h"
#include "solvers/lp/lp.h"
#include "solvers/lp/mark.h"

typedef struct {
    lp_t *lp;
    size_t row_count;
    slong count;
    fmpz *home;           /* the first vertex */
    double *least, *most; /* each row's change from there */
} survey_t;

/* The move is taken exactly, since long cells may all but cancel along it. */
static void note_vertex(const survey_t *survey) {
    lp_t *lp = survey->lp;
    slong count = survey->count, last = (slong)lp->variable_count;
    fmpz *move = _fmpz_vec_init(count + 1), *denominator = move + count;
    for (slong j = 0; j < count; j++)
        fmpz_fmms(move + j, lp->vertex + j, survey->home + last, survey->home + j,
                  lp->vertex + last);
    fmpz_mul(denominator, survey->home + last, lp->vertex + last);
    lp_gauge_t gauge = lp_gauge_new(move, (size_t)count);
    double unit = lp_to_double(denominator, gauge.dropped);
    for (size_t i = 0; i < survey->row_count; i++) {
        double change = lp_gauge_estimate(&gauge, lp_cells(lp, i), 0) / unit;
        survey->least[i] = fmin(survey->least[i], change);
        survey->most[i] = fmax(survey->most[i], change);
    }
    lp_charge(lp, LP_WORK_CELL, survey->row_count * (size_t)count);
    lp_charge(lp, LP_WORK_LONG_CELL, gauge.long_products);
    lp_gauge_free(&gauge);
    _fmpz_vec_clear(move, count + 1);
}

static void narrow(lp_t *lp, size_t row_count, const fmpq *costs, const fmpq_t gap) {
    size_t end = lp->row_count;
    if (lp->near_count) {
        lp_keep_optimal(lp);
    } else if (costs) {
        fmpq *ceiling = _fmpq_vec_init(1);
        lp_evaluate(lp, costs, ceiling);
        fmpq_add(ceiling, ceiling, gap);
        lp_constrain(lp, costs, LP_AT_MOST, ceiling);
        _fmpq_vec_clear(ceiling, 1);
    }
    for (size_t i = row_count; i < end; i++)
        lp->rows[i].kind = LP_IDLE;
}

/* False if it is endless. */
static bool visit(const survey_t *survey, size_t row, int way) {
    lp_t *lp = survey->lp;
    slong length = (slong)lp->variable_count;
    fmpq *form = _fmpq_vec_init(length);
    for (slong j = 0; j < length; j++)
        fmpz_mul_si(fmpq_numref(form + j), lp_cells(lp, row) + j, -way);
    bool ends = lp_minimize(lp, form) == LP_OPTIMAL;
    note_vertex(survey);
    _fmpq_vec_clear(form, length);
    return ends;
}

bool lp_survey(lp_t *lp, size_t row_count, slong count, const fmpq *costs, const fmpq_t gap,
               double *ranges) {
    size_t length = lp->variable_count, size = length * sizeof *lp->basis;
    size_t *basis = memcpy(memory_alloc(size, 1), lp->basis, size);
    survey_t survey = {.lp = lp,
                       .row_count = row_count,
                       .count = count,
                       .home = _fmpz_vec_init((slong)length + 1),
                       .least = memory_zeroed(row_count, sizeof(double)),
                       .most = memset(ranges, 0, row_count * sizeof *ranges)};
    _fmpz_vec_set(survey.home, lp->vertex, (slong)length + 1);
    bool complete = !lp->near_count;
    lp_mark_t *mark = lp_mark(lp);
    narrow(lp, row_count, costs, gap);
    for (size_t position = 0; position < length; position++)
        for (int way = -1; way <= 1 && !lp->locked[position]; way += 2)
            if (!lp_forbids(lp->rows[basis[position]].kind, way))
                complete &= visit(&survey, basis[position], way);
    lp_return_to(lp, mark);
    for (size_t i = 0; i < row_count; i++)
        ranges[i] -= survey.least[i];
    lp_mark_free(mark);
    _fmpz_vec_clear(survey.home, (slong)length + 1);
    free(survey.least);
    free(basis);
    return complete;
}
