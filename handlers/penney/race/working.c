#include "handlers/penney/race/working.h"

#include <stdio.h>
#include <stdlib.h>

#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "handlers/penney/race/wording.h"

enum {
    LONGEST_LABEL = 12,    /* symbols; if a state has seen more, all go by their numbers */
    MOST_TOSS_COLUMNS = 9, /* with more tosses, each state lists them by where they lead */
};

typedef struct {
    const race_answer_t *race;
    const penney_working_t *working;
    bool is_numbered;
    phrase_t *labels; /* of each state */
    buffer_t line, text;
} writer_t;

static size_t seen_size(const penney_working_t *working, size_t state) {
    const size_t *starts = working->seen_starts + state * working->streams;
    return starts[working->streams] - starts[0];
}

const char *race_toss_text(buffer_t *text, const race_answer_t *race, size_t toss) {
    size_t streams = race->working.streams;
    text->size = 0;
    for (size_t stream = 0; stream < streams; stream++) {
        buffer_add_text(text, stream ? "," : "");
        penney_add_symbol(text, &race->request->rules.symbols,
                          race->working.symbols[toss * streams + stream]);
    }
    return buffer_text(text);
}

const char *race_seen_text(buffer_t *text, const race_answer_t *race, size_t state) {
    const penney_working_t *working = &race->working;
    text->size = 0;
    for (size_t stream = 0; seen_size(working, state) && stream < working->streams; stream++) {
        penney_run_t seen = penney_working_seen(working, state, stream);
        buffer_add_text(text, stream ? "," : "");
        for (size_t k = 0; k < seen.length; k++)
            penney_add_symbol(text, &race->request->rules.symbols, seen.symbols[k]);
    }
    return buffer_text(text);
}

/* The same for people, who would miss an empty run. */
static const char *seen_in_words(writer_t *writer, size_t state) {
    const penney_working_t *working = writer->working;
    if (!seen_size(working, state))
        return writer->race->request->rules.game.start_length ? "nothing" : "start";
    writer->line.size = 0;
    for (size_t stream = 0; stream < working->streams; stream++) {
        penney_run_t seen = penney_working_seen(working, state, stream);
        penney_spell(&writer->text, &writer->race->request->rules.symbols, seen.symbols,
                     seen.length);
        buffer_printf(&writer->line, "%s%s", stream ? "," : "",
                      seen.length ? writer->text.data : "-");
    }
    return buffer_text(&writer->line);
}

static void label_states(writer_t *writer) {
    const penney_working_t *working = writer->working;
    for (size_t state = 0; state < working->states; state++)
        writer->is_numbered |= seen_size(working, state) + working->streams - 1 > LONGEST_LABEL;
    writer->labels = memory_alloc(working->states, sizeof *writer->labels);
    for (size_t state = 0; state < working->states; state++) {
        char *label = writer->labels[state].text;
        if (writer->is_numbered)
            snprintf(label, sizeof(phrase_t), "s%zu", state);
        else
            snprintf(label, sizeof(phrase_t), "%s", seen_in_words(writer, state));
    }
}

static const penney_step_t *step_from(const writer_t *writer, size_t state, size_t toss) {
    return &writer->working->steps[state * writer->working->tosses + toss];
}

/* Where a step leads, as one number: a state, then each winner, and last a draw. */
static size_t target_of(const penney_working_t *working, const penney_step_t *step) {
    if (!step->winner_count)
        return step->state;
    return working->states +
           (step->winner_count == 1 ? working->winners[step->first_winner] : working->players);
}

static void add_target(buffer_t *text, const writer_t *writer, size_t target) {
    size_t states = writer->working->states, players = writer->working->players;
    if (target < states)
        buffer_add_text(text, writer->labels[target].text);
    else if (target == states + players)
        buffer_add_text(text, "a draw");
    else
        buffer_printf(text, "%s wins", race_short_name(writer->race, target - states).text);
}

static void report_target(report_t *report, writer_t *writer, size_t target) {
    writer->text.size = 0;
    add_target(&writer->text, writer, target);
    report_text(report, buffer_text(&writer->text));
}

