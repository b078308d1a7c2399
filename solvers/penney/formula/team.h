/* Some of the players on separate streams, taken as one, with heads weighing x and tails 1.
 *
 * A lone player's weight of still waiting after toss t follows a linear recurrence, whose roots are
 * the eigenvalues of his automaton. A team's is the product of its members', so its roots are the
 * products of one root of each. Their power sums are then products too, and Newton's identities
 * turn those into the recurrence. Members who are alike have the same roots, and it does not matter
 * which of them gives which: m such players of n states have C(n + m - 1, m) roots, not n^m. */
#pragma once

#include <flint/fmpz_poly.h>

#include "solvers/penney/pattern.h"

enum {
    PENNEY_MOST_MEMBERS = 12 /* every way to split them in two is weighed */
};

typedef struct {
    const penney_pattern_t *pattern;
    size_t player;
    size_t states; /* of his own automaton */
    size_t kind;   /* the same in members who are alike */
} penney_member_t;

typedef struct {
    penney_member_t members[PENNEY_MOST_MEMBERS];
    size_t size;
    /* Whether its sequences are given as the numerators of their generating functions, over the
     * recurrence. Otherwise they are given as their first terms. */
    bool as_numerators;
} penney_team_t;

/* Takes in every player. False if they are too many, or one's automaton is too large. */
bool penney_team_of_all(penney_team_t *team, const penney_game_t *game, penney_lineup_t lineup);

/* Of the recurrence. */
double penney_team_order(const penney_team_t *team);

/* Rows of `order` polynomials in x. In the row of each member, term t is the weight with which he
 * alone finishes first, on toss t + 1. In the next it is that of all going on after that toss. The
 * last row holds the recurrence: v1, v2, … in 1 + v1 z + v2 z^2 + …. Clear each, and free it. */
fmpz_poly_struct *penney_team_table(const penney_team_t *team, const penney_game_t *game);
double penney_team_table_cost(const penney_team_t *team);
/* About how many coefficients the table has, less the 0s at each polynomial's ends. */
double penney_team_table_terms(const penney_team_t *team);
