/* A basis for a tall program, without pivoting on all of its rows.
 *
 * Few rows matter near the optimum: the rest are surely on one side. So pivots run on a shortlist
 * of the nearest rows. A pass over all of them then lists those that ended on the wrong side, until
 * there are none. To know where "near" is, LP_NEAR rows are first solved in ever larger samples,
 * as Portnoy and Koenker do for quantile regression. */
#include <float.h>
#include <string.h>

#include "solvers/lp/guide/propose.h"
#include "solvers/lp/guide/shortlist.h"

enum {
    SAMPLE_GROWTH = 7,        /* a prime, so that a sample seldom falls in step with the rows */
    SAMPLE_PER_VARIABLE = 12, /* the least that says anything about the next sample */
    BATCH_PER_VARIABLE = 3,   /* constraints; more make each pivot slower, fewer take more passes */
    PROBES = 256,             /* rows enough to judge a quantile of distance by */
    /* Where counts are huge, the first attempt's perturbations drown the cards' own errors. The
     * second then has as far to go, on a finer scale. */
    SAMPLED_ATTEMPTS = 2,
};

/* A sample of s rows misplaces about sqrt(variables / s) of all rows; list this many times that. */
static const double MARGIN = 2.5;
/* Rows stay listed within this many times the distance that a burst moved a typical one. */
static const double REACH = 3.5;
/* The rounding in a row's distance, relative to how far the search has gone. */
static const double BLUR = 4 * DBL_EPSILON;

/* Starts the gradient with the sample's part of the costs. Returns the size of its terms. */
static double set_costs(lp_shortlist_t *list, const fmpq *costs) {
    lp_simplex_t *simplex = &list->simplex;
    const lp_t *lp = simplex->lp;
    if (lp->priced && lp->feasible && !lp->near_count)
        lp_matrix_refined_costs(lp, simplex->gradient);
    else
        lp_matrix_costs(lp, costs, simplex->gradient);
    double mass = 0;
    for (size_t j = 0; j < simplex->lp->variable_count; j++)
        mass += fabs(simplex->gradient[j] /= (double)list->stride);
    simplex->flat = LP_NOISE * mass;
    return mass;
}

/* Pivots, adding rows whenever an edge needs one to end it. */
static lp_edge_t descend(lp_shortlist_t *list) {
    lp_simplex_t *simplex = &list->simplex;
    for (;;) {
        lp_edge_t edge = lp_descend(simplex, SIZE_MAX);
        size_t wanted = simplex->lp->near_count ? simplex->member_count
                                                : BATCH_PER_VARIABLE * simplex->lp->variable_count;
        if (!edge.way || !lp_shortlist_add_ahead(list, edge, wanted))
            return edge;
    }
}

/* Each pass counts as a pivot, so that passes end too. */
static bool may_go_on(lp_shortlist_t *list) {
    if (!list->simplex.pivots_left)
        return false;
    list->simplex.pivots_left--;
    lp_t *lp = list->simplex.lp;
    lp_charge(lp, LP_WORK_FLOAT_ROW + LP_WORK_FLOAT_CELL * (double)lp->matrix.width,
              lp->row_count / list->stride);
    lp_shortlist_recenter(list);
    return true;
}

/* ---- Constraints alone ---- */

/* Otherwise passes far from the start would go on finding breaches that are not there. The next
 * attempt starts nearby, and sees any that this hides. */
static void allow_for_blur(lp_simplex_t *simplex) {
    double travelled = sqrt(lp_dot(simplex->moved, simplex->moved, simplex->lp->matrix.width));
    simplex->slop = fmax(simplex->slop, BLUR * travelled);
}

/* The first list has rows from all over as well as the nearest, so that it is seldom unbounded.
 * Once no edge leads downhill, only dual steps follow, and these lose nothing when a constraint
 * outside the basis is dropped. So the list is trimmed at each pass, and stays short. */
