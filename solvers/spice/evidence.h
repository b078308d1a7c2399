/* Whether the cards really support a rule, which can only ever lower the error.
 *
 * For n different cards, a rule of k terms chosen among c candidates scores
 *
 *     n · ln(error before / error after) − (k / 2) · ln n − (3 / 2) · ln c
 *
 * That is the gain in log-likelihood for Laplace noise, less Schwarz's charge for the terms and a
 * charge for having looked. It must be above 0. Rounded points are not quite Laplace's noise:
 * charged ln c alone, a sixth of the seeded decks that have no rule seemed to have one. The score
 * is a judgement and is worked out in doubles; the errors that it reads are exact.
 *
 * Copies of a card repeat its rounding, so they are no further evidence. Were they counted in n, a
 * deck with no rule that listed each card twice would be given one a quarter of the time.
 *
 * One mispriced card can earn such a score for any rule that happens to single it out, above all if
 * the card has a large weight. So a rule gets a second look, without the weights. It must score
 * there too, and still pay for its terms without the cards that have a term to themselves, which
 * fit whatever their points, and without the one of the rest that it helps most.
 *
 * Rounding is no noise at all, but a pattern in the costs: halves that go up look like a base, and
 * a value of 1.1 like a bulk. So at that last test a rule gets no credit for cards that rounding
 * explains without it (rounding.h). The exception is a rule that fits as many cards exactly, which
 * is then the simpler account: a base of 1 is also whole values, a hair higher and rounded up. */
#pragma once

#include "solvers/spice/trial.h"

typedef struct {
    spice_trial_t trial; /* by the total error, with copies gathered into weights */
    slong counted;       /* different cards that have any weight */
    double candidates;
    fmpq_t error;           /* with the rules adopted so far, ... */
    fmpq *misses, *changed; /* ... each card's part in that, and room for the same with one more */
    bool *rounded;          /* the cards that rounding explains with those rules, ... */
    slong rounded_count;    /* ... or -1 until a rule gets far enough to need them */
} spice_evidence_t;

/* Cards that differ in any of the tags on offer are no copies. */
void spice_evidence_init(spice_evidence_t *evidence, const spice_trial_t *trial,
                         const spice_term_set_t *tag_sets, size_t tag_set_count, double candidates);
void spice_evidence_clear(spice_evidence_t *evidence);

/* What a rule of one term must gain in log-likelihood to score at all. */
double spice_evidence_charge(const spice_evidence_t *evidence);

/* Infinite if the error falls to 0. */
double spice_evidence_score(const spice_evidence_t *evidence, const fmpq_t before,
                            const fmpq_t after, size_t terms);

/* Whether so many terms in all leave enough cards over for a close fit to mean anything. */
bool spice_evidence_has_room(const spice_evidence_t *evidence, size_t term_count);

/* How many cards rounding would explain with this rule. Its work is taken from `work_left`. */
slong spice_evidence_rounded_with(spice_evidence_t *evidence, spice_term_set_t rule,
                                  double *work_left);

/* The second look. Each of these takes one fit, and any more are taken from `work_left`. */
bool spice_evidence_confirms(spice_evidence_t *evidence, spice_term_set_t rule, double *work_left);
void spice_evidence_adopt(spice_evidence_t *evidence, spice_term_set_t rule);
