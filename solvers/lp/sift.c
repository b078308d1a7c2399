/* A basis for a tall program, without pivoting on all of its rows.
 *
 * Few rows matter near the optimum: the rest are surely on one side. So pivots run on a shortlist
 * of the nearest rows. A pass over all of them then lists those that ended on the wrong side, until
 * there are none. To know where "near" is, LP_NEAR rows are first solved in ever larger samples,
 * as Portnoy and Koenker do for quantile regression.
 *
 * The search works on slacks measured exactly at the vertex where it begins. So a second attempt
 * sees detail that the first lost to rounding, as in iterative refinement. */
#include <math.h>
#include <stdlib.h>

#include "solvers/lp/descent.h"
#include "solvers/memory.h"
#include "solvers/random.h"

enum {
    SAMPLE_GROWTH = 7,        /* a prime, so that a sample seldom falls in step with the rows */
    SAMPLE_PER_VARIABLE = 12, /* the least that says anything about the next sample */
    BATCH_PER_VARIABLE = 3,   /* how many constraints a pass lists */
    PIVOTS_PER_VARIABLE = 60, /* ends a cycle; a sound run takes under 15 */
    PROBES = 256,             /* rows enough to judge a quantile of distance by */
};

/* Relative to the program's detail: the nudges, and how they shrink with each attempt. They stand
 * well above rounding, and below most true differences. */
static const double NUDGE = 1e-9, NUDGE_DECAY = 1e-2;
/* Rounding, relative to the terms of a sum. */
static const double NOISE = 1e-13;
/* A sample of s rows misplaces about sqrt(variables / s) of all rows. This many times are listed.
 */
static const double MARGIN = 2.0;

typedef struct {
    lp_descent_t descent;
    const fmpq *costs;
    size_t stride; /* the sample is every row whose index it divides */
    size_t near_count;
    double nudge;
} sifting_t;

/* The nudge keeps a constraint satisfied, and a row with no slack on its side. */
static double slack_now(const sifting_t *sifting, size_t index) {
    const lp_t *lp = sifting->descent.lp;
    const lp_row_t *row = lp->rows + index;
    random_t random = {index};
    double share = (double)(int64_t)random_next(&random) * 0x1p-63;
    if (row->kind != LP_NEAR || row->slack == 0)
        share = fabs(share) * row->lean;
    return row->slack + share * sifting->nudge * lp->sketch.norms[index] +
           lp_dot(lp_sketch_row(&lp->sketch, index), sifting->descent.moved, lp->sketch.width);
}

static void enlist(sifting_t *sifting, size_t index, double slack) {
    lp_descent_t *descent = &sifting->descent;
    lp_row_t *row = descent->lp->rows + index;
    row->listed = true;
    descent->members[descent->member_count++] = (lp_member_t){
        slack, 0, descent->lp->sketch.norms[index], (uint32_t)index, row->kind, row->side};
}

static void enlist_nearest(sifting_t *sifting, size_t stop_count, size_t wanted) {
    lp_stop_t *stops = sifting->descent.stops;
    size_t last = lp_stops_select(stops, stop_count, (double)wanted);
    for (size_t i = 0; i < stop_count && i <= last; i++)
        enlist(sifting, stops[i].index, slack_now(sifting, stops[i].index));
}

static void dismiss(lp_descent_t *descent) {
    for (size_t i = 0; i < descent->member_count; i++) {
        lp_row_t *row = descent->lp->rows + descent->members[i].row;
        row->side = descent->members[i].side;
        row->listed = false;
    }
    descent->member_count = 0;
}

/* Starts a shortlist with the basis. Beside LP_NEAR rows, constraints are few and all listed. */
static void enlist_basis(sifting_t *sifting) {
    lp_descent_t *descent = &sifting->descent;
    const lp_t *lp = descent->lp;
    dismiss(descent);
    for (size_t position = 0; position < lp->variable_count; position++) {
        descent->seats[position] = position;
        enlist(sifting, lp->basis[position], 0);
    }
    for (size_t i = 0; sifting->near_count && i < lp->row_count; i++)
        if (lp_allowed_side(lp->rows[i].kind) && !lp->rows[i].listed)
            enlist(sifting, i, slack_now(sifting, i));
}

