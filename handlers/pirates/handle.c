#include "handlers/pirates/handle.h"

#include "handlers/pirates/answer.h"
#include "solvers/pirates/limits.h"

static bool handle(const question_t *question, response_t *response) {
    pirates_request_t request;
    const char *part = response->is_part_chosen ? response->parts->include : NULL;
    bool valid = pirates_request_read(&request, question->fields, part, &response->problem);
    if (valid) {
        const pirates_game_t *game = &request.question.game;
        pirates_solved_t solved = {&request, .answer = pirates_answer(&request.question)};
        solved.split = pirates_outcome_split(&solved.answer.outcome);
        solved.rounds = request.wants_rounds ? pirates_history(game) : NULL;
        valid = response_write(response, pirates_json, pirates_report, &solved);
        pirates_answer_free(&solved.answer);
        pirates_history_free(solved.rounds, game);
    }
    pirates_request_free(&request);
    return valid;
}

static const part_t parts[] = {
    {.name = "split"},
    {"votes", .include = "votes"},
    {"rounds", .include = "rounds"},
    {"crews", .include = "crews"},
    {"ballot", .needs = "No proposal was put to the vote."},
    {0},
};

static const limit_t limits[] = {
    {"amount", .value = LIMIT_PIRATES_AMOUNT},
    {"crew", .value = LIMIT_PIRATES_CREW},
    {"crew_other_rules", .value = LIMIT_PIRATES_CREW_OTHER_RULES},
    {"crew_one_by_one", .value = LIMIT_PIRATES_CREW_ONE_BY_ONE},
    {"crew_with_rounds", .value = LIMIT_PIRATES_CREW_WITH_ROUNDS},
    {"crew_with_crews", .value = LIMIT_PIRATES_CREW_WITH_CREWS},
    {"crew_with_vote_list", .value = LIMIT_PIRATES_CREW_WITH_VOTE_LIST},
    {"ranks", .value = LIMIT_PIRATES_RANKS},
    {0},
};

const handler_t pirates_handler = {
    .title = "The pirates' split",
    .form = {pirates_fields, .example = "{\"pirates\": 5, \"coins\": 100}"},
    .parts = parts,
    .limits = limits,
    .handle = handle,
};
