/* Two kinds of pivot share one dense inverse of the basis. While an edge leads downhill, a long
 * step follows the steepest (as in pivot.c). When none does but a constraint is broken, a dual step
 * brings it into the basis, along the edge that mends it most cheaply. Either costs one product for
 * each member, and the square of the variables. */
#include "solvers/lp/guide/float_simplex.h"

#include <math.h>
#include <string.h>

#include "base/random.h"

#define NONE SIZE_MAX

/* How far above rounding a tilt of the costs stands. */
static const double TILT = 1e3;
/* How far a search first looks, in recent steps; and then. Infinity times 0 would be NaN. */
static const double HORIZON = 4, FAR = 1e100;

enum {
    CACHED_CELLS = 400000,
    CELLS_PER_LINE = 8,
    FETCH_AHEAD = 8, /* rows */
};

/* The members' rows lie all over the matrix, so the processor cannot guess which comes next. */
static bool is_beyond_cache(const lp_simplex_t *simplex) {
    return simplex->member_count > FETCH_AHEAD &&
           simplex->member_count * simplex->lp->matrix.width > CACHED_CELLS;
}

static double *edge_at(const lp_simplex_t *simplex, size_t position) {
    return simplex->edges + position * simplex->lp->matrix.width;
}

static const double *cells_of(const lp_simplex_t *simplex, const lp_member_t *member) {
    return lp_matrix_row(&simplex->lp->matrix, member->row);
}

/* Updates the edges for `row` taking the given position. */
LP_VECTORIZED static void exchange(lp_simplex_t *simplex, size_t position, const double *row) {
    size_t width = simplex->lp->matrix.width;
    double *edge = edge_at(simplex, position);
    double scale = 1 / lp_dot(row, edge, width);
    for (size_t j = 0; j < width; j++)
        edge[j] *= scale;
    for (size_t other = 0; other < simplex->lp->variable_count; other++)
        if (other != position)
            lp_add_multiple(edge_at(simplex, other), -lp_dot(row, edge_at(simplex, other), width),
                            edge, width);
}

/* Gauss-Jordan elimination: from the axes, each row in turn takes the edge that it meets best. */
bool lp_simplex_invert(lp_simplex_t *simplex) {
    const lp_t *lp = simplex->lp;
    size_t count = lp->variable_count, width = lp->matrix.width;
    memset(simplex->edges, 0, count * width * sizeof(double));
    for (size_t j = 0; j < count; j++)
        edge_at(simplex, j)[j] = 1;
    for (size_t position = 0; position < count; position++) {
        const double *row = lp_matrix_row(&lp->matrix, lp->basis[position]);
        size_t best = NONE;
        double largest = 0;
        for (size_t other = position; other < count; other++) {
            double size = fabs(lp_dot(row, edge_at(simplex, other), width));
            if (size > largest)
                largest = size, best = other;
        }
        if (best == NONE)
            return false;
        for (size_t j = 0; j < width; j++) {
            double kept = edge_at(simplex, best)[j];
            edge_at(simplex, best)[j] = edge_at(simplex, position)[j];
            edge_at(simplex, position)[j] = kept;
        }
        exchange(simplex, position, row);
    }
    return true;
}

/* Quickselect, by weight. The partition does not branch, since its outcomes are a coin toss. */
size_t lp_stops_select(lp_stop_t *stops, size_t count, double weight) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2, split = low;
        lp_stop_t pivot = stops[middle];
        stops[middle] = stops[high - 1];
        for (size_t i = low; i < high - 1; i++) {
            lp_stop_t stop = stops[i];
            stops[i] = stops[split];
            stops[split] = stop;
            /* Equal distances go to each part by turns, or many would take quadratic time. */
            split += (size_t)((stop.distance < pivot.distance) |
                              ((stop.distance == pivot.distance) & (int)(i & 1)));
        }
        stops[high - 1] = stops[split];
        stops[split] = pivot;
        double nearer = 0;
        for (size_t i = low; i < split; i++)
            nearer += stops[i].weight;
        if (split > low && nearer >= weight) {
            high = split;
        } else if (nearer + pivot.weight >= weight) {
            return split;
        } else {
            weight -= nearer + pivot.weight;
            low = split + 1;
        }
    }
    return high;
}

static double slope_of(const lp_simplex_t *simplex, lp_edge_t edge) {
    int kind = simplex->members[simplex->seats[edge.position]].kind;
    if (lp_forbids(kind, edge.way))
        return INFINITY;
    return edge.way * simplex->rates[edge.position] + (kind == LP_NEAR);
}

