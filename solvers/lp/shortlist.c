#include "solvers/lp/shortlist.h"

#include <stdlib.h>

#include "solvers/memory.h"

enum {
    PIVOTS_PER_VARIABLE = 60, /* ends a cycle; a sound run takes under 25 */
};

/* Nudges, relative to the program's detail, and how they shrink with each attempt. They stand well
 * above rounding, and below most true differences. */
static const double NUDGE = 1e-9, NUDGE_DECAY = 1e-2;

void lp_shortlist_init(lp_shortlist_t *list, lp_t *lp, int attempt) {
    size_t count = lp->variable_count, width = lp->sketch.width;
    double *vectors = memory_zeroed((count + 5) * width, sizeof(double));
    double nudge = NUDGE * pow(NUDGE_DECAY, attempt), reach = lp_sketch_reach(lp);
    *list = (lp_shortlist_t){
        .descent = {.lp = lp,
                    .members = memory_alloc(lp->row_count, sizeof(lp_member_t)),
                    .seats = memory_alloc(count, sizeof(size_t)),
                    .stops = memory_alloc(lp->row_count, sizeof(lp_stop_t)),
                    .gradient = vectors,
                    .moved = vectors + width,
                    .rates = vectors + 2 * width,
                    .lengths = vectors + 3 * width,
                    .edges = vectors + 5 * width,
                    .slop = nudge * reach * (LP_NOISE / NUDGE),
                    .pivots_left = PIVOTS_PER_VARIABLE * (count + 8)},
        .mark = vectors + 4 * width,
        .stride = 1,
        .nudge = nudge * reach,
    };
    lp_shortlist_reset(list);
}

static void release(lp_t *lp, const lp_member_t *member) {
    lp->rows[member->row].side = member->side;
    lp->rows[member->row].listed = false;
}

static void dismiss(lp_descent_t *descent) {
    for (size_t i = 0; i < descent->member_count; i++)
        release(descent->lp, descent->members + i);
    descent->member_count = descent->constraint_end = 0;
}

void lp_shortlist_finish(lp_shortlist_t *list) {
    dismiss(&list->descent);
    free(list->descent.members);
    free(list->descent.seats);
    free(list->descent.stops);
    free(list->descent.gradient);
}

void lp_shortlist_add(lp_shortlist_t *list, size_t index, double slack) {
    lp_descent_t *descent = &list->descent;
    lp_row_t *row = descent->lp->rows + index;
    row->listed = true;
    if (lp_allowed_side(row->kind))
        descent->constraint_end = descent->member_count + 1;
    descent->members[descent->member_count++] = (lp_member_t){
        .slack = slack,
        .norm = descent->lp->sketch.norms[index],
        .reference = 1,
        .row = (uint32_t)index,
        .kind = row->kind,
        .side = row->side,
    };
}

void lp_shortlist_reset(lp_shortlist_t *list) {
    lp_descent_t *descent = &list->descent;
    dismiss(descent);
    for (size_t position = 0; position < descent->lp->variable_count; position++) {
        descent->seats[position] = position;
        lp_shortlist_add(list, descent->lp->basis[position], 0);
    }
}

void lp_shortlist_thin(lp_shortlist_t *list, double radius) {
    lp_descent_t *descent = &list->descent;
    size_t count = descent->lp->variable_count, kept = FLINT_MAX(descent->constraint_end, count);
    for (size_t i = kept; i < descent->member_count; i++) {
        const lp_member_t *member = descent->members + i;
        if (member->side && fabs(member->slack) > radius * member->norm) {
            release(descent->lp, member);
            continue;
        }
        for (size_t position = 0; !member->side && position < count; position++)
            if (descent->seats[position] == i)
                descent->seats[position] = kept;
        descent->members[kept++] = *member;
    }
    descent->member_count = kept;
}

void lp_shortlist_recenter(lp_shortlist_t *list) {
    lp_descent_t *descent = &list->descent;
    size_t count = descent->lp->variable_count, width = descent->lp->sketch.width;
    for (size_t position = 0; position < count; position++)
        lp_add_multiple(descent->moved, -lp_shortlist_slack(list, descent->lp->basis[position]),
                        descent->edges + position * width, width);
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
    const lp_descent_t *descent = &list->descent;
    nearest_t nearest = {descent->stops, 0, wanted, INFINITY};
    for (size_t i = 0; i < descent->member_count; i++) {
        const lp_member_t *member = descent->members + i;
        if (member->side && member->kind != LP_IDLE)
            offer(&nearest, member->row, member->side * member->slack, member->norm);
    }
    lp_shortlist_reset(list);
    add_nearest(list, &nearest);
}

LP_VECTORIZED bool lp_shortlist_add_tightest(lp_shortlist_t *list, size_t wanted) {
    const lp_t *lp = list->descent.lp;
    nearest_t nearest = {list->descent.stops, 0, wanted, INFINITY};
    for (size_t i = 0; i < lp->row_count; i++)
        if (lp_shortlist_lacks(list, i))
            offer(&nearest, i, lp->rows[i].side * lp_shortlist_slack(list, i), lp->sketch.norms[i]);
    add_nearest(list, &nearest);
    for (size_t i = 0; i < nearest.count; i++)
        if (nearest.stops[i].distance < -list->descent.slop)
            return true;
    return false;
}

LP_VECTORIZED bool lp_shortlist_add_ahead(lp_shortlist_t *list, lp_edge_t edge, size_t wanted) {
    const lp_descent_t *descent = &list->descent;
    const lp_t *lp = descent->lp;
    const double *direction = descent->edges + edge.position * lp->sketch.width;
    nearest_t nearest = {descent->stops, 0, wanted, INFINITY};
    for (size_t i = 0; i < lp->row_count; i += list->stride) {
        if (!lp_shortlist_lacks(list, i))
            continue;
        double side = lp->rows[i].side;
        double speed =
            -side * edge.way * lp_dot(lp_sketch_row(&lp->sketch, i), direction, lp->sketch.width);
        if (lp_is_moving(speed, lp->sketch.norms[i], descent->lengths[edge.position]))
            offer(&nearest, i, side * lp_shortlist_slack(list, i), speed);
    }
    add_nearest(list, &nearest);
    return nearest.count > 0;
}
