#include "handlers/penney/race/wording.h"

#include <stdio.h>

enum {
    LONGEST_NAME = 40, /* bytes */
    WIDEST_EQUATION = 90,
};

const char *race_player_name(buffer_t *text, const race_answer_t *race, size_t player) {
    const penney_rules_t *rules = &race->request->rules;
    size_t holders = 0;
    for (size_t other = 0; rules->game.separate && other < race->players; other++)
        holders += penney_pattern_equal(&race->patterns[other], &race->patterns[player]);
    penney_pattern_text(text, rules, &race->patterns[player]);
    if (holders > 1)
        buffer_printf(text, " (%zu)", player + 1);
    return buffer_text(text);
}

phrase_t race_short_name(const race_answer_t *race, size_t player) {
    buffer_t text = {0};
    if (penney_pattern_size(&race->patterns[player]) <= LONGEST_NAME)
        race_player_name(&text, race, player);
    phrase_t name;
    if (text.size && text.size <= LONGEST_NAME)
        snprintf(name.text, sizeof name.text, "%s", text.data);
    else
        snprintf(name.text, sizeof name.text, "player %zu", player + 1);
    buffer_free(&text);
    return name;
}

void race_player_columns(report_t *report, const race_answer_t *race) {
    buffer_t text = {0};
    for (size_t player = 0; player < race->players; player++)
        report_column(report, 'l', race_short_name(race, player).text,
                      race_player_name(&text, race, player));
    buffer_free(&text);
}

static bool is_before_sign(const char *at) {
    return at[0] == ' ' && at[1] && strchr("+-/", at[1]) && at[2] == ' ';
}

void race_report_equation(report_t *report, buffer_t *line) {
    const char *indent = "";
    for (const char *rest = buffer_text(line); *rest; indent = "   ") {
        size_t size = 0;
        for (size_t end = 1; rest[end - 1] && (!size || end <= WIDEST_EQUATION); end++)
            if (!rest[end] || is_before_sign(rest + end))
                size = end;
        report_display(report, "%s%.*s", indent, (int)size, rest);
        rest += size;
    }
}
