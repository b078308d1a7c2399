#include "tests/solvers/penney/samples.h"

#include <stdio.h>

#include <flint/fmpq_vec.h>

#include "solvers/penney/limits.h"
#include "tests/solvers/penney/listing.h"
#include "tests/support/testing.h"

enum {
    MOST_FACES = 5,
    LONGEST = 64,
};

static void random_die(penney_game_t *game, random_t *random) {
    size_t faces = (size_t)random_between(random, 2, MOST_FACES);
    bool fair = random_below(random, 4) == 0, long_weights = random_below(random, 4) == 0;
    fmpq *weights = _fmpq_vec_init((slong)faces);
    for (size_t face = 0; face < faces; face++) {
        fmpq_set_si(&weights[face], fair ? 1 : random_between(random, face == 1, 3), 1);
        if (long_weights && !fair)
            fmpq_set_si(&weights[face], random_between(random, INT32_MAX / 2, INT32_MAX),
                        (ulong)random_between(random, INT32_MAX / 2, INT32_MAX));
    }
    penney_game_die(game, weights, faces);
    _fmpq_vec_clear(weights, (slong)faces);
}

static void random_deck(penney_game_t *game, random_t *random, int64_t most_tosses) {
    int64_t cards = random_between(random, 1, most_tosses + 3);
    int64_t red = random_between(random, 0, cards);
    penney_game_deck(game, red, cards - red);
    int64_t tosses = random_below(random, 2) ? most_tosses : random_between(random, 1, most_tosses);
    game->tosses = FLINT_MIN(cards, tosses);
}

sample_race_t sample_game(random_t *random, int64_t most_tosses) {
    sample_race_t race = {0};
    uint64_t kind = random_below(random, most_tosses ? 4 : 3);
    if (kind == 0)
        race = sample_coin(random_between(random, 0, 8), 8);
    else if (kind == 1)
        random_die(&race.game, random);
    else if (kind == 2)
        penney_game_roulette(&race.game, random_between(random, 0, 9),
                             (penney_green_t)random_below(random, 3));
    else
        random_deck(&race.game, random, most_tosses);
    if (most_tosses && !race.game.tosses)
        race.game.tosses = random_between(random, 1, most_tosses);
    if (most_tosses)
        race.game.score = (penney_score_t)random_below(random, 4);
    return race;
}

sample_race_t sample_die(size_t faces, const int *weights) {
    sample_race_t race = {0};
    fmpq fractions[LIMIT_PENNEY_FACES];
    for (size_t face = 0; face < faces; face++)
        fractions[face] = (fmpq){weights[face], 1};
    penney_game_die(&race.game, fractions, faces);
    return race;
}

sample_race_t sample_coin(slong heads, ulong total) {
    sample_race_t race = {0};
    fmpq_t chance;
    fmpq_init(chance);
    fmpq_set_si(chance, heads, total);
    penney_game_coin(&race.game, chance);
    fmpq_clear(chance);
    return race;
}

static void seat_if_free(sample_race_t *race, penney_pattern_t pattern) {
    bool taken = false;
    for (size_t player = 0; !race->game.separate && player < race->players; player++)
        taken |= penney_pattern_equal(&pattern, &race->patterns[player]);
    if (taken)
        penney_pattern_free(&pattern);
    else
        race->patterns[race->players++] = pattern;
}

void sample_seat_random(sample_race_t *race, random_t *random, size_t players, size_t longest) {
    bool scored = race->game.score != PENNEY_FIRST;
    for (size_t tries = 0; scored ? race->players < 2 : tries < players; tries++) {
        uint8_t symbols[LONGEST];
        size_t length = (size_t)random_between(random, 1, (int64_t)longest);
        /* Few letters make for many overlaps. */
        size_t letters = random_below(random, 2) ? 2 : race->game.letters;
        for (size_t k = 0; k < length; k++)
            symbols[k] = (uint8_t)random_below(random, letters);
        seat_if_free(race, penney_pattern_new(symbols, length));
    }
}

static uint8_t symbol_for(char character) {
    if (character >= '1' && character <= '9')
        return (uint8_t)(character - '1');
    return character == 'G' ? 2 : character == 'T' || character == 'B';
}

void sample_seat(sample_race_t *race, const char *pattern) {
    penney_place_t places[LONGEST] = {0};
    size_t count = 0;
    for (bool in_class = false; *pattern; pattern++) {
        if (*pattern == '|') {
            places[count - 1].last = true;
            continue;
        }
        if (*pattern == '[' || *pattern == ']')
            in_class = *pattern == '[';
        else if (*pattern != '?')
            penney_place_add(&places[count], symbol_for(*pattern));
        for (size_t letter = 0; *pattern == '?' && letter < race->game.letters; letter++)
            penney_place_add(&places[count], letter);
        count += !in_class;
    }
    places[count - 1].last = true;
    race->patterns[race->players++] = penney_pattern_from_places(places, count);
}

