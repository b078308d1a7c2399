/* Seeded decks of the shapes that trouble a solver. */
#pragma once

#include "base/random.h"
#include "solvers/spice/solve.h"

typedef enum {
    DECK_NOISY,      /* small counts, noise, and an outlier in twenty */
    DECK_EXACT,      /* every card fits */
    DECK_TIED,       /* noise of -1, 0 or 1, so that a third of the cards fit */
    DECK_REPEATED,   /* the same, with each cost many times over */
    DECK_SPARSE,     /* the same, with about two resources on a card */
    DECK_DEPENDENT,  /* noisy, and every fourth resource is the sum of the two before */
    DECK_PAIRED,     /* each cost once too cheap and once too dear, which leaves every value open */
    DECK_DECIMAL,    /* noisy, with six decimals in every cell */
    DECK_ROUNDED,    /* six decimals, and no noise but the rounding of the points */
    DECK_FINE_PAIRS, /* paired, with six decimals; the first pair is much further apart */
    DECK_WILD,       /* counts from 0.0001 to 10^9 in every column */
    DECK_WILD_PAIRS, /* those counts, paired as the fine pairs are */
    DECK_SHAPE_COUNT,
} deck_shape_t;

/* The value that a deck is built from. */
static inline slong deck_value(size_t term) {
    return 1 + (slong)(term % 7);
}

spice_deck_t deck_draw(deck_shape_t shape, size_t card_count, size_t term_count, random_t *random);
spice_deck_t deck_new(size_t card_count, size_t term_count);
void deck_free(spice_deck_t *deck);
/* Gives each card a small weight, which may be 0 or a half. */
void deck_weigh(spice_deck_t *deck, random_t *random);
void deck_shuffle(spice_deck_t *deck, random_t *random);
void deck_print(const spice_deck_t *deck);

bool deck_spans_equal(const spice_span_t *a, const spice_span_t *b);

enum {
    DECK_MAX_TERMS = 64
};

/* A question with the default rules, to be changed at will. It must stay where it is. */
typedef struct {
    spice_question_t question;
    spice_rules_t rules;
    size_t order[DECK_MAX_TERMS];
    bool floored[DECK_MAX_TERMS];
    char letters[DECK_MAX_TERMS][2];
    const char *names[DECK_MAX_TERMS];
} deck_question_t;

void deck_question_init(deck_question_t *asked, const spice_deck_t *deck,
                        spice_objective_t objective);
void deck_question_clear(deck_question_t *asked);
