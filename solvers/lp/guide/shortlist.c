#include "solvers/lp/guide/shortlist.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    PIVOTS_PER_VARIABLE = 60, /* ends a cycle; a sound run takes under 25 */
};

/* Perturbations, relative to the program's detail, and how they shrink with each attempt. They
 * stand well above rounding, and below most true differences. */
static const double PERTURBATION = 1e-9, PERTURBATION_DECAY = 1e-2;

/* The detail that an attempt missed counts as this many times coarser, which leaves it far above
 * the next attempt's perturbations, and those as far above rounding as they can be. */
static const double MISSED_REACH = 1e4;

void lp_shortlist_init(lp_shortlist_t *list, lp_t *lp, int attempt) {
    size_t count = lp->variable_count, width = lp->matrix.width;
    double *vectors = memory_zeroed((count + 5) * width, sizeof(double));
    double perturbation = PERTURBATION * pow(PERTURBATION_DECAY, attempt),
           reach = lp_matrix_reach(lp);
    if (attempt)
        reach = fmin(reach, lp_matrix_missed_detail(lp) * MISSED_REACH);
    *list = (lp_shortlist_t){
        .simplex = {.lp = lp,
                    .members = memory_alloc(lp->row_count, sizeof(lp_member_t)),
                    .seats = memory_alloc(count, sizeof(size_t)),
                    .stops = memory_alloc(lp->row_count, sizeof(lp_stop_t)),
                    .gradient = vectors,
                    .moved = vectors + width,
                    .rates = vectors + 2 * width,
                    .lengths = vectors + 3 * width,
                    .edges = vectors + 5 * width,
                    .slop = perturbation * reach * (LP_NOISE / PERTURBATION),
                    .pivots_left = PIVOTS_PER_VARIABLE * (count + 8)},
        .mark = vectors + 4 * width,
        .stride = 1,
        .perturbation = perturbation * reach,
    };
    lp_shortlist_reset(list);
}

static void release(lp_t *lp, const lp_member_t *member) {
    lp->rows[member->row].side = member->side;
    lp->rows[member->row].listed = false;
}

static void dismiss(lp_simplex_t *simplex) {
    for (size_t i = 0; i < simplex->member_count; i++)
        release(simplex->lp, simplex->members + i);
    simplex->member_count = simplex->constraint_end = 0;
}

void lp_shortlist_finish(lp_shortlist_t *list) {
    dismiss(&list->simplex);
    free(list->simplex.members);
    free(list->simplex.seats);
    free(list->simplex.stops);
    free(list->simplex.gradient);
}

void lp_shortlist_add(lp_shortlist_t *list, size_t index, double slack) {
    lp_simplex_t *simplex = &list->simplex;
    lp_row_t *row = simplex->lp->rows + index;
    row->listed = true;
    if (lp_allowed_side(row->kind))
        simplex->constraint_end = simplex->member_count + 1;
    simplex->members[simplex->member_count++] = (lp_member_t){
        .slack = slack,
        .norm = simplex->lp->matrix.norms[index],
        .reference = 1,
        .row = (uint32_t)index,
        .kind = row->kind,
        .side = row->side,
    };
}

void lp_shortlist_reset(lp_shortlist_t *list) {
    lp_simplex_t *simplex = &list->simplex;
    dismiss(simplex);
    for (size_t position = 0; position < simplex->lp->variable_count; position++) {
        simplex->seats[position] = position;
        lp_shortlist_add(list, simplex->lp->basis[position], 0);
    }
}

void lp_shortlist_thin(lp_shortlist_t *list, double radius) {
    lp_simplex_t *simplex = &list->simplex;
    size_t count = simplex->lp->variable_count, kept = FLINT_MAX(simplex->constraint_end, count);
    for (size_t i = kept; i < simplex->member_count; i++) {
        const lp_member_t *member = simplex->members + i;
        if (member->side && fabs(member->slack) > radius * member->norm) {
            release(simplex->lp, member);
            continue;
        }
        for (size_t position = 0; !member->side && position < count; position++)
            if (simplex->seats[position] == i)
                simplex->seats[position] = kept;
        simplex->members[kept++] = *member;
    }
    simplex->member_count = kept;
}

