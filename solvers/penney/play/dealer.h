/* Draws random symbols with exactly the game's chances: a ticket below the total weight, by
 * rejection, names the symbol whose share holds it. A deck is dealt card by card from what is left,
 * which is the same as shuffling it. */
#pragma once

#include "base/random.h"
#include "solvers/penney/game.h"
#include "solvers/penney/limits.h"

enum {
    PENNEY_GUIDE_BITS = 10
};

typedef struct {
    const penney_game_t *game;
    random_t random;
    uint64_t total; /* a deck's cards left; 0 if the total weight needs more than a word */
    uint64_t reds;  /* left in a deck */

    /* A symbol holds the tickets below its bound that no earlier one holds. */
    uint64_t bounds[LIMIT_PENNEY_FACES];
    uint8_t guide[1 << PENNEY_GUIDE_BITS]; /* the first symbol to try, by a ticket's high bits */
    unsigned guide_shift;
} penney_dealer_t;

void penney_dealer_init(penney_dealer_t *dealer, const penney_game_t *game, uint64_t seed);

/* Of one draw. */
double penney_dealer_cost(const penney_game_t *game);

uint8_t penney_dealer_draw_long(const penney_game_t *game, random_t *random);

static inline void penney_dealer_new_game(penney_dealer_t *dealer) {
    if (dealer->game->kind == PENNEY_DECK) {
        dealer->total = fmpz_get_ui(dealer->game->total);
        dealer->reds = fmpz_get_ui(&dealer->game->weights[PENNEY_RED]);
    }
}

static inline uint8_t penney_dealer_draw(penney_dealer_t *dealer) {
    if (dealer->game->kind == PENNEY_DECK) {
        bool red = random_below(&dealer->random, dealer->total--) < dealer->reds;
        dealer->reds -= red;
        return red ? PENNEY_RED : PENNEY_BLACK;
    }
    if (!dealer->total)
        return penney_dealer_draw_long(dealer->game, &dealer->random);
    uint64_t ticket = random_below(&dealer->random, dealer->total);
    uint8_t symbol = dealer->guide[ticket >> dealer->guide_shift];
    while (ticket >= dealer->bounds[symbol])
        symbol++;
    return symbol;
}
