/* The yardstick for the exact table: a simulation of 1,000,000 decks for one pair, scored by cards.
 * It is tuned for that one job: one random word deals two cards, and a card is scored by a table
 * look-up and arithmetic, with no branch. Prints the share of the decks that RRB wins against BRB.
 */
#include <stdio.h>

#include "base/random.h"

enum {
    DECKS = 1000000,
    CARDS = 52,
    /* The latest cards are bits, with red as 1, behind a 1 that marks the start of the trick. */
    FRESH = 1,
    RRB = 0xE,
    BRB = 0xA,
    STATES = 16,
};

static uint8_t next_state[2 * STATES];
static int8_t taker[2 * STATES]; /* 1 if RRB takes a trick, -1 if BRB does */

static void fill_tables(void) {
    for (unsigned step = 0; step < 2 * STATES; step++) {
        unsigned cards = step < STATES ? step : (step & 7) | 8;
        taker[step] = (int8_t)((cards == RRB) - (cards == BRB));
        next_state[step] = (uint8_t)(taker[step] ? FRESH : cards);
    }
}

static int lead_after_a_deck(random_t *random) {
    unsigned state = FRESH, reds = CARDS / 2;
    int lead = 0, pile = 0;
    for (uint64_t left = CARDS; left;) {
        uint64_t bits = random_next(random);
        for (int half = 0; half < 2; half++, bits >>= 32) {
            unsigned red = ((bits & UINT32_MAX) * left-- >> 32) < reds, step = 2 * state + red;
            reds -= red;
            lead += taker[step] * ++pile;
            pile &= (taker[step] & 1) - 1;
            state = next_state[step];
        }
    }
    return lead;
}

int main(void) {
    fill_tables();
    random_t random = {1};
    int won = 0;
    for (int deck = 0; deck < DECKS; deck++)
        won += lead_after_a_deck(&random) > 0;
    printf("%f\n", (double)won / DECKS);
    return 0;
}
