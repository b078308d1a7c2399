#include "handlers/pirates/request.h"

#include <stdlib.h>

#include "base/count.h"
#include "handlers/pirates/lists.h"
#include "solvers/pirates/limits.h"

/* The allocation shown unasked when the whole one would be over the limit. */
enum {
    FIRST_RANKS = 1000
};

static const char *const extras[] = {"votes", "rounds", "crews", NULL};

#define IN(member) FIELD_IN(pirates_request_t, member)

static const field_t ranks_fields[] = {
    {"from", "The first rank", IN(question.ranks.from), .required = true, .min = 1},
    {"to", "The last rank", IN(question.ranks.to), .required = true, .min = 1},
    {0},
};

const field_t pirates_fields[] = {
    {"pirates", "The number of pirates", IN(rules.game.pirates), .required = true, .min = 1,
     .limit = LIMIT_PIRATES_CREW},
    {"coins", "The number of coins", IN(rules.game.coins), .required = true,
     .limit = LIMIT_PIRATES_AMOUNT},
    {"rules", "The rules", .offset = offsetof(pirates_request_t, rules),
     .members = pirates_rules_fields},
    {"ranks", "The ranks to show", .members = ranks_fields},
    {"include", "The list of extras", IN(include),
     .list = FIELD_ITEM("Extra #", FIELD_CHOICE, .choices = extras)},
    {"proposal", "The proposal", IN(proposal),
     .list = FIELD_ITEM("Pirate #'s share", .type = FIELD_INTEGER)},
    {0},
};

static const path_t at_ranks = {.key = "ranks"}, at_proposal = {.key = "proposal"};

/* The fix keeps the other extras. None drops the very table asked for. */
static bool check_extra(const pirates_request_t *request, const char *extra, int64_t limit,
                        const char *circumstance, const char *part, problem_t *problem) {
    if (!field_lists(request->include, extra))
        return true;
    json_t *others = json_array();
    for (const char *const *other = extras; *other; other++)
        if (strcmp(*other, extra) != 0 && field_lists(request->include, *other))
            json_array_append_new(others, json_string(*other));
    json_t *without =
        part && strcmp(part, extra) == 0 ? NULL : json_pack("{sO}", "include", others);
    json_decref(others);
    return pirates_check_crew(request->rules.game.pirates, limit, circumstance, without, problem);
}

/* Gives pirate 1 what the others leave, for the fix. */
static bool check_sum(int64_t *proposal, const pirates_game_t *game, problem_t *problem) {
    __int128_t sum = 0;
    for (int64_t i = 0; i < game->pirates; i++)
        sum += proposal[i];
    if (sum == game->coins)
        return true;
    phrase_t total = sum <= INT64_MAX ? grouped((int64_t)sum) : (phrase_t){"far more"};
    problem_invalid(problem, &at_proposal,
                    "The proposal must add up to the %s coin%s, but adds up to %s.",
                    grouped(game->coins).text, plural(game->coins), total.text);
    if (sum - proposal[0] <= game->coins) {
        proposal[0] += game->coins - (int64_t)sum;
        problem_fix(problem, pirates_list_patch(&at_proposal, proposal, game->pirates),
                    "Let pirate 1 keep %s", grouped(proposal[0]).text);
    }
    if (sum <= LIMIT_PIRATES_AMOUNT)
        problem_fix(problem, json_pack("{sI}", "coins", (json_int_t)sum), "Share %s coin%s",
                    total.text, plural((int64_t)sum));
    return false;
}

/* In order of their limits on the crew, so that the tightest is the one reported. */
static bool check_options(pirates_request_t *request, json_t *fields, const char *part,
                          problem_t *problem) {
    return check_extra(request, "rounds", LIMIT_PIRATES_CREW_WITH_ROUNDS, "every round listed",
                       part, problem) &&
           check_extra(request, "votes", LIMIT_PIRATES_CREW_ONE_BY_ONE, "every vote listed", part,
                       problem) &&
           (!request->proposal ||
            pirates_check_crew(request->rules.game.pirates, LIMIT_PIRATES_CREW_ONE_BY_ONE,
                               "a proposal", path_patch(&at_proposal, json_null()), problem)) &&
           pirates_rules_check(&request->rules, json_object_get(fields, "rules"), problem) &&
           check_extra(request, "crews", LIMIT_PIRATES_CREW_WITH_CREWS, "every crew listed", part,
                       problem);
}