/* The distance within which this share of the sample lies. */
static double radius_for(const sifting_t *sifting, double share) {
    const lp_t *lp = sifting->descent.lp;
    if (share >= 1)
        return INFINITY;
    lp_stop_t *stops = sifting->descent.stops;
    size_t count = 0, stride = sifting->stride * (lp->row_count / sifting->stride / PROBES | 1);
    for (size_t i = 0; i < lp->row_count; i += stride)
        if (!lp->rows[i].listed && lp->rows[i].kind != LP_IDLE && lp->sketch.norms[i] > 0)
            stops[count++] = (lp_stop_t){fabs(slack_now(sifting, i)) / lp->sketch.norms[i], 1, i};
    size_t last = lp_stops_select(stops, count, share * (double)count);
    return last < count ? stops[last].distance : INFINITY;
}

/* Lists the nearest share of the sample, and sums the gradient over all of it. */
static void shortlist(sifting_t *sifting, double share) {
    lp_descent_t *descent = &sifting->descent;
    const lp_t *lp = descent->lp;
    size_t width = lp->sketch.width;
    enlist_basis(sifting);
    double radius = radius_for(sifting, share), mass = 0;
    lp_sketch_costs(lp, sifting->costs, descent->gradient);
    for (size_t j = 0; j < width; j++)
        mass += fabs(descent->gradient[j] /= (double)sifting->stride);
    for (size_t i = 0; i < lp->row_count; i += sifting->stride) {
        lp_row_t *row = lp->rows + i;
        double norm = lp->sketch.norms[i];
        if (row->listed || row->kind == LP_IDLE || norm == 0)
            continue;
        double slack = slack_now(sifting, i);
        if (row->kind == LP_NEAR) {
            row->side = (int8_t)(2 * (slack >= 0) - 1);
            lp_add_multiple(descent->gradient, row->side, lp_sketch_row(&lp->sketch, i), width);
            mass += norm;
        }
        if (fabs(slack) <= radius * norm)
            enlist(sifting, i, slack);
    }
    descent->flat = NOISE * mass;
}

/* Lists the first rows in the way of an edge that no member ends. False if there are none. */
static bool enlist_along(sifting_t *sifting, lp_edge_t edge, size_t wanted) {
    lp_descent_t *descent = &sifting->descent;
    const lp_t *lp = descent->lp;
    const double *direction = descent->edges + edge.position * lp->sketch.width;
    size_t count = 0;
    for (size_t i = 0; i < lp->row_count; i += sifting->stride) {
        const lp_row_t *row = lp->rows + i;
        if (row->listed || row->kind == LP_IDLE)
            continue;
        double speed = -row->side * edge.way *
                       lp_dot(lp_sketch_row(&lp->sketch, i), direction, lp->sketch.width);
        if (lp_is_moving(speed, lp->sketch.norms[i], descent->lengths[edge.position]))
            descent->stops[count++] = (lp_stop_t){row->side * slack_now(sifting, i) / speed, 1, i};
    }
    enlist_nearest(sifting, count, wanted);
    return count > 0;
}

/* Lists the LP_NEAR rows that have changed sides, and the worst of the broken constraints. False if
 * there are none. */
static bool enlist_strays(sifting_t *sifting, size_t wanted) {
    lp_descent_t *descent = &sifting->descent;
    const lp_t *lp = descent->lp;
    size_t count = 0, before = descent->member_count;
    for (size_t i = 0; i < lp->row_count; i += sifting->stride) {
        lp_row_t *row = lp->rows + i;
        double norm = lp->sketch.norms[i], slack = slack_now(sifting, i);
        bool strayed = row->side * slack < -descent->slop * norm;
        if (!strayed || row->listed || row->kind == LP_IDLE || norm == 0)
            continue;
        if (row->kind == LP_NEAR) {
            row->side = (int8_t)-row->side;
            lp_add_multiple(descent->gradient, 2 * row->side, lp_sketch_row(&lp->sketch, i),
                            lp->sketch.width);
            enlist(sifting, i, slack);
        } else {
            descent->stops[count++] = (lp_stop_t){row->side * slack / norm, 1, i};
        }
    }
    enlist_nearest(sifting, count, wanted);
    return descent->member_count > before;
}