void sample_start(sample_race_t *race, const char *start) {
    race->game.start = race->start;
    for (race->game.start_length = 0; *start; start++)
        race->start[race->game.start_length++] = symbol_for(*start);
}

static penney_pattern_t random_pattern(const penney_game_t *game, random_t *random,
                                       size_t longest) {
    penney_place_t places[LONGEST] = {0};
    size_t count = 0;
    bool wide = random_below(random, 3);
    for (int64_t left = wide ? random_between(random, 1, 2) : 1; left; left--) {
        for (int64_t length = random_between(random, 1, (int64_t)longest); length; length--) {
            for (int64_t more = wide ? random_between(random, 1, 3) : 1; more; more--)
                penney_place_add(&places[count], random_below(random, game->letters));
            count++;
        }
        places[count - 1].last = true;
    }
    return penney_pattern_from_places(places, count);
}

/* As many symbols as can be drawn, up to `most`, that leave the game still on. */
static void random_start(sample_race_t *race, random_t *random, size_t most) {
    penney_game_t *game = &race->game;
    bool deck = game->kind == PENNEY_DECK;
    slong dealt[2] = {0};
    game->start = race->start;
    while (game->start_length < most) {
        uint8_t symbol = race->start[game->start_length] =
            (uint8_t)random_below(random, game->symbols);
        if (fmpz_cmp_si(&game->weights[symbol], deck ? dealt[symbol]++ : 0) <= 0 ||
            (deck && fmpz_cmp_ui(game->total, game->start_length + 1) <= 0))
            break;
        game->start_length++;
        if (listing_judge(game, sample_lineup(race), race->start, 0).over) {
            game->start_length--;
            break;
        }
    }
    if (deck)
        game->tosses =
            FLINT_MIN(game->tosses, fmpz_get_si(game->total) - (slong)game->start_length);
}

void sample_vary(sample_race_t *race, random_t *random, size_t most_players, size_t longest) {
    penney_game_t *game = &race->game;
    bool first = game->score == PENNEY_FIRST;
    int64_t players = random_between(random, game->score == PENNEY_CARDS ? 2 : 1,
                                     first ? (int64_t)most_players : 2);
    game->separate = game->kind != PENNEY_DECK && players == 2 && random_below(random, 2);
    while (race->players < (size_t)players)
        seat_if_free(race, random_pattern(game, random, longest));
    if (first)
        game->ties = (penney_ties_t)random_below(random, 3);
    if (first && !game->separate && random_below(random, 2))
        random_start(race, random, random_below(random, SAMPLE_LONGEST_START));
}

void sample_free(sample_race_t *race) {
    for (size_t player = 0; player < race->players; player++)
        penney_pattern_free(&race->patterns[player]);
    penney_game_free(&race->game);
}

static void print_pattern(const penney_pattern_t *pattern, const penney_game_t *game) {
    fputs("\npattern ", stderr);
    for (size_t k = 0; k < penney_pattern_size(pattern); k++) {
        for (size_t letter = 0; letter < game->letters; letter++)
            if (penney_pattern_takes(pattern, game, k, letter))
                fprintf(stderr, "%zu", letter);
        fputs(penney_pattern_ends_at(pattern, k) ? " | " : " ", stderr);
    }
}

void sample_check(const sample_race_t *race, bool holds, const char *what) {
    if (holds)
        return;
    const penney_game_t *game = &race->game;
    fprintf(stderr, "kind %d, %zu letters, wild %d, score %d, %ld tosses, weights", game->kind,
            game->letters, game->wild, game->score, (long)game->tosses);
    for (size_t symbol = 0; symbol < game->symbols; symbol++) {
        fputc(' ', stderr);
        fmpz_fprint(stderr, &game->weights[symbol]);
    }
    fprintf(stderr, "\nseparate %d, ties %d, start", game->separate, game->ties);
    for (size_t k = 0; k < game->start_length; k++)
        fprintf(stderr, " %d", game->start[k]);
    for (size_t player = 0; player < race->players; player++)
        print_pattern(&race->patterns[player], game);
    fail_msg("\nwrong: %s", what);
}

void sample_check_equal(const sample_race_t *race, const fmpq_t got, const fmpq_t expected,
                        const char *what) {
    bool equal = fmpq_equal(got, expected);
    if (!equal)
        fprintf(stderr, "got %s, expected %s\n", fmpq_get_str(NULL, 10, got),
                fmpq_get_str(NULL, 10, expected));
    sample_check(race, equal, what);
}

void sample_check_figure(const sample_race_t *race, const fmpq_t got, const char *expected) {
    fmpq_t figure;
    fmpq_init(figure);
    assert_int_equal(fmpq_set_str(figure, expected, 10), 0);
    sample_check_equal(race, got, figure, "a known figure");
    fmpq_clear(figure);
}
