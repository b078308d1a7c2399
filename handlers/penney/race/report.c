#include "handlers/penney/race/answer.h"

enum {
    SYMBOLS_IN_A_LINE = 60
};

/* The row after the last player's is for the draws, if there are any. */
static size_t row_count(const race_answer_t *race) {
    return race->players + !fmpq_is_zero(race->draw);
}

static void start_row(report_t *report, const race_answer_t *race, size_t row) {
    report_row(report);
    if (row < race->players)
        penney_report_pattern(report, &race->request->rules, &race->patterns[row]);
    else
        report_text(report, "(draw)");
}

static void add_players(report_t *report, const race_answer_t *race) {
    bool scored = race->request->rules.game.score != PENNEY_FIRST;
    report_table(report, "players");
    report_columns(report, "l", "pattern", NULL);
    report_column(report, 'r', "chance", "wins");
    report_column(report, 'l', "exactly", NULL);
    if (race->waits || scored)
        report_columns(report, "l", scored ? "mean score" : "waiting time", NULL);
    for (size_t row = 0; row < row_count(race); row++) {
        const fmpq *chance = row < race->players ? &race->outcome.wins[row] : race->draw;
        start_row(report, race, row);
        report_number(report, chance, NUMBER_PERCENT);
        report_number(report, chance, NUMBER_FRACTION);
        if (row < race->players && race->waits)
            penney_report_wait(report, &race->waits[row]);
        if (row < race->players && scored)
            report_number(report, &race->outcome.mean_scores[row], NUMBER_BOTH);
    }
}

static void add_facts(report_t *report, const race_answer_t *race) {
    const penney_replies_t *replies = &race->replies;
    report_facts(report);
    for (size_t i = 0; i < replies->count; i++) {
        report_fact(report, i == 0 ? "best reply" : i == 1 ? "equally good" : "");
        penney_report_run(report, &race->request->rules, replies->symbols + i * replies->length,
                          replies->length);
    }
    if (race->players == 2) {
        report_fact(report, "odds");
        penney_report_odds(report, &race->outcome.wins[0], &race->outcome.wins[1]);
    }
    if (!race->request->rules.game.tosses) {
        report_fact(report, "mean duration");
        report_number(report, race->outcome.mean, NUMBER_BOTH);
        report_fact(report, "its variance");
        report_number(report, race->outcome.variance, NUMBER_BOTH);
    }
}

static void add_timeline(report_t *report, const race_answer_t *race) {
    size_t tosses = (size_t)race->request->timeline;
    report_title(report, "The chance of winning on each toss");
    if (!report_table(report, "timeline"))
        return;
    report_columns(report, "r", "toss", NULL);
    buffer_t text = {0};
    for (size_t player = 0; player < race->players; player++) {
        const char *name =
            penney_pattern_text(&text, &race->request->rules, &race->patterns[player]);
        report_column(report, 'l', name, name);
    }
    buffer_free(&text);
    for (size_t toss = 0; toss < tosses; toss++) {
        report_row(report);
        report_integer(report, (int64_t)toss + 1);
        for (size_t player = 0; player < race->players; player++)
            report_digits(report, race->timeline[player * tosses + toss], NUMBER_DECIMAL);
    }
}

static void add_sample(report_t *report, const race_answer_t *race) {
    const penney_rules_t *rules = &race->request->rules;
    const penney_sample_t *sample = &race->simulation.sample;
    buffer_t line = {0}, text = {0};
    if (sample->winner < race->players)
        buffer_printf(&line, "won by %s",
                      penney_pattern_text(&text, rules, &race->patterns[sample->winner]));
    else
        buffer_add_text(&line, "drawn");
    if (rules->game.score != PENNEY_FIRST)
        buffer_printf(&line, ", with scores of %s and %s,", grouped(sample->scores[0]).text,
                      grouped(sample->scores[1]).text);
    report_line(report, "The first game was %s on toss %s%s:", buffer_text(&line),
                grouped(sample->length).text,
                (int64_t)sample->kept < sample->length ? ". It ended" : "");
    for (size_t at = 0; at < sample->kept; at += SYMBOLS_IN_A_LINE)
        report_display(report, "%s",
                       penney_spell(&text, &rules->symbols, sample->symbols + at,
                                    FLINT_MIN(sample->kept - at, SYMBOLS_IN_A_LINE)));
    buffer_free(&line);
    buffer_free(&text);
}

static void add_simulation(report_t *report, const race_answer_t *race) {
    const int64_t *won = race->simulation.games_won, games = race->request->games;
    report_title(report, "A simulation of %s game%s, with seed %ld", grouped(games).text,
                 plural(games), race->request->seed);
    report_table(report, NULL);
    report_columns(report, "lr", "pattern", "games", "share", NULL);
    for (size_t row = 0; row < row_count(race); row++) {
        start_row(report, race, row);
        report_text(report, grouped(won[row]).text);
        report_number(report, &(fmpq){won[row], games}, NUMBER_PERCENT);
    }
    add_sample(report, race);
}

void race_report(report_t *report, const void *answer) {
    const race_answer_t *race = answer;
    penney_report_rules(report, &race->request->rules);
    add_players(report, race);
    add_facts(report, race);
    if (race->timeline)
        add_timeline(report, race);
    if (race->request->games)
        add_simulation(report, race);
}
