#include "handlers/spice/sheet/faults.h"

#include "handlers/spice/cards/cost.h"
#include "handlers/spice/sheet/survey.h"

enum {
    /* With a bad cell in more than one row of so many, it is the column that is wrong. */
    ROWS_PER_SLIP = 4
};

void faults_add(faults_t *faults, const grid_row_t *row, size_t column, const char *complaint,
                bool suits_mana) {
    if (!faults->bad.count) {
        faults->column = column;
        faults->suits_mana = suits_mana;
        buffer_add_text(&faults->complaint, complaint);
    }
    faults->in_column += column == faults->column;
    lines_add(&faults->bad, row);
}

static void refuse_cell(const reading_t *reading, const grid_row_t *row, size_t column,
                        const char *complaint, problem_t *problem) {
    const char *cell = grid_cell(&reading->grid, row, column),
               *name = reading->columns[column].name;
    const path_t *in_rows = PATH_NAME(PATH_INDEX(reading->at, row->line - 1U), name);
    bool is_whole_list = reading->sheet && reading->sheet->is_root_list && !strchr(name, '.');
    problem_in_table(problem, is_whole_list ? in_rows : reading->at, row->line, name,
                     "On line %s, in column %s, %s %s.", line_of(reading, row).text,
                     quoted(name).text, *cell ? quoted(cell).text : "the cell", complaint);
}

static void tell_of_all(const lines_t *lines, const reading_t *reading, const char *what,
                        problem_t *problem) {
    if (lines->count == 1)
        return;
    buffer_add_char(&problem->notice.reason, ' ');
    lines_describe(&problem->notice.reason, lines, reading);
    buffer_printf(&problem->notice.reason, " have %s.", what);
}

static void offer_to_skip(json_t *patch, size_t rows, const char *which, problem_t *problem) {
    problem_fix(problem, patch, "Leave out the %s row%s with %s", grouped((int64_t)rows).text,
                plural((int64_t)rows), which);
}

static void refuse_blanks(const faults_t *faults, const reading_t *reading, size_t cards,
                          problem_t *problem) {
    refuse_cell(reading, faults->blank.first, reading_column_for(reading, ROLE_POINTS),
                "is empty, and a card needs its points", problem);
    tell_of_all(&faults->blank, reading, "no points", problem);
    problem_fix(problem, json_pack("{ss}", "blank_points", "zero"), "Count blank points as 0");
    if (cards)
        offer_to_skip(json_pack("{ss}", "blank_points", "skip"), faults->blank.count, "no points",
                      problem);
}

/* 2GG or {G}, in a column of costs that was taken for counts since most are bare numbers. */
static bool is_mana_among_numbers(const reading_t *reading, const column_t *column,
                                  const char *cell) {
    const char *symbols = cell + strspn(cell, "0123456789");
    return reading->options->notation == NOTATION_ANY && !reading->resources_chosen &&
           !reading->cost_group && reading_column_for(reading, ROLE_COST) == NO_COLUMN &&
           (column->meaning == MEANS_COST || column->meaning == MEANS_COST_LIKE) &&
           strpbrk(symbols, "WUBRG{") && !symbols[strspn(symbols, "WUBRGCX{}0123456789")];
}

static void refuse_bad(faults_t *faults, const reading_t *reading, size_t cards,
                       problem_t *problem) {
    const column_t *column = &reading->columns[faults->column];
    const char *cell = grid_cell(&reading->grid, faults->bad.first, faults->column);
    refuse_cell(reading, faults->bad.first, faults->column, buffer_text(&faults->complaint),
                problem);
    tell_of_all(&faults->bad, reading, "bad cells", problem);
    notice_t *notice = problem_notice(problem);
    bool is_guessed = column->role == ROLE_RESOURCE && !column->chosen;
    if (faults->suits_mana || (is_guessed && is_mana_among_numbers(reading, column, cell)))
        cost_offer_notation(notice, NOTATION_MANA);
    else if (is_guessed && !column->own_name && survey_is_ticks(column))
        notice_fix(notice, columns_patch(reading, &(columns_t){0}, ROLE_RESOURCE),
                   "Count each tick as 1");
    else if (is_guessed &&
             (column->is_doubtful || (faults->in_column > 2 &&
                                      faults->in_column * ROWS_PER_SLIP > reading->grid.row_count)))
        columns_offer(notice, reading, ONE_COLUMN(faults->column), ROLE_IGNORED);
    if (cards > faults->spared)
        offer_to_skip(json_pack("{sb}", "skip_bad_rows", true), faults->bad.count + faults->spared,
                      "a bad cell", problem);
}

bool faults_settle(faults_t *faults, const reading_t *reading, size_t cards, problem_t *problem) {
    const sheet_options_t *options = reading->options;
    bool skips_bad = options->skip_bad_rows && cards;
    bool skips_blank =
        skips_bad || (options->blank_points == BLANK_POINTS_SKIP && (cards || faults->bad.count));
    /* Blanks come first, since skipping the bad rows would drop them too. */
    if (faults->blank.count && !skips_blank) {
        refuse_blanks(faults, reading, cards, problem);
        return false;
    }
    if (faults->bad.count && !skips_bad) {
        refuse_bad(faults, reading, cards, problem);
        return false;
    }
    lines_warn(&faults->bad, reading, "skipped_rows", "skipped for a bad cell.");
    notice_t *notice =
        lines_warn(&faults->blank, reading, "skipped_rows", "skipped for having no points.");
    if (options->blank_points == SHEET_UNSET)
        notice_fix(notice, json_pack("{ss}", "blank_points", "zero"), "Count blank points as 0");
    return true;
}
