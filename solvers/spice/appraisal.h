/* What the cards are worth under given values, and how far that is from their points. */
#pragma once

#include "solvers/lp/exact/integers.h"
#include "solvers/spice/deck.h"
#include "solvers/spice/rules.h"

/* Every worth and surplus is an integer over one denominator. */
typedef struct {
    const spice_deck_t *deck;
    fmpz_t denominator;
    fmpz_t worth, surplus; /* of the card last appraised */
    fmpz *factors; /* a card's cells and then its points, times these, add up to its surplus */
    fmpz *row;     /* the card in hand, borrowed from the deck */
    lp_gauge_t gauge;
} spice_appraisal_t;

void spice_appraisal_init(spice_appraisal_t *appraisal, const spice_deck_t *deck,
                          const fmpq *values);
void spice_appraisal_clear(spice_appraisal_t *appraisal);
void spice_appraise_card(spice_appraisal_t *appraisal, size_t card);

typedef struct {
    fmpq_t total, worst;
    size_t exact_cards; /* each once, whatever its weight */
} spice_errors_t;

void spice_errors_init(spice_errors_t *errors);
void spice_errors_clear(spice_errors_t *errors);
void spice_errors_measure(spice_errors_t *errors, const spice_deck_t *deck, const fmpq *values);

/* The same for one of them. */
void spice_error_measure(fmpq_t error, const spice_deck_t *deck, const fmpq *values,
                         spice_objective_t objective);

/* The error that this objective minimizes. */
static inline const fmpq *spice_error_under(const spice_errors_t *errors,
                                            spice_objective_t objective) {
    return objective == SPICE_SUM ? errors->total : errors->worst;
}
