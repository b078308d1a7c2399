/* A deck and its rules as a linear program.
 *
 * The least total error has an LP_NEAR row for each card. The least worst error has a further
 * variable, the error allowed, and two constraints for each card. Either objective is the error
 * times some constant. */
#pragma once

#include "solvers/lp/lp.h"
#include "solvers/spice/deck.h"
#include "solvers/spice/rules.h"

typedef struct {
    const spice_deck_t *deck;
    size_t variable_count; /* the terms, then under SPICE_MAX the error allowed */
    lp_t *lp;
    fmpq *costs; /* NULL under SPICE_SUM */
    fmpq *units; /* each term's value for each 1 of its variable */
    fmpq *row;   /* room for a coefficient of each variable */
} spice_program_t;

/* The unit of every term is `step`. If that is NULL, they are what keeps the cells shortest. */
void spice_program_init(spice_program_t *program, const spice_deck_t *deck,
                        const spice_rules_t *rules, const fmpq *step);
void spice_program_clear(spice_program_t *program);

/* These fill `row` and return it: with the form that gives a term's value, or the worth of these
 * counts of each term; or with minus what it held. */
fmpq *spice_program_term(spice_program_t *program, size_t term);
fmpq *spice_program_worth(spice_program_t *program, const fmpq *counts);
fmpq *spice_program_negate(spice_program_t *program);
