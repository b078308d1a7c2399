#include "handlers/penney/table/request.h"

#include "solvers/penney/cost.h"
#include "solvers/penney/limits.h"

const field_t table_fields[] = {
    {.members = penney_survey_fields, .offset = offsetof(table_request_t, survey)},
    {"equilibrium", "Whether to find the unbeatable mix",
     FIELD_IN(table_request_t, wants_equilibrium)},
    {0},
};

static bool check_size(const penney_survey_t *survey, problem_t *problem) {
    const penney_game_t *game = &survey->rules.game;
    const path_t *at = PATH_KEY(NULL, "length");
    size_t count = penney_pattern_count(game, (size_t)survey->length, LIMIT_PENNEY_TABLE_PATTERNS);
    if (count > LIMIT_PENNEY_TABLE_PATTERNS) {
        size_t longest = penney_longest_length(game, LIMIT_PENNEY_TABLE_PATTERNS);
        problem_over_limit(
            problem, at, LIMIT_PENNEY_TABLE_PATTERNS,
            "A table may hold at most %d patterns, so in this game the length may be at most %zu.",
            LIMIT_PENNEY_TABLE_PATTERNS, longest);
        return problem_fix(problem, path_patch(at, json_integer((json_int_t)longest)),
                           "Use a length of %zu", longest);
    }
    double tosses = game->tosses ? (double)game->tosses : 2 * (double)survey->length;
    double fraction_digits = 2 * tosses * penney_bits_per_toss(game) * (M_LN2 / M_LN10);
    return (double)(count * count) * fraction_digits <= LIMIT_PENNEY_TABLE_DIGITS ||
           problem_over_limit(problem, at, LIMIT_PENNEY_TABLE_DIGITS,
                              "The exact chances in this table could run to more than %s digits. "
                              "Use a smaller length, %s.",
                              grouped(LIMIT_PENNEY_TABLE_DIGITS).text,
                              game->tosses ? "or fewer tosses" : "or simpler chances");
}

bool table_request_read(table_request_t *request, json_t *fields, problem_t *problem) {
    request->wants_equilibrium = true;
    return penney_survey_read(&request->survey, fields, table_fields, request, problem) &&
           check_size(&request->survey, problem);
}
