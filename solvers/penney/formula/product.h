/* The polynomials of a race on separate streams, without the automaton of all the players.
 *
 * The streams are independent until somebody finishes. So split the players into two teams
 * (team.h): every chance, and the mean duration, is a sum over the tosses of a term of one team
 * times a term of the other, over a power of the total weight T. Write the second team's sequence
 * as the sum of r(t) y^t / T^(t + 1) = U(y) / W(y). The first team's terms obey its recurrence
 * C(y), so the sum is theirs weighted by the coefficients of U / W modulo C, and its denominator is
 * the resultant of C and W. One run of Euclid's algorithm finds both, in about as many products as
 * there are joint states.
 *
 * A replayed tie only rescales the result. Playing on after a tie couples the streams, so that the
 * method does not serve. */
#pragma once

#include "solvers/penney/formula/method.h"

extern const penney_method_t penney_product_method;
