#include "handlers/penney/view.h"

#include "handlers/exact.h"
#include "handlers/writer.h"

enum {
    PERCENT_DIGITS = 4,
    NUMBER_DIGITS = 6,
};

/* A coin's weights have no common factor with their total. */
static fmpq heads_of(const penney_game_t *game) {
    return (fmpq){game->weights[0], *game->total};
}

static void write_source(buffer_t *out, const penney_rules_t *rules) {
    const penney_game_t *game = &rules->game;
    fmpq heads = heads_of(game);
    switch (game->kind) {
    case PENNEY_COIN:
        write_fraction(out, "heads", &heads);
        break;
    case PENNEY_DIE:
        write_string(out, "faces", rules->faces);
        write_list(out, "weights");
        for (size_t face = 0; face < rules->weight_count; face++)
            write_fraction(out, NULL, &rules->weights[face]);
        write_list_end(out);
        break;
    case PENNEY_DECK:
        write_integer(out, "red", fmpz_get_si(&game->weights[PENNEY_RED]));
        write_integer(out, "black", fmpz_get_si(&game->weights[PENNEY_BLACK]));
        break;
    case PENNEY_ROULETTE:
        write_integer(out, "greens", rules->greens);
        write_string(out, "green", penney_green_names[rules->green]);
        break;
    }
}

void penney_write_rules(buffer_t *out, const penney_rules_t *rules) {
    write_object(out, "game");
    write_string(out, "kind", penney_kind_names[rules->game.kind]);
    write_source(out, rules);
    write_object_end(out);
    write_string(out, "score", penney_score_names[rules->game.score]);
    if (rules->game.tosses)
        write_integer(out, "tosses", rules->game.tosses);
}

/* They are not both 0. */
static void add_odds(buffer_t *out, const fmpq_t first, const fmpq_t second) {
    if (fmpq_is_zero(second)) {
        buffer_add_text(out, "1:0");
        return;
    }
    fmpq_t ratio;
    fmpq_init(ratio);
    fmpq_div(ratio, first, second);
    exact_add_integer(out, fmpq_numref(ratio));
    buffer_add_char(out, ':');
    exact_add_integer(out, fmpq_denref(ratio));
    fmpq_clear(ratio);
}

void penney_write_odds(buffer_t *out, const char *key, const fmpq_t first, const fmpq_t second) {
    if (fmpq_is_zero(first) && fmpq_is_zero(second)) {
        write_null(out, key);
        return;
    }
    write_key(out, key);
    buffer_add_char(out, '"');
    add_odds(out, first, second);
    buffer_add_char(out, '"');
}

void penney_write_wait(buffer_t *out, const fmpq_t wait) {
    write_exact(out, "waiting_time", fmpq_is_zero(wait) ? NULL : wait);
}

static void describe_die(buffer_t *line, const penney_rules_t *rules) {
    bool fair = penney_game_is_fair(&rules->game);
    buffer_printf(line, "%s with faces %s", fair ? "Fair die" : "Die", rules->faces);
    for (size_t face = 0; !fair && face < rules->weight_count; face++) {
        buffer_add_text(line, face ? ":" : ", weighted ");
        exact_add_fraction(line, &rules->weights[face]);
    }
}

static void describe_source(buffer_t *line, const penney_rules_t *rules) {
    static const char *const readings[] = {"green is a symbol", "green restarts", "green is wild"};
    const penney_game_t *game = &rules->game;
    fmpq heads = heads_of(game);
    if (game->kind == PENNEY_DIE) {
        describe_die(line, rules);
    } else if (game->kind == PENNEY_DECK) {
        buffer_printf(line, "Deck of %ld red and %ld black",
                      fmpz_get_si(&game->weights[PENNEY_RED]),
                      fmpz_get_si(&game->weights[PENNEY_BLACK]));
    } else if (game->kind == PENNEY_ROULETTE) {
        buffer_printf(line, "Roulette with %s green, where %s", grouped(rules->greens).text,
                      readings[rules->green]);
    } else if (penney_game_is_fair(game)) {
        buffer_add_text(line, "Fair coin");
    } else {
        buffer_add_text(line, "Coin with heads ");
        exact_add_fraction(line, &heads);
    }
}

void penney_text_rules(buffer_t *out, const penney_rules_t *rules) {
    static const char *const goals[] = {"The first pattern to appear wins", "Most tricks win",
                                        "Most cards in tricks win", "Most occurrences win"};
    const penney_game_t *game = &rules->game;
    buffer_t line = {0};
    describe_source(&line, rules);
    if (game->tosses)
        buffer_printf(&line, "; %s %s", grouped(game->tosses).text,
                      game->kind == PENNEY_DECK ? "dealt"
                      : game->tosses == 1       ? "toss"
                                                : "tosses");
    text_line(out, "%s. %s.", buffer_text(&line), goals[game->score]);
    text_blank_line(out);
    buffer_free(&line);
}

void penney_row(text_table_t *table, ...) {
    va_list texts;
    va_start(texts, table);
    for (const char *text; (text = va_arg(texts, const char *));)
        text_cell(table, "%s", text);
    va_end(texts);
    text_row_end(table);
}

void penney_percent_cell(text_table_t *table, const fmpq_t chance) {
    buffer_t *cell = text_number_cell(table);
    fmpz_t hundredfold;
    fmpz_init(hundredfold);
    fmpz_mul_ui(hundredfold, fmpq_numref(chance), 100);
    exact_add_decimal(cell, hundredfold, fmpq_denref(chance), PERCENT_DIGITS);
    buffer_add_char(cell, '%');
    fmpz_clear(hundredfold);
}

void penney_fraction_cell(text_table_t *table, const fmpq_t number) {
    exact_add_fraction(text_number_cell(table), number);
}

void penney_number_cell(text_table_t *table, const fmpq_t number) {
    buffer_t *cell = text_number_cell(table);
    exact_add_fraction(cell, number);
    if (fmpz_is_one(fmpq_denref(number)))
        return;
    buffer_add_text(cell, " (");
    exact_add_decimal(cell, fmpq_numref(number), fmpq_denref(number), NUMBER_DIGITS);
    buffer_add_char(cell, ')');
}

void penney_wait_cell(text_table_t *table, const fmpq_t wait) {
    if (fmpq_is_zero(wait))
        text_cell(table, "never");
    else
        penney_number_cell(table, wait);
}

void penney_odds_cell(text_table_t *table, const fmpq_t first, const fmpq_t second) {
    if (fmpq_is_zero(first) && fmpq_is_zero(second))
        text_cell(table, "-");
    else
        add_odds(text_number_cell(table), first, second);
}