static void toss_columns(report_t *report, writer_t *writer) {
    for (size_t toss = 0; toss < writer->working->tosses; toss++) {
        writer->line.size = 0;
        buffer_printf(&writer->line, "after %s", race_toss_text(&writer->text, writer->race, toss));
        report_columns(report, "l", buffer_text(&writer->line), NULL);
    }
}

/* A row for each place that the state can lead to, with the tosses that do so. */
static void report_gathered_steps(report_t *report, writer_t *writer, size_t state) {
    const penney_working_t *working = writer->working;
    size_t targets = working->states + working->players + 1, rows = 0;
    buffer_t *lists = memory_zeroed(targets, sizeof *lists);
    for (size_t toss = 0; toss < working->tosses; toss++) {
        buffer_t *list = &lists[target_of(working, step_from(writer, state, toss))];
        buffer_printf(list, "%s%s", list->size ? " " : "",
                      race_toss_text(&writer->text, writer->race, toss));
    }
    for (size_t target = 0; target < targets; target++) {
        if (!lists[target].size)
            continue;
        if (rows++) {
            report_fact(report, "");
            report_text(report, "");
        }
        report_target(report, writer, target);
        report_text(report, buffer_text(&lists[target]));
        buffer_free(&lists[target]);
    }
    free(lists);
}

static void explain_states(report_t *report, const race_answer_t *race) {
    const penney_game_t *game = &race->request->rules.game;
    report_line(report,
                "Only the latest symbols matter: those that could still grow into a pattern.");
    if (race->working.streams > 1)
        report_line(report, "States and tosses list each player's own, in the players' order. A "
                            "dash stands for none.");
    if (!penney_lineup_is_plain(race_lineup(race)) || game->wild)
        report_line(report, "A state also stands for any other run that gives the same progress.");
    if (race->players > 1 && game->ties != PENNEY_TIES_DRAW)
        report_line(report, "A toss that completes several players' patterns ends nothing, and %s.",
                    game->ties == PENNEY_TIES_REPLAY ? "wipes all progress"
                                                     : "leads on like any other");
}

static void report_steps(report_t *report, writer_t *writer) {
    const penney_working_t *working = writer->working;
    bool gathers = working->tosses > MOST_TOSS_COLUMNS;
    report_title(report, "The states");
    explain_states(report, writer->race);
    if (!report_table(report, NULL))
        return;
    report_columns(report, "l", "state", NULL);
    report_column(report, 'l', writer->is_numbered ? "seen" : NULL, NULL);
    if (gathers)
        report_columns(report, "l", "leads to", "after", NULL);
    else
        toss_columns(report, writer);
    for (size_t state = 0; state < working->states; state++) {
        report_fact(report, writer->labels[state].text);
        report_text(report, seen_in_words(writer, state));
        if (gathers)
            report_gathered_steps(report, writer, state);
        for (size_t toss = 0; !gathers && toss < working->tosses; toss++)
            report_target(report, writer, target_of(working, step_from(writer, state, toss)));
    }
}

static void add_term(writer_t *writer, size_t start, const fmpz_t weight) {
    fmpq_t chance;
    fmpq_init(chance);
    fmpq_set_fmpz_frac(chance, weight, writer->working->total);
    buffer_add_text(&writer->line, writer->line.size > start ? " + " : "");
    exact_add_fraction(&writer->line, chance);
    fmpq_clear(chance);
}

