#include "handlers/penney/table/answer.h"

enum {
    /* Fractions with a longer denominator are harder to compare than percentages. */
    READABLE_DENOMINATOR = 999
};

static bool fractions_are_short(const penney_table_t *table) {
    for (size_t row = 0; row < table->count; row++)
        for (size_t column = 0; column < table->count; column++)
            if (row != column && fmpz_cmp_ui(fmpq_denref(penney_table_wins(table, row, column)),
                                             READABLE_DENOMINATOR) > 0)
                return false;
    return true;
}

static void add_pattern(report_t *report, const table_answer_t *answer, size_t rank) {
    penney_report_pattern(report, &answer->survey->rules, &answer->table.patterns[rank]);
}

static void add_matrix(report_t *report, const table_answer_t *answer) {
    const penney_table_t *table = &answer->table;
    report_title(report, "The chance that the row beats the column");
    if (!report_table(report, "matrix"))
        return;
    number_style_t style = fractions_are_short(table) ? NUMBER_FRACTION : NUMBER_PERCENT;
    report_column(report, 'l', "", "pattern");
    buffer_t text = {0};
    for (size_t column = 0; column < table->count; column++) {
        const char *name =
            penney_pattern_text(&text, &answer->survey->rules, &table->patterns[column]);
        report_column(report, 'r', name, name);
    }
    buffer_free(&text);
    for (size_t row = 0; row < table->count; row++) {
        report_row(report);
        add_pattern(report, answer, row);
        for (size_t column = 0; column < table->count; column++) {
            if (row == column)
                report_none(report, "-");
            else
                report_number(report, penney_table_wins(table, row, column), style);
        }
    }
}

static void add_replies(report_t *report, const table_answer_t *answer) {
    const penney_table_t *table = &answer->table;
    report_title(report, "Best replies");
    report_table(report, "replies");
    report_columns(report, "llr", "pattern", "reply", "reply wins", "draw", NULL);
    report_column(report, 'l', "odds", NULL); /* a spreadsheet would read 3:1 as a time */
    if (answer->waits)
        report_columns(report, "l", "waiting time", NULL);
    for (size_t rank = 0; rank < table->count; rank++) {
        size_t reply = table->replies[rank];
        const fmpq *wins = penney_table_wins(table, reply, rank);
        report_row(report);
        add_pattern(report, answer, rank);
        add_pattern(report, answer, reply);
        report_number(report, wins, NUMBER_PERCENT);
        report_number(report, answer->draws + rank, NUMBER_PERCENT);
        penney_report_odds(report, wins, penney_table_wins(table, rank, reply));
        if (answer->waits)
            penney_report_wait(report, answer->waits + rank);
    }
}

static void add_cycle(report_t *report, const table_answer_t *answer) {
    const penney_rules_t *rules = &answer->survey->rules;
    const penney_pattern_t *patterns = answer->table.patterns;
    size_t rank = answer->cycle_start;
    buffer_t line = {0}, text = {0};
    do {
        buffer_printf(&line, "%s -> ", penney_pattern_text(&text, rules, patterns + rank));
        rank = answer->table.replies[rank];
    } while (rank != answer->cycle_start);
    report_title(report, "Each is best answered by the next");
    report_display(report, "%s%s", buffer_text(&line),
                   penney_pattern_text(&text, rules, patterns + rank));
    buffer_free(&line);
    buffer_free(&text);
}

static void add_equilibrium(report_t *report, const table_answer_t *answer) {
    report_title(report, "An unbeatable mix, when both choose unseen");
    report_table(report, NULL);
    report_columns(report, "lr", "pattern", "share", NULL);
    for (size_t rank = 0; rank < answer->table.count; rank++) {
        if (fmpq_is_zero(answer->shares + rank))
            continue;
        report_row(report);
        add_pattern(report, answer, rank);
        report_number(report, answer->shares + rank, NUMBER_PERCENT);
    }
    if (answer->rounded)
        report_line(
            report,
            "It is the mix for chances rounded to 60 bits. No pattern gains 2^-60 against it.");
}

void table_report(report_t *report, const void *solved) {
    const table_answer_t *answer = solved;
    penney_report_rules(report, &answer->survey->rules);
    add_matrix(report, answer);
    add_replies(report, answer);
    add_cycle(report, answer);
    if (answer->shares)
        add_equilibrium(report, answer);
}