static lp_edge_t sift_constraints(lp_shortlist_t *list) {
    const lp_t *lp = list->simplex.lp;
    size_t batch = BATCH_PER_VARIABLE * lp->variable_count;
    lp_shortlist_add_tightest(list, lp->variable_count);
    for (size_t i = lp->row_count, stride = i / (3 * batch) | 1; i >= stride; i -= stride)
        if (lp_shortlist_lacks(list, i - 1))
            lp_shortlist_add(list, i - 1, lp_shortlist_slack(list, i - 1));
    for (;;) {
        lp_edge_t edge = descend(list);
        if (edge.way || !may_go_on(list))
            return edge;
        allow_for_blur(&list->simplex);
        lp_shortlist_trim(list, batch);
        if (!lp_shortlist_add_tightest(list, batch))
            return edge;
    }
}

/* ---- With LP_NEAR rows, beside which every constraint is listed ---- */

static void list_constraints(lp_shortlist_t *list) {
    const lp_t *lp = list->simplex.lp;
    for (size_t i = 0; i < lp->row_count; i++)
        if (lp->rows[i].kind != LP_NEAR && lp_shortlist_lacks(list, i))
            lp_shortlist_add(list, i, lp_shortlist_slack(list, i));
}

/* The distance within which this share of the sample lies. */
static double radius_for(const lp_shortlist_t *list, double share) {
    const lp_t *lp = list->simplex.lp;
    if (share >= 1)
        return INFINITY;
    lp_stop_t *stops = list->simplex.stops;
    size_t count = 0, stride = list->stride * (lp->row_count / list->stride / PROBES | 1);
    for (size_t i = 0; i < lp->row_count; i += stride)
        if (lp_shortlist_lacks(list, i))
            stops[count++] =
                (lp_stop_t){fabs(lp_shortlist_slack(list, i)) / lp->matrix.norms[i], 1, i};
    size_t last = lp_stops_select(stops, count, share * (double)count);
    return last < count ? stops[last].distance : INFINITY;
}

/* Lists the nearest share of the sample, and sums the gradient over all of it. */
LP_VECTORIZED static void list_nearest(lp_shortlist_t *list, const fmpq *costs, double share) {
    lp_simplex_t *simplex = &list->simplex;
    const lp_t *lp = simplex->lp;
    double radius = radius_for(list, share), mass = set_costs(list, costs);
    for (size_t i = 0; i < lp->row_count; i += list->stride) {
        if (!lp_shortlist_lacks(list, i))
            continue;
        double slack = lp_shortlist_slack(list, i), norm = lp->matrix.norms[i];
        int side = 2 * (slack >= 0) - 1;
        lp->rows[i].side = (int8_t)side;
        lp_add_multiple(simplex->gradient, side, lp_matrix_row(&lp->matrix, i), lp->matrix.width);
        mass += norm;
        if (fabs(slack) <= radius * norm)
            lp_shortlist_add(list, i, slack);
    }
    simplex->flat = LP_NOISE * mass;
}

/* Measures the members afresh, lists the other rows that are on the wrong side, and turns over all
 * that are. False if none was. */
LP_VECTORIZED static bool turn_strays(lp_shortlist_t *list) {
    lp_simplex_t *simplex = &list->simplex;
    const lp_t *lp = simplex->lp;
    for (size_t i = 0; i < lp->row_count; i += list->stride) {
        double slack = lp_shortlist_slack(list, i);
        if (lp->rows[i].side * slack < -simplex->slop * lp->matrix.norms[i] &&
            lp_shortlist_lacks(list, i))
            lp_shortlist_add(list, i, slack);
    }
    bool turned = false;
    for (size_t i = 0; i < simplex->member_count; i++) {
        lp_member_t *member = simplex->members + i;
        member->slack = member->side ? lp_shortlist_slack(list, member->row) : 0;
        if (member->kind == LP_NEAR && lp_is_astray(simplex, member)) {
            lp_simplex_set_side(simplex, member, -member->side);
            turned = true;
        }
    }
    return turned;
}

