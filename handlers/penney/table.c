#include "handlers/penney/table.h"

#include <flint/fmpq_vec.h>

#include "base/count.h"
#include "handlers/body.h"
#include "handlers/exact.h"
#include "handlers/penney/penney.h"
#include "handlers/penney/view.h"
#include "handlers/writer.h"
#include "solvers/penney/equilibrium.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/race.h"

static bool check_size(const penney_survey_t *survey, problem_t *problem) {
    const penney_game_t *game = &survey->rules.game;
    const path_t *at = PATH_KEY(NULL, "length");
    size_t count = penney_pattern_count(game, (size_t)survey->length, LIMIT_PENNEY_TABLE_PATTERNS);
    if (count > LIMIT_PENNEY_TABLE_PATTERNS)
        return problem_over_limit(
            problem, at, LIMIT_PENNEY_TABLE_PATTERNS,
            "A table may hold at most %d patterns, so in this game length may be at most %zu.",
            LIMIT_PENNEY_TABLE_PATTERNS, penney_longest_length(game, LIMIT_PENNEY_TABLE_PATTERNS));
    double tosses = game->tosses ? (double)game->tosses : 2 * (double)survey->length;
    double fraction_digits = 2 * tosses * penney_bits_per_toss(game) * (M_LN2 / M_LN10);
    if ((double)(count * count) * fraction_digits > LIMIT_PENNEY_TABLE_DIGITS)
        return problem_over_limit(problem, at, LIMIT_PENNEY_TABLE_DIGITS,
                                  "The exact chances in this table could run to more than %s "
                                  "digits. Use a smaller length, %s.",
                                  grouped(LIMIT_PENNEY_TABLE_DIGITS).text,
                                  game->tosses ? "or fewer tosses" : "or simpler chances");
    return true;
}

static bool solve(penney_survey_t *survey, problem_t *problem) {
    const penney_game_t *game = &survey->rules.game;
    penney_table_t *table = &survey->table;
    if (!penney_table_plan(table, game, (size_t)survey->length, &(penney_budget_t){0}))
        return penney_refuse_work(&survey->rules, PATH_KEY(NULL, "length"), "This table",
                                  "Use a smaller length.", problem);
    penney_table_solve(table);
    if (!game->tosses)
        survey->waits =
            penney_waiting_times(game, (penney_lineup_t){table->patterns, table->count});
    if (!survey->wants_equilibrium)
        return true;
    survey->shares = penney_equilibrium(table, &survey->rounded);
    return survey->shares ||
           problem_over_limit(problem, PATH_KEY(NULL, "equilibrium"), LIMIT_PENNEY_WORK,
                              "The unbeatable mix has so many patterns that finding it "
                              "would take too long. Use a smaller length or simpler chances, or "
                              "send \"equilibrium\": false.");
}

static void write_matrix(const penney_table_t *table, buffer_t *out) {
    write_list(out, "matrix");
    for (size_t row = 0; row < table->count; row++) {
        write_list(out, NULL);
        for (size_t column = 0; column < table->count; column++)
            write_exact(out, NULL, row == column ? NULL : penney_table_wins(table, row, column));
        write_list_end(out);
    }
    write_list_end(out);
}

static void write_replies(penney_survey_t *survey, buffer_t *out) {
    const penney_table_t *table = &survey->table;
    fmpq_t draw;
    fmpq_init(draw);
    write_list(out, "replies");
    for (size_t rank = 0; rank < table->count; rank++) {
        size_t reply = table->replies[rank];
        penney_table_draw(draw, table, reply, rank);
        write_object(out, NULL);
        write_string(out, "pattern", penney_rank_text(survey, rank));
        write_string(out, "reply", penney_rank_text(survey, reply));
        write_exact(out, "reply_wins", penney_table_wins(table, reply, rank));
        write_exact(out, "draw", draw);
        penney_write_odds(out, "reply_odds", penney_table_wins(table, reply, rank),
                          penney_table_wins(table, rank, reply));
        if (survey->waits)
            penney_write_wait(out, &survey->waits[rank]);
        write_object_end(out);
    }
    write_list_end(out);
    fmpq_clear(draw);
}

static void write_cycle(penney_survey_t *survey, buffer_t *out) {
    write_list(out, "cycle");
    size_t start = penney_table_cycle_start(&survey->table), rank = start;
    do {
        write_string(out, NULL, penney_rank_text(survey, rank));
        rank = survey->table.replies[rank];
    } while (rank != start);
    write_list_end(out);
}

static void write_equilibrium(penney_survey_t *survey, buffer_t *out) {
    write_list(out, "equilibrium");
    for (size_t rank = 0; rank < survey->table.count; rank++) {
        const fmpq *share = &survey->shares[rank];
        if (fmpq_is_zero(share))
            continue;
        write_object(out, NULL);
        write_string(out, "pattern", penney_rank_text(survey, rank));
        write_decimal(out, "share", fmpq_numref(share), fmpq_denref(share));
        write_object_end(out);
    }
    write_list_end(out);
    write_flag(out, "equilibrium_rounded", survey->rounded);
}

static void write_json(penney_survey_t *survey, buffer_t *out) {
    write_object(out, NULL);
    penney_write_rules(out, &survey->rules);
    write_integer(out, "length", survey->length);
    write_list(out, "patterns");
    for (size_t rank = 0; rank < survey->table.count; rank++)
        write_string(out, NULL, penney_rank_text(survey, rank));
    write_list_end(out);
    write_matrix(&survey->table, out);
    write_replies(survey, out);
    write_cycle(survey, out);
    if (survey->shares)
        write_equilibrium(survey, out);
    write_object_end(out);
}

bool penney_handle_table(const request_t *request, buffer_t *answer, problem_t *problem) {
    json_t *root = body_parse_request(request, problem);
    penney_survey_t survey = {.wants_equilibrium = true};
    const field_t fields[] = {
        penney_length_field(&survey.length),
        {"equilibrium", .flag = &survey.wants_equilibrium},
    };
    bool solved = root &&
                  penney_rules_read(&survey.rules, root, fields, COUNT_OF(fields), problem) &&
                  penney_check_choice(&survey.rules, problem) && check_size(&survey, problem) &&
                  solve(&survey, problem);
    if (solved)
        (request->wants_text ? penney_table_text : write_json)(&survey, answer);
    if (survey.shares)
        _fmpq_vec_clear(survey.shares, (slong)survey.table.count);
    if (survey.waits)
        _fmpq_vec_clear(survey.waits, (slong)survey.table.count);
    penney_table_free(&survey.table);
    penney_rules_free(&survey.rules);
    json_decref(root);
    return solved;
}
