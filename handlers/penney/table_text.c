#include "handlers/penney/table.h"

#include "handlers/penney/view.h"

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

static void add_matrix(penney_survey_t *survey, buffer_t *out) {
    const penney_table_t *table = &survey->table;
    void (*add_cell)(text_table_t *, const fmpq_t) =
        fractions_are_short(table) ? penney_fraction_cell : penney_percent_cell;
    text_line(out, "The chance that the row beats the column:");
    text_table_t grid = {.alignment = "lr"};
    text_number_cell(&grid);
    for (size_t column = 0; column < table->count; column++)
        text_cell(&grid, "%s", penney_rank_text(survey, column));
    text_row_end(&grid);
    for (size_t row = 0; row < table->count; row++) {
        text_cell(&grid, "%s", penney_rank_text(survey, row));
        for (size_t column = 0; column < table->count; column++) {
            if (row == column)
                text_cell(&grid, "-");
            else
                add_cell(&grid, penney_table_wins(table, row, column));
        }
        text_row_end(&grid);
    }
    text_table_finish(&grid, out);
}

static void add_replies(penney_survey_t *survey, buffer_t *out) {
    const penney_table_t *table = &survey->table;
    fmpq_t draw;
    fmpq_init(draw);
    text_table_t grid = {.alignment = "llrrl"};
    penney_row(&grid, "pattern", "best reply", "reply wins", "draw", "odds",
               survey->waits ? "waiting time" : NULL, NULL);
    for (size_t rank = 0; rank < table->count; rank++) {
        size_t reply = table->replies[rank];
        penney_table_draw(draw, table, reply, rank);
        text_cell(&grid, "%s", penney_rank_text(survey, rank));
        text_cell(&grid, "%s", penney_rank_text(survey, reply));
        penney_percent_cell(&grid, penney_table_wins(table, reply, rank));
        penney_percent_cell(&grid, draw);
        penney_odds_cell(&grid, penney_table_wins(table, reply, rank),
                         penney_table_wins(table, rank, reply));
        if (survey->waits)
            penney_wait_cell(&grid, &survey->waits[rank]);
        text_row_end(&grid);
    }
    text_table_finish(&grid, out);
    fmpq_clear(draw);
}

static void add_cycle(penney_survey_t *survey, buffer_t *out) {
    size_t start = penney_table_cycle_start(&survey->table), rank = start;
    buffer_t line = {0};
    do {
        buffer_printf(&line, "%s -> ", penney_rank_text(survey, rank));
        rank = survey->table.replies[rank];
    } while (rank != start);
    text_line(out, "Each is best answered by the next:");
    text_line(out, "%s%s", buffer_text(&line), penney_rank_text(survey, start));
    buffer_free(&line);
}

static void add_equilibrium(penney_survey_t *survey, buffer_t *out) {
    text_blank_line(out);
    text_line(out, "An unbeatable mix, when both choose unseen:");
    text_table_t grid = {.alignment = "lr"};
    for (size_t rank = 0; rank < survey->table.count; rank++) {
        if (fmpq_is_zero(&survey->shares[rank]))
            continue;
        text_cell(&grid, "%s", penney_rank_text(survey, rank));
        penney_percent_cell(&grid, &survey->shares[rank]);
        text_row_end(&grid);
    }
    text_table_finish(&grid, out);
    if (survey->rounded)
        text_line(
            out,
            "It is the mix for chances rounded to 60 bits. No pattern gains 2^-60 against it.");
}

void penney_table_text(penney_survey_t *survey, buffer_t *out) {
    penney_text_rules(out, &survey->rules);
    add_matrix(survey, out);
    text_blank_line(out);
    add_replies(survey, out);
    text_blank_line(out);
    add_cycle(survey, out);
    if (survey->shares)
        add_equilibrium(survey, out);
}