static lp_edge_t solve_sample(sifting_t *sifting, double share) {
    lp_descent_t *descent = &sifting->descent;
    size_t batch = BATCH_PER_VARIABLE * descent->lp->variable_count;
    shortlist(sifting, share);
    for (;;) {
        lp_edge_t edge = lp_descend(descent);
        if (!descent->pivots_left)
            return (lp_edge_t){0};
        size_t wanted = batch + descent->member_count / 4;
        if (edge.way ? !enlist_along(sifting, edge, wanted) : !enlist_strays(sifting, wanted))
            return edge;
    }
}

static lp_edge_t solve_samples(sifting_t *sifting) {
    double variables = (double)sifting->descent.lp->variable_count;
    double rows = (double)sifting->near_count, share = 1;
    enlist_basis(sifting);
    lp_descend(&sifting->descent); /* with no gradient yet, this only meets the constraints */
    while (rows / (double)(sifting->stride * SAMPLE_GROWTH) >= SAMPLE_PER_VARIABLE * variables)
        sifting->stride *= SAMPLE_GROWTH;
    for (; sifting->stride > 1; sifting->stride /= SAMPLE_GROWTH) {
        solve_sample(sifting, share);
        share = MARGIN * sqrt(variables * (double)sifting->stride / rows);
    }
    return solve_sample(sifting, share);
}

static void sifting_init(sifting_t *sifting, lp_t *lp, const fmpq *costs, int attempt) {
    size_t count = lp->variable_count, width = lp->sketch.width;
    double *vectors = memory_zeroed((count + 4) * width, sizeof(double));
    double nudge = NUDGE * pow(NUDGE_DECAY, attempt) * lp_sketch_reach(lp);
    *sifting = (sifting_t){
        .descent = {.lp = lp,
                    .members = memory_alloc(lp->row_count, sizeof(lp_member_t)),
                    .seats = memory_alloc(count, sizeof(size_t)),
                    .stops = memory_alloc(lp->row_count, sizeof(lp_stop_t)),
                    .gradient = vectors,
                    .moved = vectors + width,
                    .rates = vectors + 2 * width,
                    .lengths = vectors + 3 * width,
                    .edges = vectors + 4 * width,
                    .slop = nudge * (NOISE / NUDGE),
                    .pivots_left = PIVOTS_PER_VARIABLE * (count + 8)},
        .costs = costs,
        .stride = 1,
        .nudge = nudge,
    };
    lp_lean(lp);
    for (lp_row_t *row = lp->rows; row < lp->rows + lp->row_count; row++) {
        row->side = row->lean;
        sifting->near_count += row->kind == LP_NEAR;
    }
}

lp_edge_t lp_propose_by_sifting(lp_t *lp, const fmpq *costs, int attempt) {
    sifting_t sifting;
    sifting_init(&sifting, lp, costs, attempt);
    lp_edge_t endless = {0};
    if (lp_descent_invert(&sifting.descent)) {
        size_t listed = sifting.near_count ? SAMPLE_PER_VARIABLE : BATCH_PER_VARIABLE;
        double share = (double)(listed * lp->variable_count) / (double)lp->row_count;
        bool from_afar = sifting.near_count && !lp->solved && !attempt;
        endless = from_afar ? solve_samples(&sifting) : solve_sample(&sifting, share);
    }
    dismiss(&sifting.descent);
    free(sifting.descent.members);
    free(sifting.descent.seats);
    free(sifting.descent.stops);
    free(sifting.descent.gradient);
    return endless;
}
