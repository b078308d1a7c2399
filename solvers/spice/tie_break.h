/* Choosing one of several equally good fits.
 *
 * The choice must not depend on the order of the cards or on the path of the search, and should
 * look like a designer's. So the terms are settled one at a time, each within the span that those
 * before it leave: bonuses first, then by name. A bonus is 0 if it can be. Any other term takes a
 * round number from the middle of its span, or the number nearest 0 if its span is endless. */
#pragma once

#include "solvers/spice/fit.h"
#include "solvers/spice/question.h"
#include "solvers/spice/stepped.h"

/* About how many programs the choice takes, among best fits of this many dimensions. */
double spice_tie_programs(size_t freedom);

/* Narrows the fit to that one, given the span of each term. */
void spice_break_tie(const spice_question_t *question, const spice_span_t *spans, spice_fit_t *fit);

/* Likewise, where each term takes the multiple nearest to its pick that some best fit has. False if
 * that takes too much work. */
bool spice_break_stepped_tie(const spice_question_t *question, const spice_span_t *spans,
                             spice_stepped_t *fits);
