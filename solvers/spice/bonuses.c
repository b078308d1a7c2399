#include "solvers/spice/bonuses.h"

#include <stdlib.h>

#include "base/memory.h"

static size_t variety_of(const spice_bonuses_t *bonuses, size_t card) {
    size_t variety = 0;
    for (size_t resource = 0; resource < bonuses->resource_count; resource++)
        variety += !fmpz_is_zero(bonuses->deck.terms[resource].cells + card);
    return variety;
}

/* The term for this variety, or 0 if it has none. */
static size_t variety_term(const spice_bonuses_t *bonuses, size_t variety) {
    for (size_t i = 0; i < bonuses->variety_count; i++)
        if (bonuses->varieties[i] == variety)
            return bonuses->given_count + bonuses->has_base + i;
    return 0;
}

static void find_varieties(spice_bonuses_t *bonuses) {
    bool *seen = memory_zeroed(bonuses->resource_count + 1, sizeof *seen), past_smallest = false;
    for (size_t card = 0; card < bonuses->deck.card_count; card++)
        seen[variety_of(bonuses, card)] = true;
    bonuses->varieties = memory_alloc(bonuses->resource_count, sizeof(size_t));
    for (size_t variety = 0; variety <= bonuses->resource_count; variety++) {
        if (seen[variety] && past_smallest)
            bonuses->varieties[bonuses->variety_count++] = variety;
        past_smallest |= seen[variety];
    }
    free(seen);
}

void spice_bonuses_init(spice_bonuses_t *bonuses, const spice_deck_t *given, size_t resource_count,
                        bool base, bool variety) {
    *bonuses = (spice_bonuses_t){*given, resource_count, given->term_count, base, NULL, 0};
    if (variety)
        find_varieties(bonuses);
    spice_deck_t *deck = &bonuses->deck;
    deck->term_count += base + bonuses->variety_count;
    deck->terms = memory_zeroed(deck->term_count, sizeof *deck->terms);
    for (size_t term = 0; term < given->term_count; term++)
        deck->terms[term] = given->terms[term];
}

void spice_bonuses_fill(spice_bonuses_t *bonuses) {
    spice_deck_t *deck = &bonuses->deck;
    for (size_t term = bonuses->given_count; term < deck->term_count; term++) {
        deck->terms[term].cells = memory_zeroed(deck->card_count, sizeof(fmpz));
        fmpz_one(deck->terms[term].denominator);
    }
    for (size_t card = 0; bonuses->has_base && card < deck->card_count; card++)
        fmpz_one(deck->terms[bonuses->given_count].cells + card);
    for (size_t card = 0; bonuses->variety_count && card < deck->card_count; card++) {
        size_t term = variety_term(bonuses, variety_of(bonuses, card));
        if (term)
            fmpz_one(deck->terms[term].cells + card);
    }
}

/* The added columns hold only 0 and 1, which own no memory. */
void spice_bonuses_free(spice_bonuses_t *bonuses) {
    for (size_t term = bonuses->given_count; term < bonuses->deck.term_count; term++)
        free(bonuses->deck.terms[term].cells);
    free(bonuses->deck.terms);
    free(bonuses->varieties);
}

void spice_bonuses_award(const spice_bonuses_t *bonuses, fmpq *counts) {
    size_t variety = 0;
    for (size_t resource = 0; resource < bonuses->resource_count; resource++)
        variety += !fmpq_is_zero(counts + resource);
    if (bonuses->has_base)
        fmpq_one(counts + bonuses->given_count);
    size_t term = variety_term(bonuses, variety);
    if (term)
        fmpq_one(counts + term);
}
