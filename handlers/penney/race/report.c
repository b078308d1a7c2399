#include "handlers/penney/race/formula.h"
#include "handlers/penney/race/wording.h"
#include "handlers/penney/race/working.h"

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
    if (race->outcome.durations)
        report_column(report, 'l', "duration when it wins", "mean_duration");
    for (size_t row = 0; row < row_count(race); row++) {
        const fmpq *chance = row < race->players ? &race->outcome.wins[row] : race->draw;
        start_row(report, race, row);
        report_number(report, chance, NUMBER_PERCENT);
        report_number(report, chance, NUMBER_FRACTION);
        if (row < race->players && race->waits)
            penney_report_wait(report, &race->waits[row]);
        if (row < race->players && scored)
            report_number(report, &race->outcome.mean_scores[row], NUMBER_BOTH);
        if (row < race->players && race->outcome.durations)
            penney_report_wait(report, &race->outcome.durations[row]);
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

static void add_quantiles(report_t *report, const race_answer_t *race) {
    report_title(report, "How soon the game is over");
    report_table(report, NULL);
    report_columns(report, "r", "with a chance of at least", "by toss", NULL);
    for (size_t i = 0; i < race->request->quantile_count; i++) {
        report_row(report);
        report_number(report, &race->request->quantiles[i], NUMBER_TYPED);
        report_text(report, grouped(race->quantiles[i]).text);
    }
}

static void add_last_toss(report_t *report, const race_answer_t *race) {
    report_title(report, "Who makes the last toss, when people toss in turn");
    report_table(report, NULL);
    report_columns(report, "rrl", "person", "chance", "exactly", NULL);
    for (int64_t person = 0; person < race->request->turns; person++) {
        report_row(report);
        report_integer(report, person + 1);
        report_number(report, &race->last_toss[person], NUMBER_PERCENT);
        report_number(report, &race->last_toss[person], NUMBER_FRACTION);
    }
}

static void add_timeline(report_t *report, const race_answer_t *race) {
    size_t tosses = (size_t)race->request->timeline;
    report_title(report, "The chance of winning on each toss");
    if (!report_table(report, "timeline"))
        return;
    report_columns(report, "r", "toss", NULL);
    race_player_columns(report, race);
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
        buffer_printf(&line, "won by %s", race_player_name(&text, race, sample->winner));
    else
        buffer_add_text(&line, "drawn");
    if (rules->game.score != PENNEY_FIRST && race->players == 1)
        buffer_printf(&line, ", with a score of %s,", grouped(sample->scores[0]).text);
    else if (rules->game.score != PENNEY_FIRST)
        buffer_printf(&line, ", with scores of %s and %s,", grouped(sample->scores[0]).text,
                      grouped(sample->scores[1]).text);
    report_line(report, "The first game was %s on toss %s%s:", buffer_text(&line),
                grouped(sample->length).text,
                (int64_t)sample->kept < sample->length ? ". It ended" : "");
    size_t streams = penney_streams(&rules->game, race->players);
    for (size_t at = 0; at < sample->kept; at += SYMBOLS_IN_A_LINE) {
        for (size_t stream = 0; stream < streams; stream++) {
            penney_spell(&text, &rules->symbols, sample->symbols + stream * sample->kept + at,
                         FLINT_MIN(sample->kept - at, SYMBOLS_IN_A_LINE));
            if (streams > 1)
                buffer_printf(&text, "  for %s", race_short_name(race, stream).text);
            report_display(report, "%s", buffer_text(&text));
        }
    }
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
    if (race->players == 1 && race->request->rules.game.score != PENNEY_FIRST)
        report_line(report, "Alone, a pattern wins if it appears at all, and otherwise draws.");
    add_players(report, race);
    add_facts(report, race);
    if (race->quantiles)
        add_quantiles(report, race);
    if (race->last_toss)
        add_last_toss(report, race);
    if (race->leading_numbers)
        race_report_leading_numbers(report, race);
    if (race->request->wants_working)
        race_report_states(report, race);
    if (race->formulas)
        race_report_formulas(report, race);
    if (race->timeline)
        add_timeline(report, race);
    if (race->request->games)
        add_simulation(report, race);
}
