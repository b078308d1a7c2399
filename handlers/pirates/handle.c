#include "handlers/pirates/handle.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/pirates/answer.h"
#include "solvers/pirates/limits.h"
#include "solvers/pirates/rounds.h"

static int64_t *play_rounds(const pirates_game_t *game) {
    int64_t *shares = memory_alloc(pirates_round_start(game->pirates + 1), sizeof *shares);
    pirates_rounds_t rounds = pirates_rounds_start(game);
    while (pirates_rounds_next(&rounds))
        memcpy(shares + pirates_round_start(rounds.crew), pirates_rounds_allocation(&rounds),
               (size_t)rounds.crew * sizeof *shares);
    pirates_rounds_free(&rounds);
    return shares;
}

static bool handle(const question_t *question, response_t *response) {
    pirates_request_t request;
    bool valid = pirates_request_read(&request, question->fields, &response->problem);
    if (valid) {
        pirates_solved_t solved = {&request, pirates_answer(&request.question),
                                   request.wants_rounds ? play_rounds(&request.question.game)
                                                        : NULL};
        valid = response_write(response, pirates_json, pirates_report, &solved);
        pirates_answer_free(&solved.answer);
        free(solved.rounds);
    }
    pirates_request_free(&request);
    return valid;
}

static const part_t parts[] = {
    {.name = "split"},
    {"votes", .include = "votes"},
    {"rounds", .include = "rounds"},
    {0},
};

static const limit_t limits[] = {
    {"amount", .value = LIMIT_PIRATES_AMOUNT},
    {"crew", .value = LIMIT_PIRATES_CREW},
    {"crew_other_rules", .value = LIMIT_PIRATES_CREW_OTHER_RULES},
    {"crew_one_by_one", .value = LIMIT_PIRATES_CREW_ONE_BY_ONE},
    {"crew_with_rounds", .value = LIMIT_PIRATES_CREW_WITH_ROUNDS},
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
