/* Seeded decks as designers make them, and the plainest way to price a cost. */
#pragma once

#include "solvers/spice/bonuses.h"
#include "tests/solvers/spice/decks.h"

/* How much of the bonus these counts earn, straight from its definition. */
void plain_earned(fmpq_t earned, const spice_bonus_t *bonus, const fmpq *counts, size_t resources);
/* `counts` has the resources and the tags. */
void plain_worth(fmpq_t worth, const spice_bonuses_t *terms, const fmpq *values,
                 const fmpq *counts);
/* A count of each term, then the points. */
void plain_card(fmpq *counts, const spice_deck_t *deck, size_t card);

spice_bonus_t draw_bonus(spice_bonus_kind_t kind, size_t resources, random_t *random);

/* A few cards with a tag, some bonuses, and values that tie often. Counts may be halves, thirds or
 * negative, and the values may be too long for a machine word. */
typedef struct {
    spice_deck_t given;
    spice_bonuses_t terms;
    fmpq *values;
} sketch_t;

void sketch_draw(sketch_t *sketch, random_t *random);
void sketch_free(sketch_t *sketch);
