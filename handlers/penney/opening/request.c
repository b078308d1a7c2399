#include "handlers/penney/opening/request.h"

#include "solvers/penney/strategy/opening.h"

bool opening_request_read(penney_survey_t *request, json_t *fields, problem_t *problem) {
    if (!penney_survey_read(request, fields, penney_survey_fields, request, problem))
        return false;
    const penney_game_t *game = &request->rules.game;
    size_t length = (size_t)request->length, most = penney_most_openings(game, length);
    if (most == SIZE_MAX || penney_pattern_count(game, length, most) <= most)
        return true;
    const path_t *at = PATH_KEY(NULL, "length");
    size_t longest = penney_longest_length(game, most);
    problem_over_limit(
        problem, at, (int64_t)most,
        "In this game at most %s openings can be compared, so the length may be at most %zu.",
        grouped((int64_t)most).text, longest);
    return problem_fix(problem, path_patch(at, json_integer((json_int_t)longest)),
                       "Use a length of %zu", longest);
}
