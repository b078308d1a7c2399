#include "handlers/penney/handle.h"

#include "handlers/penney/opening/answer.h"
#include "handlers/penney/opening/request.h"

static bool solve(opening_answer_t *answer, problem_t *problem) {
    const penney_survey_t *request = answer->request;
    if (!penney_best_opening(&answer->best, &request->rules.game, (size_t)request->length,
                             &(penney_budget_t){0}))
        return penney_refuse_work(&request->rules, PATH_KEY(NULL, "length"),
                                  "Comparing these openings", "Use a smaller length.", problem);
    penney_draw_chance(answer->draw, answer->best.outcome.wins, 2);
    return true;
}

static bool handle(const question_t *question, response_t *response) {
    penney_survey_t request;
    opening_answer_t answer = {.request = &request};
    bool valid = opening_request_read(&request, question->fields, &response->problem) &&
                 solve(&answer, &response->problem) &&
                 response_write(response, opening_json, opening_report, &answer);
    fmpq_clear(answer.draw);
    penney_opening_free(&answer.best);
    penney_rules_free(&request.rules);
    return valid;
}

static const part_t parts[] = {{.name = "openings"}, {0}};

const handler_t penney_opening_handler = {
    .title = "The best opening",
    .form = {penney_survey_fields, .example = "{\"length\": 3}"},
    .parts = parts,
    .handle = handle,
};
