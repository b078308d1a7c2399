#include "handlers/penney/views.h"

static json_t *game_json(const penney_rules_t *rules) {
    const char *kind = penney_kind_names[rules->kind];
    if (rules->kind == PENNEY_COIN)
        return json_pack("{ssso}", "kind", kind, "heads", exact_json_fraction(&rules->heads));
    if (rules->kind == PENNEY_DECK)
        return json_pack("{sssIsI}", "kind", kind, "red", rules->red, "black", rules->black);
    if (rules->kind == PENNEY_ROULETTE)
        return json_pack("{sssIss}", "kind", kind, "greens", rules->greens, "green",
                         penney_green_names[rules->green]);
    json_t *weights = json_array();
    for (size_t face = 0; face < rules->weight_count; face++)
        json_array_append_new(weights, exact_json_fraction(&rules->weights[face]));
    return json_pack("{ssssso}", "kind", kind, "faces", rules->faces, "weights", weights);
}

json_t *penney_answer_json(const penney_rules_t *rules, json_t *rest) {
    const penney_game_t *game = &rules->game;
    json_t *answer =
        json_pack("{sossso*}", "game", game_json(rules), "score", penney_score_names[game->score],
                  "tosses", game->tosses ? json_integer(game->tosses) : NULL);
    json_object_update_new(answer, rest);
    return answer;
}

json_t *penney_run_json(const penney_rules_t *rules, const uint8_t *run, size_t length) {
    buffer_t text = {0};
    json_t *string = json_string_nocheck(penney_spell(&text, &rules->symbols, run, length));
    buffer_free(&text);
    return string;
}

void penney_report_run(report_t *report, const penney_rules_t *rules, const uint8_t *run,
                       size_t length) {
    buffer_t text = {0};
    report_text(report, penney_spell(&text, &rules->symbols, run, length));
    buffer_free(&text);
}

json_t *penney_pattern_json(const penney_rules_t *rules, const penney_pattern_t *pattern) {
    buffer_t text = {0};
    json_t *string = json_string_nocheck(penney_pattern_text(&text, rules, pattern));
    buffer_free(&text);
    return string;
}

void penney_report_pattern(report_t *report, const penney_rules_t *rules,
                           const penney_pattern_t *pattern) {
    buffer_t text = {0};
    report_text(report, penney_pattern_text(&text, rules, pattern));
    buffer_free(&text);
}

json_t *penney_odds_json(const fmpq_t first, const fmpq_t second) {
    if (fmpq_is_zero(second))
        return fmpq_is_zero(first) ? json_null() : json_string("1:0");
    fmpq_t ratio;
    fmpq_init(ratio);
    fmpq_div(ratio, first, second);
    buffer_t text = {0};
    exact_add_integer(&text, fmpq_numref(ratio));
    buffer_add_char(&text, ':');
    exact_add_integer(&text, fmpq_denref(ratio));
    json_t *odds = json_stringn_nocheck(text.data, text.size);
    buffer_free(&text);
    fmpq_clear(ratio);
    return odds;
}

void penney_report_odds(report_t *report, const fmpq_t first, const fmpq_t second) {
    json_t *odds = penney_odds_json(first, second);
    report_text(report, json_is_null(odds) ? "-" : json_string_value(odds));
    json_decref(odds);
}

json_t *penney_wait_json(const fmpq *waits, size_t index) {
    return waits ? exact_json(fmpq_is_zero(waits + index) ? NULL : waits + index) : NULL;
}

void penney_report_wait(report_t *report, const fmpq_t wait) {
    if (fmpq_is_zero(wait))
        report_none(report, "never");
    else
        report_number(report, wait, NUMBER_BOTH);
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
    if (game->kind == PENNEY_DIE) {
        describe_die(line, rules);
    } else if (game->kind == PENNEY_DECK) {
        buffer_printf(line, "Deck of %ld red and %ld black", rules->red, rules->black);
    } else if (game->kind == PENNEY_ROULETTE) {
        buffer_printf(line, "Roulette with %s green, where %s", grouped(rules->greens).text,
                      readings[rules->green]);
    } else if (penney_game_is_fair(game)) {
        buffer_add_text(line, "Fair coin");
    } else {
        buffer_add_text(line, "Coin with heads ");
        exact_add_fraction(line, &rules->heads);
    }
}

void penney_report_rules(report_t *report, const penney_rules_t *rules) {
    static const char *const goals[] = {"The first pattern to appear wins", "Most tricks win",
                                        "Most cards in tricks win", "Most occurrences win"};
    static const char *const ties[] = {"", " After a tie all begin afresh.",
                                       " After a tie all play on, and keep their progress."};
    const penney_game_t *game = &rules->game;
    buffer_t line = {0};
    describe_source(&line, rules);
    buffer_add_text(&line, game->separate ? ", one for each player" : "");
    if (game->tosses)
        buffer_printf(&line, "; %s %s", grouped(game->tosses).text,
                      game->kind == PENNEY_DECK ? "dealt"
                      : game->tosses == 1       ? "toss"
                                                : "tosses");
    report_line(report, "%s. %s.%s", buffer_text(&line), goals[game->score], ties[game->ties]);
    if (game->start_length)
        report_line(report, "Everything is counted from after the start, %s.",
                    penney_spell(&line, &rules->symbols, game->start, game->start_length));
    buffer_free(&line);
}