static bool read_lists(pirates_request_t *request, problem_t *problem) {
    pirates_rules_t *rules = &request->rules;
    const path_t *at = PATH_KEY(NULL, "rules");
    pirates_game_t *game = &rules->game;
    const field_t *table = pirates_rules_fields;
    const char *amount = "amount for each pirate, senior first";
    int64_t **shares = &request->question.proposal;
    const pirates_list_t lists[] = {
        {request->proposal, &at_proposal, fields_find(pirates_fields, "proposal"), amount, shares},
        {rules->greed, PATH_KEY(at, "greed"), fields_find(table, "greed"), amount,
         &game->greed.each},
        {rules->minimum, PATH_KEY(at, "minimum"), fields_find(table, "minimum"), amount,
         &game->minimum.each},
        {rules->votes, PATH_KEY(at, "votes"), fields_find(table, "votes"),
         "number for each size of crew, from 1 up", &game->votes},
    };
    return pirates_read_lists(lists, COUNT_OF(lists), game->pirates, problem) &&
           (!*shares || check_sum(*shares, game, problem)) &&
           (!game->votes || pirates_check_votes_within_crews(game->votes, game->pirates, problem));
}

static bool check_ranks(pirates_ranks_t ranks, int64_t pirates, problem_t *problem) {
    const path_t *at_to = PATH_KEY(&at_ranks, "to");
    if (ranks.from > pirates)
        return problem_invalid(problem, PATH_KEY(&at_ranks, "from"),
                               "The first rank is beyond the crew, whose ranks are 1 to %s.",
                               grouped(pirates).text);
    if (ranks.to < ranks.from)
        return problem_invalid(problem, at_to, "The last rank must be at least the first, %s.",
                               grouped(ranks.from).text);
    int64_t last = FLINT_MIN(pirates, ranks.from + LIMIT_PIRATES_RANKS - 1);
    if (ranks.to <= last)
        return true;
    if (ranks.to > pirates)
        problem_invalid(problem, at_to,
                        "The last rank is beyond the crew, whose ranks are 1 to %s.",
                        grouped(pirates).text);
    else
        problem_over_limit(problem, &at_ranks, LIMIT_PIRATES_RANKS,
                           "At most %s ranks can be shown at a time.",
                           grouped(LIMIT_PIRATES_RANKS).text);
    return problem_fix(problem, path_patch(at_to, json_integer(last)), "Stop at rank %s",
                       grouped(last).text);
}

bool pirates_request_read(pirates_request_t *request, json_t *fields, const char *part,
                          problem_t *problem) {
    *request = (pirates_request_t){0};
    pirates_rules_start(&request->rules);
    pirates_question_t *question = &request->question;
    const pirates_game_t *game = &request->rules.game;
    if (!fields_read(fields, NULL, pirates_fields, request, problem))
        return false;
    if (!question->ranks.from)
        question->ranks = (pirates_ranks_t){1, game->pirates <= LIMIT_PIRATES_RANKS ? game->pirates
                                                                                    : FIRST_RANKS};
    if (!check_options(request, fields, part, problem) || !read_lists(request, problem))
        return false;
    question->game = *game;
    question->wants_votes = field_lists(request->include, "votes");
    question->wants_crews = field_lists(request->include, "crews");
    request->wants_rounds = field_lists(request->include, "rounds");
    return check_ranks(question->ranks, game->pirates, problem);
}

void pirates_request_free(pirates_request_t *request) {
    pirates_rules_free(&request->rules);
    free(request->question.proposal);
}
