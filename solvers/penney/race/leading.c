#include "solvers/penney/race/leading.h"

#include <string.h>

#include "solvers/penney/cost.h"

size_t penney_leading_base(const penney_game_t *game) {
    size_t base = 0;
    for (size_t letter = 0; letter < game->letters; letter++)
        base += fmpz_is_one(&game->weights[letter]) != 0;
    return game->kind != PENNEY_DECK && fmpz_equal_ui(game->total, base) ? base : 0;
}

bool penney_has_leading_numbers(const penney_game_t *game, penney_lineup_t lineup) {
    for (size_t player = 0; player < lineup.players; player++)
        if (!penney_pattern_possible(&lineup.patterns[player], game))
            return false;
    return penney_leading_base(game) && penney_lineup_is_plain(lineup) &&
           penney_streams(game, lineup.players) == 1;
}

bool penney_leading_numbers_decide(const penney_game_t *game, penney_lineup_t lineup) {
    const penney_pattern_t *end = lineup.patterns + lineup.players;
    for (const penney_pattern_t *a = lineup.patterns; a < end; a++)
        for (const penney_pattern_t *b = lineup.patterns; b < end; b++)
            if (b->length < a->length && memmem(a->symbols, a->length, b->symbols, b->length))
                return false;
    return !game->start_length;
}

/* By Horner's rule, from the longest overlap down. */
void penney_leading_number(fmpz_t number, const penney_game_t *game,
                           const penney_pattern_t *earlier, const penney_pattern_t *later) {
    size_t overlap = penney_overlap(earlier, later).length, base = penney_leading_base(game);
    fmpz_zero(number);
    for (size_t k = overlap; k; k--) {
        fmpz_mul_ui(number, number, base);
        if (k == overlap) {
            fmpz_add_ui(number, number, 1);
            overlap = later->borders[k];
        }
    }
}

double penney_leading_numbers_cost(const penney_game_t *game, penney_lineup_t lineup) {
    double players = (double)lineup.players, cost = 0;
    for (size_t player = 0; player < lineup.players; player++) {
        double length = (double)lineup.patterns[player].length;
        cost += players * (500 + length * (20 + length * penney_bits_per_toss(game) / 128));
    }
    return cost;
}
