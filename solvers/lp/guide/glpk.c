/* A basis from GLPK. It is given the dual program, which has an equation for each variable and a
 * bounded multiplier for each row, so that its basis is no larger than ours:
 *
 *     minimize targets·y  where  the sum of y × row is -costs
 *
 * and y is in [-1, 1] for an LP_NEAR row, at most 0 for LP_AT_LEAST and at least 0 for LP_AT_MOST.
 * A basic multiplier is a row of our basis, and the bound that another rests on is its row's side.
 *
 * GLPK aborts on numbers that are extreme or not finite, so it never sees one. */
#include <math.h>
#include <setjmp.h>
#include <stdlib.h>

#include <glpk.h>

#include "base/memory.h"
#include "solvers/lp/guide/float_matrix.h"
#include "solvers/lp/guide/propose.h"

/* After scaling, larger numbers keep a program from GLPK, and smaller ones count as 0. */
static const double LARGEST = 1e12, SMALLEST = 1e-12;

enum {
    PIVOTS_PER_ROW = 20 /* ends a cycle; a sound run takes about one */
};

typedef struct {
    double *values; /* room for a column or the costs; GLPK counts from 1 */
    int *indices;
} scratch_t;

static bool is_tame(double number) {
    return fabs(number) <= LARGEST;
}

static bool load_row(glp_prob *dual, const lp_t *lp, size_t row, double reach, scratch_t scratch) {
    int column = (int)row + 1, kind = lp->rows[row].kind;
    double norm = lp->matrix.norms[row];
    if (kind == LP_IDLE || norm == 0)
        return true; /* a new column is fixed at 0 */
    /* The weight of an LP_NEAR row matters, but a constraint may be scaled at will. */
    double scale = kind == LP_NEAR ? 1 : 1 / norm;
    int count = 0;
    for (size_t j = 0; j < lp->variable_count; j++) {
        double value = lp_matrix_row(&lp->matrix, row)[j] * scale;
        if (!is_tame(value))
            return false;
        if (fabs(value) >= SMALLEST) {
            scratch.indices[++count] = (int)j + 1;
            scratch.values[count] = value;
        }
    }
    double target = -lp->rows[row].slack * scale / reach;
    if (!is_tame(target))
        return false;
    glp_set_mat_col(dual, column, count, scratch.indices, scratch.values);
    glp_set_obj_coef(dual, column, fabs(target) >= SMALLEST ? target : 0);
    if (kind == LP_NEAR)
        glp_set_col_bnds(dual, column, GLP_DB, -1, 1);
    else
        glp_set_col_bnds(dual, column, kind == LP_AT_LEAST ? GLP_UP : GLP_LO, 0, 0);
    return true;
}

static bool load(glp_prob *dual, const lp_t *lp, const fmpq *costs, scratch_t scratch) {
    glp_add_rows(dual, (int)lp->variable_count);
    glp_add_cols(dual, (int)lp->row_count);
    lp_matrix_costs(lp, costs, scratch.values);
    for (size_t j = 0; j < lp->variable_count; j++) {
        if (!is_tame(scratch.values[j]))
            return false;
        glp_set_row_bnds(dual, (int)j + 1, GLP_FX, -scratch.values[j], -scratch.values[j]);
    }
    double reach = lp_matrix_reach(lp);
    for (size_t i = 0; i < lp->row_count; i++)
        if (!load_row(dual, lp, i, reach, scratch))
            return false;
    return true;
}

/* Where an equation's own variable is basic, our LP_IDLE row for that variable is. */
static void read_basis(glp_prob *dual, lp_t *lp) {
    size_t position = 0;
    for (size_t i = 0; i < lp->row_count; i++) {
        int index = (int)i + 1;
        int status =
            i < lp->variable_count ? glp_get_row_stat(dual, index) : glp_get_col_stat(dual, index);
        lp->rows[i].side = status == GLP_NL ? -1 : 1;
        if (status == GLP_BS)
            lp->basis[position++] = i;
    }
}

static bool solve(lp_t *lp, const fmpq *costs, scratch_t scratch) {
    glp_prob *dual = glp_create_prob();
    bool loaded = load(dual, lp, costs, scratch);
    if (loaded) {
        glp_smcp settings;
        glp_init_smcp(&settings);
        settings.msg_lev = GLP_MSG_OFF;
        settings.meth = GLP_DUALP;
        settings.r_test = GLP_RT_FLIP;
        settings.it_lim = PIVOTS_PER_ROW * (int)lp->row_count;
        glp_simplex(dual, &settings); /* however it ends, its last basis is a start */
        lp->effort.float_pivots += (size_t)glp_get_it_cnt(dual);
        lp->effort.glpk_proposals++;
        read_basis(dual, lp);
    }
    glp_delete_prob(dual);
    return loaded;
}

static void escape(void *target) {
    longjmp(*(jmp_buf *)target, 1);
}

/* Should one of GLPK's own assertions fail all the same, there is merely no proposal. */
static bool solve_guarded(lp_t *lp, const fmpq *costs, scratch_t scratch) {
    jmp_buf target;
    if (setjmp(target)) {
        glp_free_env();
        memory_adopt_libraries();
        return false;
    }
    glp_error_hook(escape, &target);
    bool solved = solve(lp, costs, scratch);
    glp_error_hook(NULL, NULL);
    return solved;
}

bool lp_propose_by_glpk(lp_t *lp, const fmpq *costs) {
    size_t room = lp->matrix.width + 1;
    scratch_t scratch = {memory_alloc(room, sizeof(double)), memory_alloc(room, sizeof(int))};
    bool solved = solve_guarded(lp, costs, scratch);
    free(scratch.values);
    free(scratch.indices);
    return solved;
}