LP_VECTORIZED static lp_edge_t steepest_edge(lp_simplex_t *simplex) {
    size_t width = simplex->lp->matrix.width;
    lp_edge_t best = {0};
    double steepest = -simplex->flat;
    for (size_t position = 0; position < simplex->lp->variable_count; position++) {
        if (simplex->lp->locked[position])
            continue;
        const double *direction = edge_at(simplex, position);
        simplex->rates[position] = lp_dot(simplex->gradient, direction, width);
        simplex->lengths[position] = sqrt(lp_dot(direction, direction, width));
        lp_edge_t edge = {position, simplex->rates[position] < 0 ? 1 : -1};
        double steepness = slope_of(simplex, edge) / simplex->lengths[position];
        if (steepness < steepest)
            steepest = steepness, best = edge;
    }
    return best;
}

LP_VECTORIZED static void measure_speeds(lp_simplex_t *simplex, lp_edge_t edge) {
    const double *direction = edge_at(simplex, edge.position), *cells = simplex->lp->matrix.cells;
    size_t width = simplex->lp->matrix.width;
    lp_member_t *end = simplex->members + simplex->member_count;
    lp_member_t *last_fetch = is_beyond_cache(simplex) ? end - FETCH_AHEAD : simplex->members;
    for (lp_member_t *member = simplex->members; member < end; member++) {
        for (size_t j = 0; member < last_fetch && j < width; j += CELLS_PER_LINE)
            __builtin_prefetch(cells + member[FETCH_AHEAD].row * width + j);
        member->speed = edge.way * lp_dot(cells + member->row * width, direction, width);
    }
}

void lp_simplex_set_side(lp_simplex_t *simplex, lp_member_t *member, int side) {
    if (member->kind == LP_NEAR)
        lp_add_multiple(simplex->gradient, side - member->side, cells_of(simplex, member),
                        simplex->lp->matrix.width);
    member->side = (int8_t)side;
}

/* Moves along the edge until the entering member has no slack, and seats it. */
static void step(lp_simplex_t *simplex, lp_edge_t edge, size_t entering) {
    lp_member_t *members = simplex->members;
    double distance = -members[entering].slack / members[entering].speed;
    for (size_t i = 0; i < simplex->member_count; i++)
        members[i].slack += distance * members[i].speed;
    lp_add_multiple(simplex->moved, distance * edge.way, edge_at(simplex, edge.position),
                    simplex->lp->matrix.width);
    lp_simplex_set_side(simplex, members + simplex->seats[edge.position], edge.way);
    lp_simplex_set_side(simplex, members + entering, 0);
    simplex->seats[edge.position] = entering;
    simplex->lp->basis[edge.position] = members[entering].row;
    exchange(simplex, edge.position, cells_of(simplex, members + entering));
    simplex->lp->effort.float_pivots++;
    lp_charge(simplex->lp, is_beyond_cache(simplex) ? LP_WORK_DISTANT_CELL : LP_WORK_FLOAT_CELL,
              (simplex->member_count + 3 * simplex->lp->variable_count) *
                  simplex->lp->matrix.width);
}

/* The first constraint in the way. A broken one waits for a dual step, and is only noted. */
static lp_stop_t first_constraint(const lp_simplex_t *simplex, double length, size_t *broken) {
    lp_stop_t first = {INFINITY, INFINITY, NONE};
    for (size_t i = 0; i < simplex->constraint_end; i++) {
        const lp_member_t *member = simplex->members + i;
        double speed = -member->side * member->speed, gap = member->side * member->slack;
        if (!(gap < first.distance * speed) || !lp_is_moving(speed, member->norm, length) ||
            !lp_allowed_side(member->kind))
            continue;
        if (lp_is_astray(simplex, member))
            *broken = i;
        else
            first.distance = gap / speed, first.index = i;
    }
    return first;
}

/* Gathers the LP_NEAR members whose slack reaches 0 within the horizon. Returns how many. */
static size_t gather_kinks(lp_simplex_t *simplex, double length, double horizon) {
    size_t count = 0;
    for (size_t i = 0; i < simplex->member_count; i++) {
        const lp_member_t *member = simplex->members + i;
        /* One test that seldom passes, so that the branch is predicted. */
        if (member->side * (member->slack + horizon * member->speed) >= 0)
            continue;
        double speed = -member->side * member->speed;
        if (member->kind == LP_NEAR && lp_is_moving(speed, member->norm, length))
            simplex->stops[count++] = (lp_stop_t){-member->slack / member->speed, 2 * speed, i};
    }
    return count;
}

/* Returns the member that ends a downhill edge, having turned over those before it. Steps are of
 * like length, so it looks a little further than the last one went, and only then all the way. */
