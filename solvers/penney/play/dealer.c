#include "solvers/penney/play/dealer.h"

#include <gmp.h>

void penney_dealer_init(penney_dealer_t *dealer, const penney_game_t *game, uint64_t seed) {
    *dealer = (penney_dealer_t){.game = game, .random = {seed}};
    if (!fmpz_abs_fits_ui(game->total))
        return;
    for (size_t symbol = 0; symbol < game->symbols; symbol++) {
        dealer->total += fmpz_get_ui(&game->weights[symbol]);
        dealer->bounds[symbol] = dealer->total;
    }
    unsigned bits = (unsigned)fmpz_bits(game->total);
    dealer->guide_shift = bits > PENNEY_GUIDE_BITS ? bits - PENNEY_GUIDE_BITS : 0;
    uint8_t symbol = 0;
    for (uint64_t high = 0; high <= (dealer->total - 1) >> dealer->guide_shift; high++) {
        while (high << dealer->guide_shift >= dealer->bounds[symbol])
            symbol++;
        dealer->guide[high] = symbol;
    }
}

double penney_dealer_cost(const penney_game_t *game) {
    if (fmpz_abs_fits_ui(game->total))
        return 4;
    double words = (double)fmpz_size(game->total);
    return words * (80 + words) + (double)game->symbols * (15 + words);
}

uint8_t penney_dealer_draw_long(const penney_game_t *game, random_t *random) {
    fmpz_t ticket;
    fmpz_init(ticket);
    do {
        fmpz_zero(ticket);
        for (mp_size_t word = fmpz_size(game->total); word--;) {
            fmpz_mul_2exp(ticket, ticket, 64);
            fmpz_add_ui(ticket, ticket, random_next(random));
        }
        fmpz_fdiv_r_2exp(ticket, ticket, fmpz_bits(game->total));
    } while (fmpz_cmp(ticket, game->total) >= 0);

    uint8_t symbol = 0;
    for (; fmpz_cmp(ticket, &game->weights[symbol]) >= 0; symbol++)
        fmpz_sub(ticket, ticket, &game->weights[symbol]);
    fmpz_clear(ticket);
    return symbol;
}
