#include "handlers/penney/handle.h"

#include <flint/fmpq_vec.h>

#include "base/count.h"
#include "handlers/penney/table/answer.h"
#include "handlers/penney/table/request.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/race/race.h"
#include "solvers/penney/strategy/equilibrium.h"

static bool refuse_mix(problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "equilibrium");
    problem_over_limit(problem, at, penney_work_limit(),
                       "The unbeatable mix has so many patterns that finding it would take too "
                       "long. Use a smaller length or simpler chances.");
    return problem_fix(problem, path_patch(at, json_false()), "Do without the mix");
}

static bool solve(table_answer_t *answer, const table_request_t *request, problem_t *problem) {
    const penney_rules_t *rules = &request->survey.rules;
    penney_table_t *table = &answer->table;
    if (!penney_table_plan(table, &rules->game, (size_t)request->survey.length,
                           &(penney_budget_t){0}))
        return penney_refuse_work(rules, PATH_KEY(NULL, "length"), "This table",
                                  "Use a smaller length.", problem);
    if (request->wants_equilibrium && penney_mix_is_hopeless(table))
        return refuse_mix(problem);
    penney_table_solve(table);
    answer->cycle_start = penney_table_cycle_start(table);
    answer->draws = _fmpq_vec_init((slong)table->count);
    for (size_t rank = 0; rank < table->count; rank++)
        penney_table_draw(answer->draws + rank, table, table->replies[rank], rank);
    if (!rules->game.tosses)
        answer->waits = penney_waiting_times(
            &rules->game, (penney_lineup_t){.patterns = table->patterns, .players = table->count});
    return !request->wants_equilibrium ||
           (answer->shares = penney_equilibrium(table, &answer->rounded)) || refuse_mix(problem);
}

static bool handle(const question_t *question, response_t *response) {
    table_request_t request;
    table_answer_t answer = {.survey = &request.survey};
    bool valid = table_request_read(&request, question->fields, &response->problem) &&
                 solve(&answer, &request, &response->problem) &&
                 response_write(response, table_json, table_report, &answer);
    fmpq *vectors[] = {answer.draws, answer.waits, answer.shares};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        if (vectors[i])
            _fmpq_vec_clear(vectors[i], (slong)answer.table.count);
    penney_table_free(&answer.table);
    penney_rules_free(&request.survey.rules);
    return valid;
}

static const part_t parts[] = {{.name = "matrix"}, {.name = "replies"}, {0}};

const handler_t penney_table_handler = {
    .title = "Every pattern against every other",
    .form = {table_fields, .example = "{\"length\": 3}"},
    .parts = parts,
    .handle = handle,
};