void lp_shortlist_recenter(lp_shortlist_t *list) {
    lp_simplex_t *simplex = &list->simplex;
    size_t count = simplex->lp->variable_count, width = simplex->lp->matrix.width;
    for (size_t position = 0; position < count; position++)
        lp_add_multiple(simplex->moved, -lp_shortlist_slack(list, simplex->lp->basis[position]),
                        simplex->edges + position * width, width);
}

/* Keeps the nearest few of a stream of stops, in a space that stays in the cache. */
typedef struct {
    lp_stop_t *stops;
    size_t count, wanted;
    double cutoff;
} nearest_t;

static void cut(nearest_t *nearest) {
    if (nearest->count <= nearest->wanted)
        return;
    size_t last = lp_stops_select(nearest->stops, nearest->count, (double)nearest->wanted);
    nearest->cutoff = nearest->stops[last].distance;
    nearest->count = last + 1;
}

static inline void offer(nearest_t *nearest, size_t index, double gap, double speed) {
    if (!(gap < nearest->cutoff * speed))
        return;
    nearest->stops[nearest->count++] = (lp_stop_t){gap / speed, 1, index};
    if (nearest->count > 3 * nearest->wanted)
        cut(nearest);
}

static void add_nearest(lp_shortlist_t *list, nearest_t *nearest) {
    cut(nearest);
    for (const lp_stop_t *stop = nearest->stops; stop < nearest->stops + nearest->count; stop++)
        lp_shortlist_add(list, stop->index, lp_shortlist_slack(list, stop->index));
}

void lp_shortlist_trim(lp_shortlist_t *list, size_t wanted) {
    const lp_simplex_t *simplex = &list->simplex;
    nearest_t nearest = {simplex->stops, 0, wanted, INFINITY};
    for (size_t i = 0; i < simplex->member_count; i++) {
        const lp_member_t *member = simplex->members + i;
        if (member->side && member->kind != LP_IDLE)
            offer(&nearest, member->row, member->side * member->slack, member->norm);
    }
    lp_shortlist_reset(list);
    add_nearest(list, &nearest);
}

LP_VECTORIZED bool lp_shortlist_add_tightest(lp_shortlist_t *list, size_t wanted) {
    const lp_t *lp = list->simplex.lp;
    nearest_t nearest = {list->simplex.stops, 0, wanted, INFINITY};
    for (size_t i = 0; i < lp->row_count; i++)
        if (lp_shortlist_lacks(list, i))
            offer(&nearest, i, lp->rows[i].side * lp_shortlist_slack(list, i), lp->matrix.norms[i]);
    add_nearest(list, &nearest);
    for (size_t i = 0; i < nearest.count; i++)
        if (nearest.stops[i].distance < -list->simplex.slop)
            return true;
    return false;
}

LP_VECTORIZED bool lp_shortlist_add_ahead(lp_shortlist_t *list, lp_edge_t edge, size_t wanted) {
    const lp_simplex_t *simplex = &list->simplex;
    const lp_t *lp = simplex->lp;
    const double *direction = simplex->edges + edge.position * lp->matrix.width;
    nearest_t nearest = {simplex->stops, 0, wanted, INFINITY};
    for (size_t i = 0; i < lp->row_count; i += list->stride) {
        if (!lp_shortlist_lacks(list, i))
            continue;
        double side = lp->rows[i].side;
        double speed =
            -side * edge.way * lp_dot(lp_matrix_row(&lp->matrix, i), direction, lp->matrix.width);
        if (lp_is_moving(speed, lp->matrix.norms[i], simplex->lengths[edge.position]))
            offer(&nearest, i, side * lp_shortlist_slack(list, i), speed);
    }
    add_nearest(list, &nearest);
    return nearest.count > 0;
}