static size_t search_edge(lp_simplex_t *simplex, lp_edge_t edge) {
    double length = simplex->lengths[edge.position];
    double climb = -slope_of(simplex, edge) - simplex->flat * length / 2;
    size_t broken = NONE;
    lp_stop_t wall = first_constraint(simplex, length, &broken), *stops = simplex->stops;
    if (!simplex->lp->near_count)
        return wall.index != NONE ? wall.index : broken;
    double horizon = simplex->pace > 0 ? HORIZON * simplex->pace / length : FAR;
    size_t count, last;
    for (;; horizon = FAR) {
        count = gather_kinks(simplex, length, fmin(horizon, wall.distance));
        if (wall.index != NONE && wall.distance <= horizon)
            stops[count++] = wall;
        last = lp_stops_select(stops, count, climb);
        if (last < count)
            break;
        if (!(horizon < FAR))
            return broken;
    }
    simplex->pace = (simplex->pace + stops[last].distance * length) / 2;
    for (size_t i = 0; i < last; i++) {
        lp_member_t *member = simplex->members + stops[i].index;
        if (member->kind == LP_NEAR)
            lp_simplex_set_side(simplex, member, -member->side);
    }
    return stops[last].index;
}

static size_t most_broken(const lp_simplex_t *simplex) {
    size_t found = NONE;
    double worst = 0;
    for (size_t i = 0; i < simplex->constraint_end; i++) {
        const lp_member_t *member = simplex->members + i;
        double breach = member->slack / member->norm;
        if (lp_is_astray(simplex, member) && lp_allowed_side(member->kind) &&
            breach * breach > worst * member->reference)
            worst = breach * breach / member->reference, found = i;
    }
    return found;
}

static void update_references(lp_simplex_t *simplex, lp_edge_t edge, size_t entering) {
    lp_member_t *members = simplex->members;
    double speed = members[entering].speed / members[entering].norm;
    double scale = members[entering].reference / (speed * speed);
    members[simplex->seats[edge.position]].reference = 1;
    for (lp_member_t *member = members; member < members + simplex->member_count; member++) {
        speed = member->speed / member->norm;
        double reference = speed * speed * scale;
        member->reference = reference > member->reference ? reference : member->reference;
    }
}

/* Dual steps go round in circles when their edges are all level. So the costs lean a
 * little against each constraint that such a step brings in. */
static void tilt(lp_simplex_t *simplex, const lp_member_t *member) {
    random_t random = {simplex->pivots_left};
    double share = 1 + (double)random_next(&random) * 0x1p-64;
    lp_add_multiple(simplex->gradient, member->side * share * TILT * simplex->flat / member->norm,
                    cells_of(simplex, member), simplex->lp->matrix.width);
}

/* The edge that mends a constraint at the least cost. Of those that tie within rounding it takes
 * the most direct, which keeps the basis well conditioned (Harris's ratio test). */
LP_VECTORIZED static lp_edge_t cheapest_edge(lp_simplex_t *simplex, const lp_member_t *member) {
    const lp_t *lp = simplex->lp;
    double ceiling = INFINITY, best_weight = 0;
    size_t count = 0;
    for (size_t position = 0; position < lp->variable_count; position++) {
        if (lp->locked[position])
            continue;
        double length = simplex->lengths[position];
        double speed = member->side * lp_dot(cells_of(simplex, member), edge_at(simplex, position),
                                             lp->matrix.width);
        double slope = slope_of(simplex, (lp_edge_t){position, speed > 0 ? 1 : -1});
        if (isinf(slope) || !lp_is_moving(fabs(speed), member->norm, length))
            continue;
        simplex->stops[count++] = (lp_stop_t){slope / fabs(speed), speed / length, position};
        ceiling = fmin(ceiling, (fmax(slope, 0) + simplex->flat * length / 2) / fabs(speed));
    }
    lp_edge_t best = {0};
    for (const lp_stop_t *stop = simplex->stops; stop < simplex->stops + count; stop++) {
        if (stop->distance <= ceiling && fabs(stop->weight) > best_weight) {
            best_weight = fabs(stop->weight);
            best = (lp_edge_t){stop->index, stop->weight > 0 ? 1 : -1};
        }
    }
    return best;
}

lp_edge_t lp_descend(lp_simplex_t *simplex, size_t most) {
    for (; most && simplex->pivots_left; most--, simplex->pivots_left--) {
        lp_edge_t edge = steepest_edge(simplex);
        size_t entering;
        if (edge.way) {
            measure_speeds(simplex, edge);
            entering = search_edge(simplex, edge);
            if (entering == NONE)
                return edge;
        } else {
            entering = most_broken(simplex);
            if (entering == NONE)
                break;
            edge = cheapest_edge(simplex, simplex->members + entering);
            if (!edge.way) {
                simplex->lp->hopeless = simplex->members[entering].row;
                simplex->pivots_left = 0;
                break;
            }
            measure_speeds(simplex, edge);
            update_references(simplex, edge, entering);
            tilt(simplex, simplex->members + entering);
        }
        step(simplex, edge, entering);
        if (simplex->lp->effort.work > simplex->lp->most_work)
            simplex->pivots_left = 1; /* this was the last */
    }
    return (lp_edge_t){0};
}
