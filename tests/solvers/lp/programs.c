#include "tests/solvers/lp/programs.h"

#include <flint/fmpq_vec.h>

#include "base/random.h"
#include "solvers/lp/exact/program.h"
#include "tests/solvers/lp/plain_lp.h"
#include "tests/support/testing.h"

/* Small numbers tie often. Wild ones, up to 10^±40, are beyond floating point. */
static void draw_number(random_t *random, bool whole, bool wild, fmpq_t number) {
    fmpq_set_si(number, random_between(random, -2, 3), whole ? 1 : 1 + random_below(random, 2));
    if (wild && random_below(random, 3) == 0) {
        fmpq_t scale;
        fmpq_init(scale);
        fmpq_set_si(scale, 10, 1);
        fmpq_pow_si(scale, scale, random_between(random, whole ? 0 : -20, 20));
        fmpq_addmul(number, scale, scale);
        fmpq_clear(scale);
    }
}

static lp_t *draw_program(random_t *random, plain_lp_t *plain, fmpq *costs) {
    slong count = random_between(random, 1, 3);
    bool wild = random_below(random, 3) == 0;
    plain_lp_init(plain, count);
    lp_t *lp = lp_new((size_t)count, 0);
    for (slong j = 0; j < count; j++)
        draw_number(random, false, wild, costs + j);
    for (int64_t rows = random_between(random, 0, 7); rows > 0; rows--) {
        lp_kind_t kind = (lp_kind_t)random_below(random, LP_IDLE);
        fmpq *row = plain_lp_add_row(plain, kind);
        fmpz *cells = kind == LP_NEAR ? lp_add_row(lp, kind) : NULL;
        for (slong j = 0; j <= count; j++) {
            draw_number(random, kind == LP_NEAR, wild, row + j);
            if (cells)
                fmpz_set(cells + j, fmpq_numref(row + j));
        }
        if (!cells)
            lp_constrain(lp, row, kind, row + count);
    }
    return lp;
}

static bool reaches(const lp_t *lp, const plain_lp_t *plain, const fmpq *costs, fmpq_t least) {
    slong count = plain->variable_count;
    fmpq *point = _fmpq_vec_init(count + 1);
    for (slong j = 0; j < count; j++)
        lp_value(lp, (size_t)j, point + j);
    bool reached =
        plain_lp_objective(plain, costs, point, point + count) && fmpq_equal(point + count, least);
    _fmpq_vec_clear(point, count + 1);
    return reached;
}

static bool narrows_to(lp_t *lp, const plain_span_t *span, fmpq_t scratch) {
    lp_keep_optimal(lp);
    if (lp_minimize(lp, span->form) != LP_OPTIMAL)
        return !span->has_min;
    lp_evaluate(lp, span->form, scratch);
    return span->has_min && fmpq_equal(scratch, span->min);
}

lp_status_t programs_pivot_exactly(lp_t *lp, const fmpq *costs) {
    lp_locate(lp);
    lp_perturb(lp);
    lp->solved = true;
    fmpz_t slope;
    fmpz_init(slope);
    bool ends = true;
    for (bool downhill = true; downhill && ends;) {
        lp_price(lp, costs);
        downhill = false;
        for (size_t i = 0; !downhill && i < 2 * lp->variable_count; i++) {
            lp_edge_t edge = {i / 2, i % 2 ? 1 : -1};
            downhill = lp_slope(lp, edge, slope) && fmpz_sgn(slope) < 0;
            ends = !downhill || lp_pivot(lp, edge);
        }
    }
    fmpz_clear(slope);
    return !ends ? LP_UNBOUNDED : lp->feasible ? LP_OPTIMAL : LP_INFEASIBLE;
}

void programs_compare(lp_status_t (*minimize)(lp_t *, const fmpq *)) {
    int seen[3] = {0};
    fmpq *costs = _fmpq_vec_init(3), *form = _fmpq_vec_init(3), *least = _fmpq_vec_init(1);
    plain_span_t span;
    plain_span_init(&span, form);
    for (int seed = 0; seed < test_rounds(300); seed++) {
        random_t random = {(uint64_t)seed};
        plain_lp_t plain;
        lp_t *lp = draw_program(&random, &plain, costs);
        for (slong j = 0; j < plain.variable_count; j++)
            draw_number(&random, false, false, form + j);
        lp_status_t status = plain_lp_minimize(&plain, costs, least, &span, 1);
        seen[status]++;
        if (minimize(lp, costs) != status ||
            (status == LP_OPTIMAL &&
             !(reaches(lp, &plain, costs, least) && narrows_to(lp, &span, least)))) {
            fmpq_mat_print(plain.cells);
            fail_msg("seed %d, expecting status %d", seed, (int)status);
        }
        plain_lp_clear(&plain);
        lp_free(lp);
    }
    assert_true(seen[LP_OPTIMAL] && seen[LP_INFEASIBLE] && seen[LP_UNBOUNDED]);
    plain_span_clear(&span);
    _fmpq_vec_clear(costs, 3);
    _fmpq_vec_clear(form, 3);
    _fmpq_vec_clear(least, 1);
}
