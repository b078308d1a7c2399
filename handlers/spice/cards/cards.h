/* A list of cards, from whatever source. */
#pragma once

#include <jansson.h>

#include "handlers/spice/cards/notation.h"
#include "handlers/spice/cards/terms.h"
#include "solvers/spice/deck.h"

/* Start with spice_cards_start(). It may borrow from the request and from its file. */
typedef struct {
    spice_deck_t deck;     /* its terms are the resources, then the tags */
    size_t resource_count; /* the terms after these are bonuses of either sign */
    terms_t *terms;
    char **term_names;
    /* By term. A column's tag is called "Column: word"; one on a JSON card has NULL here. */
    const char *tag_columns[LIMIT_SPICE_TERMS];
    notation_kind_t notation; /* of the costs that were strings */
    const char **card_names;  /* NULL if no card has one; an item is NULL where its card has none */
    int64_t *card_lines;      /* NULL unless the cards came from a table */
} spice_cards_t;

void spice_cards_start(spice_cards_t *cards);
void spice_cards_free(spice_cards_t *cards);

/* The index of the resource or tag that a user means by `name`, or false. */
bool spice_cards_find_term(const spice_cards_t *cards, const char *name, size_t *term);

/* Reads a cost (an object or a string) into a count for each of the resources. A reason calls it
 * `label`. */
bool spice_cards_read_cost(const spice_cards_t *cards, json_t *cost, const path_t *at,
                           const char *label, fmpq *counts, problem_t *problem);
