/* The simplex method in floating point, on a shortlist of rows. The other rows are taken to stay on
 * their sides, so they only add a constant to the gradient. */
#pragma once

#include "solvers/lp/guide/float_matrix.h"

/* Rounding, relative to the terms of a sum. */
#define LP_NOISE 1e-13
/* The least share of its greatest possible speed at which a row makes a safe pivot. */
#define LP_LEAST_SPEED 1e-11

typedef struct {
    double slack; /* perturbed, so that no two rows tie */
    double speed; /* how the slack changes along the edge in hand */
    double norm;
    double reference; /* estimates how far a dual step for it would carry, squared (Devex) */
    uint32_t row;
    uint8_t kind;
    int8_t side; /* as in lp_row_t, but a constraint has its allowed side even while broken */
} lp_member_t;

/* Something that a step reaches after `distance`. */
typedef struct {
    double distance, weight;
    size_t index;
} lp_stop_t;

typedef struct {
    lp_t *lp;
    lp_member_t *members; /* the shortlist, which holds the basis */
    size_t member_count;
    size_t constraint_end; /* no member from here on is a constraint */
    size_t *seats;         /* the member at each position of the basis */
    lp_stop_t *stops;      /* room for every row */
    double *edges;         /* for each position, the change in x that gives its row a slack of 1 */
    double *gradient;      /* of the objective, with the rows outside the basis on their sides */
    double *moved;         /* x, from the vertex at which the search began */
    double *rates, *lengths; /* gradient·edge and |edge|, for each position */
    double flat;             /* a slope per unit of length that may be mere rounding */
    double slop;             /* likewise, a distance by which a row is on the wrong side */
    double pace;             /* the length of recent long steps */
    size_t pivots_left;
} lp_simplex_t;

/* Computes the edges from the basis. False if it seems singular. */
bool lp_simplex_invert(lp_simplex_t *simplex);

/* Pivots until the shortlist is solved, or `most` times, or until no pivots are left. Returns no
 * edge then, but otherwise a downhill edge that no member ends. */
lp_edge_t lp_descend(lp_simplex_t *simplex, size_t most);

/* Keeps the gradient in step. */
void lp_simplex_set_side(lp_simplex_t *simplex, lp_member_t *member, int side);

static inline bool lp_is_astray(const lp_simplex_t *simplex, const lp_member_t *member) {
    return member->side * member->slack < -simplex->slop * member->norm;
}

/* Reorders the stops and returns the index of the nearest one at which their weights add up to
 * `weight`, with all nearer ones before it. Returns `count` if they never do. */
size_t lp_stops_select(lp_stop_t *stops, size_t count, double weight);

/* Whether a row's slack moves by more than rounding along an edge of this length. */
static inline bool lp_is_moving(double speed, double norm, double length) {
    return speed > LP_LEAST_SPEED * norm * length;
}
