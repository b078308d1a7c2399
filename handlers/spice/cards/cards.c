#include "handlers/spice/cards/cards.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/cards/builder.h"
#include "handlers/spice/cards/cost.h"
#include "handlers/spice/cards/spelling.h"

void spice_cards_start(spice_cards_t *cards) {
    *cards = (spice_cards_t){.terms = memory_zeroed(1, sizeof(terms_t))};
    cards->term_names = cards->terms->names;
}

void spice_cards_free(spice_cards_t *cards) {
    spice_deck_t *deck = &cards->deck;
    for (size_t i = 0; i < deck->term_count; i++)
        builder_free_column(&deck->terms[i], deck->card_count);
    builder_free_column(&deck->points, deck->card_count);
    if (deck->weights.cells)
        builder_free_column(&deck->weights, deck->card_count);
    free(deck->terms);
    terms_free(cards->terms);
    free(cards->terms);
    free(cards->card_names);
    free(cards->card_lines);
}

bool spice_cards_find_term(const spice_cards_t *cards, const char *name, size_t *term) {
    *term = terms_find(cards->terms, name, strlen(name));
    return *term != TERMS_NONE;
}

static bool has_long_names(const spice_cards_t *cards) {
    for (size_t i = 0; i < cards->resource_count; i++) {
        ucs4_t first;
        if (*spelling_next(cards->term_names[i], &first))
            return true;
    }
    return false;
}

static bool read_known_cost(const spice_cards_t *cards, json_t *cost, notation_kind_t notation,
                            const path_t *at, const char *label, fmpq *counts, problem_t *problem) {
    cost_reader_t reader = {cards->terms, notation, .closed = true, .known = cards->resource_count};
    for (size_t i = 0; i < cards->resource_count; i++)
        fmpq_zero(&counts[i]);
    if (json_is_string(cost))
        cost_observe(&reader, json_string_value(cost));
    bool valid = cost_read_json(&reader, cost, at, label, counts, problem);
    cost_reader_free(&reader);
    return valid;
}

/* The resources are known by now, so they tell the notation: "wood" is a word if there is wood. */
bool spice_cards_read_cost(const spice_cards_t *cards, json_t *cost, const path_t *at,
                           const char *label, fmpq *counts, problem_t *problem) {
    notation_kind_t own = cards->notation == NOTATION_MANA ? NOTATION_MANA
                          : has_long_names(cards)          ? NOTATION_WORDS
                                                           : NOTATION_CHARACTERS;
    notation_kind_t other = own == NOTATION_WORDS ? NOTATION_CHARACTERS : NOTATION_WORDS;
    problem_t ignored = {0};
    bool valid = read_known_cost(cards, cost, own, at, label, counts, &ignored) ||
                 (own != NOTATION_CHARACTERS &&
                  read_known_cost(cards, cost, other, at, label, counts, &ignored));
    problem_free(&ignored);
    return valid || read_known_cost(cards, cost, own, at, label, counts, problem);
}
