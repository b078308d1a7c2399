/* Tags named beside a cost, as in a quote: "3 gold + Swift", or {"Black": 7, "Level: 3": 1}.
 *
 * A tag from a column answers to its full name, and where no other tag does, to its word alone. The
 * only tag of a column also answers to the column's name. Letter case, spaces, colons and round
 * brackets do not matter, and a resource's name always means the resource. */
#pragma once

#include "handlers/spice/cards/cards.h"

typedef struct {
    const spice_cards_t *cards;
    struct tag_alias {
        char *key;
        size_t term;
        bool is_short;
    } * aliases;
    size_t count;
    buffer_t key;
} spice_tags_t;

spice_tags_t spice_tags_new(const spice_cards_t *cards);
void spice_tags_free(spice_tags_t *tags);

/* Sets the tag's count to 1. */
bool spice_tags_read_name(spice_tags_t *tags, const char *name, const path_t *at, fmpq *counts,
                          problem_t *problem);
/* Sets a count of each resource and tag, which start at 0. A reason calls the cost `label`. */
bool spice_tags_read_cost(spice_tags_t *tags, json_t *cost, const path_t *at, const char *label,
                          fmpq *counts, problem_t *problem);

/* Whether they came from one column, or both from cards in the request. */
bool spice_tags_share_column(const spice_cards_t *cards, size_t a, size_t b);
