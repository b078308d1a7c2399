/* Finding the pricing rules that a fit leaves out.
 *
 * Each round adds the rule with the best score (evidence.h), until none has a score above 0. A rule
 * that later ones have made needless is then dropped. Of equals, the first in this order wins:
 * base, variety, largest, bulk from the least K, pairs in the resources' order, the sets of tags.
 *
 * Rules are judged by the total error under either objective. The worst error hangs on a few
 * mispriced cards, and would favour whichever rule happens to suit those.
 *
 * A round does not fit every candidate (round.h), but it chooses as if it had. A bulk then yields
 * to the next K up or down, if with that one more of the cards are just their worth, rounded. */
#pragma once

#include "solvers/spice/round.h"

typedef struct {
    spice_rule_t rule;
    fmpq_t error_before, error_after;
    size_t term_count; /* in the fit that has it, and those before it */
} spice_finding_t;

/* {0} is empty. */
typedef struct {
    spice_finding_t *list; /* best first */
    size_t count;
    bool cut_short; /* the work allowed ran out, so there may be more */
    double work;    /* how much of it was used */
} spice_findings_t;

/* False, having fitted nothing, if LIMIT_SPICE_DISCOVERY_WORK is unlikely to find even one rule. */
bool spice_discover(spice_findings_t *findings, const spice_discovery_t *question);
void spice_findings_clear(spice_findings_t *findings);
