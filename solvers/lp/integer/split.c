#include "solvers/lp/integer/split.h"

#include <math.h>

#include <flint/fmpz_vec.h>

#include "solvers/lp/exact/program.h"

static const double UNTRIED = 1e100; /* so that each is tried */
static const double NEAREST = 1e-6;  /* keeps a distance from rounding to 0 */

static double likely_gain(const lp_record_t *record, double distance) {
    return record->distance > 0 ? distance * fmax(record->gain, 0) / record->distance : UNTRIED;
}

/* Returns how far the form at the vertex is above its floor: 0 only if it is whole. */
static double measure(const lp_t *lp, const fmpz *form, slong count, fmpz_t floor) {
    fmpq_t share;
    fmpq_init(share);
    fmpz *rest = fmpq_numref(share), *denominator = fmpq_denref(share);
    fmpz_neg(denominator, lp->vertex + lp->variable_count);
    _fmpz_vec_dot(rest, form, lp->vertex, count);
    fmpz_fdiv_qr(floor, rest, rest, denominator);
    double above = fmpz_is_zero(rest) ? 0 : fmin(fmax(fmpq_get_d(share), NEAREST), 1 - NEAREST);
    fmpq_clear(share);
    return above;
}

bool lp_split_choose(lp_split_t *split, const lp_t *lp, const fmpz_mat_t directions,
                     const lp_record_t *records) {
    slong count = fmpz_mat_nrows(directions);
    bool found = false;
    double best_score = 0;
    fmpz_t floor;
    fmpz_init(floor);
    for (slong k = 0; k < count; k++) {
        double above = measure(lp, fmpz_mat_entry(directions, k, 0), count, floor);
        double score =
            likely_gain(records + 2 * k, above) * likely_gain(records + 2 * k + 1, 1 - above);
        if (above == 0 || (found && !(score > best_score)))
            continue;
        bool up = above > 0.5;
        found = true;
        best_score = score;
        split->direction = k;
        split->kind = up ? LP_AT_LEAST : LP_AT_MOST;
        split->distance = up ? 1 - above : above;
        fmpz_add_ui(&split->target, floor, up);
    }
    fmpz_clear(floor);
    return found;
}

void lp_split_take_other_side(lp_split_t *split) {
    bool was_up = split->kind == LP_AT_LEAST;
    split->kind = was_up ? LP_AT_MOST : LP_AT_LEAST;
    split->distance = 1 - split->distance;
    fmpz_add_si(&split->target, &split->target, was_up ? -1 : 1);
}

void lp_split_record(const lp_split_t *split, double gain, lp_record_t *records) {
    lp_record_t *record = records + 2 * split->direction + (split->kind == LP_AT_LEAST);
    record->gain += gain;
    record->distance += split->distance;
}

void lp_split_add(const lp_split_t *split, lp_t *lp, const fmpz_mat_t directions) {
    fmpz *cells = lp_add_row(lp, split->kind);
    _fmpz_vec_set(cells, fmpz_mat_entry(directions, split->direction, 0),
                  fmpz_mat_ncols(directions));
    fmpz_set(cells + lp->variable_count, &split->target);
}
