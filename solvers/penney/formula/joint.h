/* A race's polynomials from the automaton that follows all the players at once. It serves any race.
 *
 * By the matrix-tree theorem, the determinant of the chain's equations, and its products with each
 * chance and with the mean duration, are sums over forests of edges. So they have no negative
 * coefficient, and their values at x = 1 bound them all. Each point takes the sparse elimination
 * that a single race does. */
#pragma once

#include "solvers/penney/formula/method.h"

extern const penney_method_t penney_joint_method;