/* For the first player's chance, P, or else for the wait, W. */
static void report_equation(report_t *report, writer_t *writer, size_t state, char unknown) {
    const penney_working_t *working = writer->working;
    size_t states = working->states, won = states, lost = states + 1;
    fmpz *weights = _fmpz_vec_init((slong)states + 2);
    for (size_t toss = 0; toss < working->tosses; toss++) {
        fmpz *weight =
            &weights[FLINT_MIN(target_of(working, step_from(writer, state, toss)), lost)];
        fmpz_add(weight, weight, &working->weights[toss]);
    }
    buffer_t *line = &writer->line;
    line->size = 0;
    buffer_printf(line, "%c(%s) = ", unknown, writer->labels[state].text);
    size_t start = line->size;
    buffer_add_text(line, unknown == 'W' ? "1" : "");
    for (size_t toss = 0; toss < working->tosses; toss++) {
        size_t target = FLINT_MIN(target_of(working, step_from(writer, state, toss)), lost);
        if (fmpz_is_zero(&weights[target]) || (unknown == 'W' && target >= states))
            continue;
        add_term(writer, start, &weights[target]);
        fmpz_zero(&weights[target]);
        if (target < states)
            buffer_printf(line, " × %c(%s)", unknown, writer->labels[target].text);
        else
            buffer_printf(line, " × %d", target == won);
    }
    race_report_equation(report, line);
    _fmpz_vec_clear(weights, (slong)states + 2);
}

static void report_equations(report_t *report, writer_t *writer) {
    const penney_working_t *working = writer->working;
    report_title(report, "The equations");
    if (working->players > 1) {
        phrase_t name = race_short_name(writer->race, 0);
        report_line(report, "Let P(s) be the chance that %s wins from the state s.", name.text);
        report_line(
            report,
            "It is the average over the next toss, where that win counts 1 and any other end 0:");
        for (size_t state = 0; state < working->states; state++)
            report_equation(report, writer, state, 'P');
        report_line(report, "For another pattern, only the 1s and 0s change places.");
        report_break(report);
    }
    report_line(report, "Let W(s) be the mean number of tosses still to come in the state s.");
    report_line(report, "It is one toss, and then the average of what is left:");
    for (size_t state = 0; state < working->states; state++)
        report_equation(report, writer, state, 'W');
}

static void report_solution(report_t *report, writer_t *writer) {
    const race_answer_t *race = writer->race;
    report_title(report, "Their solution");
    if (!report_table(report, NULL))
        return;
    report_columns(report, "l", "state", NULL);
    size_t first = race->players == 1;
    for (size_t player = first; player < race->players; player++) {
        writer->text.size = 0;
        add_target(&writer->text, writer, writer->working->states + player);
        report_columns(report, "l", buffer_text(&writer->text), NULL);
    }
    report_columns(report, "l", "tosses to come", NULL);
    for (size_t state = 0; state < writer->working->states; state++) {
        const fmpq *values = penney_working_values(writer->working, state);
        report_fact(report, writer->labels[state].text);
        for (size_t i = first; i <= race->players; i++)
            report_number(report, &values[i], i < race->players ? NUMBER_FRACTION : NUMBER_BOTH);
    }
    report_line(report, "The game begins in the first of these states, so that row is the answer.");
}

/* A step is the number of a state, or says how the game ends. */
static void report_data_table(report_t *report, writer_t *writer) {
    const race_answer_t *race = writer->race;
    const penney_working_t *working = writer->working;
    report_columns(report, "l", "state", "seen", NULL);
    race_player_columns(report, race);
    report_columns(report, "l", "mean duration", NULL);
    toss_columns(report, writer);
    for (size_t state = 0; state < working->states; state++) {
        report_row(report);
        report_integer(report, (int64_t)state);
        report_text(report, race_seen_text(&writer->text, race, state));
        for (size_t i = 0; i <= race->players; i++)
            report_number(report, &penney_working_values(working, state)[i], NUMBER_TYPED);
        for (size_t toss = 0; toss < working->tosses; toss++) {
            size_t target = target_of(working, step_from(writer, state, toss));
            if (target < working->states)
                report_integer(report, (int64_t)target);
            else
                report_target(report, writer, target);
        }
    }
}

void race_report_states(report_t *report, const race_answer_t *race) {
    writer_t writer = {.race = race, .working = &race->working};
    label_states(&writer);
    report_steps(report, &writer);
    report_equations(report, &writer);
    report_solution(report, &writer);
    if (report_data(report, "states"))
        report_data_table(report, &writer);
    free(writer.labels);
    buffer_free(&writer.line);
    buffer_free(&writer.text);
}
