#include "handlers/penney/race.h"

#include "handlers/exact.h"
#include "handlers/penney/view.h"
#include "solvers/penney/limited.h"

enum {
    TIMELINE_DIGITS = 6,
    SYMBOLS_IN_A_LINE = 60,
};

static const char *pattern_of(penney_race_t *race, size_t player) {
    return penney_pattern_text(&race->rules, &race->patterns[player]);
}

/* The row after the last player's is for the draws. */
static const char *row_name(penney_race_t *race, size_t row) {
    return row < race->players ? pattern_of(race, row) : "(draw)";
}

static void add_players(penney_race_t *race, buffer_t *out) {
    bool scored = race->rules.game.score != PENNEY_FIRST;
    text_table_t table = {.alignment = "lrl"};
    penney_row(&table, "pattern", "chance", "exactly",
               race->waits ? "waiting time"
               : scored    ? "mean score"
                           : NULL,
               NULL);
    for (size_t row = 0; row < race->players + !fmpq_is_zero(race->draw); row++) {
        const fmpq *chance = row < race->players ? &race->outcome.wins[row] : race->draw;
        text_cell(&table, "%s", row_name(race, row));
        penney_percent_cell(&table, chance);
        penney_fraction_cell(&table, chance);
        if (row < race->players && race->waits)
            penney_wait_cell(&table, &race->waits[row]);
        if (row < race->players && scored)
            penney_number_cell(&table, &race->outcome.mean_scores[row]);
        text_row_end(&table);
    }
    text_table_finish(&table, out);
}

static void add_facts(penney_race_t *race, buffer_t *out) {
    text_table_t table = {.alignment = "l"};
    for (size_t i = 0; i < race->replies.count; i++) {
        text_cell(&table, "%s", i == 0 ? "best reply" : i == 1 ? "equally good" : "");
        text_cell(&table, "%s", penney_reply_text(race, i));
        text_row_end(&table);
    }
    if (race->players == 2) {
        text_cell(&table, "odds");
        penney_odds_cell(&table, &race->outcome.wins[0], &race->outcome.wins[1]);
        text_row_end(&table);
    }
    if (!race->rules.game.tosses) {
        text_cell(&table, "mean duration");
        penney_number_cell(&table, race->outcome.mean);
        text_row_end(&table);
        text_cell(&table, "its variance");
        penney_number_cell(&table, race->outcome.variance);
        text_row_end(&table);
    }
    if (table.cells.size)
        text_blank_line(out);
    text_table_finish(&table, out);
}

typedef struct {
    text_table_t table;
    size_t players;
} timeline_t;

static void add_toss(void *context, int64_t toss, const fmpz *weights, const fmpz_t denominator) {
    timeline_t *timeline = context;
    buffer_add_integer(text_number_cell(&timeline->table), toss);
    for (size_t player = 0; player < timeline->players; player++)
        exact_add_decimal(text_number_cell(&timeline->table), &weights[player], denominator,
                          TIMELINE_DIGITS);
    text_row_end(&timeline->table);
}

static void add_timeline(penney_race_t *race, buffer_t *out) {
    timeline_t timeline = {{.alignment = "rl"}, race->players};
    text_blank_line(out);
    text_line(out, "The chance of winning on each toss:");
    text_cell(&timeline.table, "toss");
    for (size_t player = 0; player < race->players; player++)
        text_cell(&timeline.table, "%s", pattern_of(race, player));
    text_row_end(&timeline.table);
    penney_timeline(&race->rules.game, penney_race_lineup(race), race->timeline, add_toss,
                    &timeline);
    text_table_finish(&timeline.table, out);
}

static void add_sample(penney_race_t *race, buffer_t *out) {
    const penney_sample_t *sample = &race->simulation.sample;
    const char *winner = penney_sample_winner(race);
    buffer_t line = {0};
    buffer_printf(&line, "The first game was %s%s", winner ? "won by " : "drawn",
                  winner ? winner : "");
    if (race->rules.game.score != PENNEY_FIRST)
        buffer_printf(&line, ", with scores of %s and %s,", grouped(sample->scores[0]).text,
                      grouped(sample->scores[1]).text);
    text_line(out, "%s on toss %s%s:", buffer_text(&line), grouped(sample->length).text,
              (int64_t)sample->kept < sample->length ? ". It ended" : "");
    buffer_free(&line);
    for (size_t at = 0; at < sample->kept; at += SYMBOLS_IN_A_LINE)
        text_line(out, "%s",
                  penney_run_text(&race->rules, sample->symbols + at,
                                  FLINT_MIN(sample->kept - at, SYMBOLS_IN_A_LINE)));
}

static void add_simulation(penney_race_t *race, buffer_t *out) {
    const int64_t *won = race->simulation.games_won;
    text_blank_line(out);
    text_line(out, "A simulation of %s game%s, with seed %lld:", grouped(race->games).text,
              race->games == 1 ? "" : "s", (long long)race->seed);
    text_table_t table = {.alignment = "lr"};
    penney_row(&table, "pattern", "games", "share", NULL);
    for (size_t row = 0; row < race->players + !fmpq_is_zero(race->draw); row++) {
        text_cell(&table, "%s", row_name(race, row));
        text_cell(&table, "%s", grouped(won[row]).text);
        penney_percent_cell(&table, &(fmpq){won[row], race->games});
        text_row_end(&table);
    }
    text_table_finish(&table, out);
    text_blank_line(out);
    add_sample(race, out);
}

void penney_race_text(penney_race_t *race, buffer_t *out) {
    penney_text_rules(out, &race->rules);
    add_players(race, out);
    add_facts(race, out);
    if (race->timeline)
        add_timeline(race, out);
    if (race->games)
        add_simulation(race, out);
}
