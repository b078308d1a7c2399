/* Builds a deck card by card. A column's common denominator grows as fractions come, and the cards
 * before are rescaled once, at the end, so the work is linear whatever their order. */
#pragma once

#include "handlers/spice/cards/terms.h"
#include "solvers/spice/deck.h"
#include "solvers/spice/limits.h"

typedef struct {
    spice_column_t column;
    struct builder_era {
        size_t end;       /* the cards before this one, back to the last era's end, ... */
        fmpz denominator; /* ... are still over this */
    } * eras;
    size_t era_count, era_capacity;
} builder_column_t;

typedef struct {
    terms_t *terms;
    const path_t *at; /* of the cards */
    size_t capacity, card_count, term_count;
    builder_column_t columns[LIMIT_SPICE_TERMS], points_column, weights_column;

    /* The next card. The caller fills these in; a card that is added or dropped leaves zeros. */
    fmpq counts[LIMIT_SPICE_TERMS];
    fmpq_t points;
    fmpq_t weight; /* after builder_weigh() */
} builder_t;

/* For at most `capacity` cards. Call builder_finish() whatever this returns. */
bool builder_start(builder_t *builder, terms_t *terms, size_t capacity, const path_t *at,
                   problem_t *problem);
/* Gives every card a weight. Call it before the first is added. */
void builder_weigh(builder_t *builder);
bool builder_add_card(builder_t *builder, problem_t *problem);
/* Forgets the next card, and any terms from `term_count` on, which it alone has named. */
void builder_drop_card(builder_t *builder, size_t term_count);
/* Gives a column to each term that is new. */
bool builder_widen(builder_t *builder, problem_t *problem);
/* Once all cards are added: gives one a tag, which is a term after the first `resource_count`.
 * Returns the term, or TERMS_NONE with `problem` set at `at`. */
size_t builder_tag(builder_t *builder, size_t resource_count, size_t card, const char *name,
                   const path_t *at, problem_t *problem);
/* Refuses cards that are all free, or all of weight 0. */
bool builder_check(const builder_t *builder, problem_t *problem);
/* Moves the cards into `deck`, and releases the rest. */
void builder_finish(builder_t *builder, spice_deck_t *deck);

void builder_free_column(spice_column_t *column, size_t card_count);