/* Most pivots come late, and move little. So they are taken in bursts, and after each the rows that
 * lie well beyond its reach leave the list. */
static void close_in(lp_shortlist_t *list) {
    lp_simplex_t *simplex = &list->simplex;
    size_t count = simplex->lp->variable_count, width = simplex->lp->matrix.width;
    while (simplex->member_count > SAMPLE_PER_VARIABLE * count) {
        size_t left = simplex->pivots_left;
        memcpy(list->mark, simplex->moved, width * sizeof(double));
        lp_descend(simplex, count);
        if (left - simplex->pivots_left < count)
            return;
        lp_add_multiple(list->mark, -1, simplex->moved, width);
        lp_shortlist_thin(list,
                          REACH * sqrt(lp_dot(list->mark, list->mark, width)) / (double)count);
    }
}

static lp_edge_t sift_sample(lp_shortlist_t *list, const fmpq *costs, double share) {
    lp_shortlist_reset(list);
    list_constraints(list);
    list_nearest(list, costs, share);
    close_in(list);
    lp_edge_t edge = descend(list);
    while (!edge.way && may_go_on(list) && turn_strays(list)) {
        size_t left = list->simplex.pivots_left;
        edge = descend(list);
        /* With no pivot the point has not moved, and another pass could only find rounding. */
        if (list->simplex.pivots_left == left)
            break;
    }
    return edge;
}

static lp_edge_t sift_samples(lp_shortlist_t *list, const fmpq *costs) {
    const lp_t *lp = list->simplex.lp;
    double variables = (double)lp->variable_count, rows = (double)lp->near_count, share = 1;
    list_constraints(list);
    /* With no gradient yet, this only meets the constraints. */
    lp_descend(&list->simplex, SIZE_MAX);
    while (rows / (double)(list->stride * SAMPLE_GROWTH) >= SAMPLE_PER_VARIABLE * variables)
        list->stride *= SAMPLE_GROWTH;
    for (; list->stride > 1; list->stride /= SAMPLE_GROWTH) {
        size_t pivots = list->simplex.pivots_left;
        sift_sample(list, costs, share);
        list->simplex.pivots_left = pivots; /* each sample is a search of its own */
        share = MARGIN * sqrt(variables * (double)list->stride / rows);
    }
    return sift_sample(list, costs, share);
}

static lp_edge_t sift(lp_shortlist_t *list, const fmpq *costs, int attempt) {
    lp_t *lp = list->simplex.lp;
    lp_perturb(lp);
    for (lp_row_t *row = lp->rows; row < lp->rows + lp->row_count; row++)
        row->side = row->perturbed_side;
    if (!lp->near_count)
        return sift_constraints(list);
    if (!lp->solved && attempt < SAMPLED_ATTEMPTS)
        return sift_samples(list, costs);
    size_t wanted = SAMPLE_PER_VARIABLE * lp->variable_count;
    return sift_sample(list, costs, (double)wanted / (double)lp->near_count);
}

bool lp_propose_by_sifting(lp_t *lp, const fmpq *costs, int attempt, lp_edge_t *endless) {
    lp_shortlist_t list;
    lp_shortlist_init(&list, lp, attempt);
    lp_charge(lp, LP_WORK_FLOAT_CELL,
              2 * lp->variable_count * lp->variable_count * lp->matrix.width);
    bool proposes = lp_simplex_invert(&list.simplex);
    if (proposes && !lp->near_count) {
        /* New costs often leave the vertex optimal, and the basis alone shows that. */
        set_costs(&list, costs);
        proposes = !lp->feasible || lp_descend(&list.simplex, SIZE_MAX).way;
    }
    if (proposes)
        *endless = sift(&list, costs, attempt);
    lp_shortlist_finish(&list);
    return proposes;
}
