#include "solvers/penney/game.h"

#include <math.h>

#include <flint/fmpz_vec.h>

enum {
    POCKETS_OF_A_COLOUR = 18
};

static void finish_source(penney_game_t *game, penney_kind_t kind, size_t symbols) {
    game->kind = kind;
    game->symbols = game->letters = symbols;
    if (kind != PENNEY_DECK) {
        fmpz_t common;
        fmpz_init(common);
        _fmpz_vec_content(common, game->weights, (slong)symbols);
        _fmpz_vec_scalar_divexact_fmpz(game->weights, game->weights, (slong)symbols, common);
        fmpz_clear(common);
    }
    _fmpz_vec_sum(game->total, game->weights, (slong)symbols);
}

void penney_game_coin(penney_game_t *game, const fmpq_t heads) {
    fmpz_set(&game->weights[0], fmpq_numref(heads));
    fmpz_sub(&game->weights[1], fmpq_denref(heads), fmpq_numref(heads));
    finish_source(game, PENNEY_COIN, 2);
}

void penney_game_die(penney_game_t *game, const fmpq *weights, size_t faces) {
    fmpz_t common;
    fmpz_init_set_ui(common, 1);
    for (size_t face = 0; face < faces; face++)
        fmpz_lcm(common, common, fmpq_denref(&weights[face]));
    for (size_t face = 0; face < faces; face++) {
        fmpz_divexact(&game->weights[face], common, fmpq_denref(&weights[face]));
        fmpz_mul(&game->weights[face], &game->weights[face], fmpq_numref(&weights[face]));
    }
    fmpz_clear(common);
    finish_source(game, PENNEY_DIE, faces);
}

void penney_game_deck(penney_game_t *game, int64_t red, int64_t black) {
    fmpz_set_si(&game->weights[PENNEY_RED], red);
    fmpz_set_si(&game->weights[PENNEY_BLACK], black);
    finish_source(game, PENNEY_DECK, 2);
}

/* A green that restarts needs no rule of its own: it is a symbol that no pattern may hold. */
void penney_game_roulette(penney_game_t *game, int64_t greens, penney_green_t green) {
    fmpz_set_si(&game->weights[PENNEY_RED], POCKETS_OF_A_COLOUR);
    fmpz_set_si(&game->weights[PENNEY_BLACK], POCKETS_OF_A_COLOUR);
    fmpz_set_si(&game->weights[PENNEY_GREEN], greens);
    finish_source(game, PENNEY_ROULETTE, 3);
    game->letters = green == PENNEY_GREEN_ITSELF ? 3 : 2;
    game->wild = green == PENNEY_GREEN_WILD && greens > 0;
}

void penney_game_free(penney_game_t *game) {
    for (size_t symbol = 0; symbol < game->symbols; symbol++)
        fmpz_clear(&game->weights[symbol]);
    fmpz_clear(game->total);
}

void penney_game_ahead(penney_game_t *ahead, const penney_game_t *game, size_t players) {
    *ahead = *game;
    for (size_t symbol = 0; symbol < game->symbols; symbol++)
        fmpz_init_set(&ahead->weights[symbol], &game->weights[symbol]);
    fmpz_init(ahead->total);
    fmpz_pow_ui(ahead->total, game->total, penney_streams(game, players));
    for (size_t k = 0; game->kind == PENNEY_DECK && k < game->start_length; k++) {
        fmpz *cards = &ahead->weights[game->start[k]];
        fmpz_sub_ui(cards, cards, 1);
        fmpz_sub_ui(ahead->total, ahead->total, 1);
    }
}

/* The weights have no common factor, so equal ones are all 1. */
bool penney_game_is_fair(const penney_game_t *game) {
    bool fair = game->kind != PENNEY_DECK && fmpz_equal_ui(game->total, game->letters);
    for (size_t letter = 0; fair && letter < game->letters; letter++)
        fair = fmpz_is_one(&game->weights[letter]);
    return fair;
}

size_t penney_first_twin(const penney_game_t *game, size_t letter) {
    size_t twin = 0;
    while (!fmpz_equal(&game->weights[twin], &game->weights[letter]))
        twin++;
    return twin;
}

/* Small weights are gathered in one word first, since `product` may be long. */
void penney_multiply_by_weights(fmpz_t product, const penney_game_t *game, const uint8_t *symbols,
                                size_t count) {
    ulong gathered = 1;
    for (size_t k = 0; k < count; k++) {
        const fmpz *weight = &game->weights[symbols[k]];
        ulong more;
        if (!COEFF_IS_MPZ(*weight) && !__builtin_mul_overflow(gathered, (ulong)*weight, &more)) {
            gathered = more;
        } else {
            fmpz_mul_ui(product, product, gathered);
            fmpz_mul(product, product, weight);
            gathered = 1;
        }
    }
    fmpz_mul_ui(product, product, gathered);
}

double penney_bits_per_toss(const penney_game_t *game) {
    return fmpz_dlog(game->total) / M_LN2;
}

size_t penney_pattern_count(const penney_game_t *game, size_t length, size_t most) {
    size_t count = 1;
    while (length-- && count <= most)
        count *= game->letters;
    return count;
}

size_t penney_longest_length(const penney_game_t *game, size_t most) {
    size_t length = 0;
    while (penney_pattern_count(game, length + 1, most) <= most)
        length++;
    return length;
}
