#include "solvers/penney/race/leading.h"

#include <string.h>

#include "solvers/penney/cost.h"

bool penney_has_leading_numbers(const penney_game_t *game, penney_lineup_t lineup) {
    return penney_game_is_fair(game) && penney_lineup_is_plain(lineup) &&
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
    size_t overlap = penney_overlap(earlier, later).length;
    fmpz_zero(number);
    for (size_t k = overlap; k; k--) {
        fmpz_mul_ui(number, number, game->letters);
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
