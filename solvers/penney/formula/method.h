/* The two ways to find a race's polynomials in x, where heads weigh x and tails 1: the numerator of
 * each player's chance, that of the mean duration, and last their common denominator. */
#pragma once

#include "solvers/penney/formula/interpolation.h"
#include "solvers/penney/pattern.h"

typedef struct {
    /* Fills polynomials that are 0 at first, and returns the degree that they count as having: the
     * number of symbols that each term weighs. The last stays 0 if the game might never end. */
    size_t (*solve)(fmpz_poly_struct *polynomials, const penney_game_t *game,
                    penney_lineup_t lineup);
    /* INFINITY where the method does not serve. Otherwise it sets the extent. */
    double (*cost)(penney_extent_t *extent, const penney_game_t *game, penney_lineup_t lineup);
} penney_method_t;

/* The same game with heads weighing 2^bits. A weight is then a polynomial in x, packed so many bits
 * to a coefficient. Release it with penney_game_free(). */
static inline penney_game_t penney_packed_game(const penney_game_t *game, size_t bits) {
    penney_game_t packed = *game;
    fmpz_init(&packed.weights[0]);
    fmpz_setbit(&packed.weights[0], bits);
    fmpz_init_set_ui(&packed.weights[1], 1);
    fmpz_init(packed.total);
    fmpz_add_ui(packed.total, &packed.weights[0], 1);
    return packed;
}
