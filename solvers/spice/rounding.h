/* The cards whose points need no rule, since they are just their worth, rounded.
 *
 * Points are taken to be rounded to their greatest common divisor: to the nearest multiple, down or
 * up. Each way allows a band of surpluses. A card's distances from the two edges of the band add up
 * to a constant inside it, and grow outside. So a fit of the deck with each card at both edges
 * finds values that keep the cards in the band. Other values might keep a few more, and that errs
 * on the side of a rule. */
#pragma once

#include "solvers/spice/trial.h"

/* Counts such cards, for the way and values that explain most, and marks them unless `rounded` is
 * NULL. If they are under half of the deck it was not priced so: the count is then 0, and the marks
 * mean nothing. It takes its work from `work_left`, and stops if that runs out. */
slong spice_mark_rounded(const spice_trial_t *trial, bool *rounded, double *work_left);
