#include "handlers/pirates/request.h"

#include <stdlib.h>

#include <flint/fmpz.h>

#include "base/memory.h"
#include "solvers/pirates/limits.h"

/* The allocation shown unasked when the whole one would be over the limit. */
enum {
    FIRST_RANKS = 1000
};

const char *const pirates_favour_names[] = {
    [PIRATES_FAVOUR_JUNIOR] = "junior", [PIRATES_FAVOUR_SENIOR] = "senior", NULL};
static const char *const extras[] = {"votes", "rounds", NULL};

#define IN(member) FIELD_IN(pirates_request_t, member)
#define AMOUNT(label) FIELD_ITEM(label, FIELD_INTEGER, .limit = LIMIT_PIRATES_AMOUNT)

static const field_t rules_fields[] = {
    {"quorum", "The quorum", IN(quorum)},
    {"strict", "Whether a plan needs more than the quorum", IN(question.game.strict)},
    {"proposer_votes", "Whether the proposer votes", IN(question.game.proposer_votes)},
    {"greed", "The greed", IN(greed), .list = AMOUNT("Pirate #'s greed"), .or_one = true},
    {"minimum", "The minimum", IN(minimum), .list = AMOUNT("Pirate #'s minimum"), .or_one = true},
    {"bloodlust", "The bloodlust", IN(bloodlust)},
    {"favour", "The favoured side", IN(question.game.favour), .choices = pirates_favour_names},
    {0},
};

static const field_t ranks_fields[] = {
    {"from", "The first rank", IN(question.ranks.from), .required = true, .min = 1},
    {"to", "The last rank", IN(question.ranks.to), .required = true, .min = 1},
    {0},
};

const field_t pirates_fields[] = {
    {"pirates", "The number of pirates", IN(question.game.pirates), .required = true, .min = 1,
     .limit = LIMIT_PIRATES_CREW},
    {"coins", "The number of coins", IN(question.game.coins), .required = true,
     .limit = LIMIT_PIRATES_AMOUNT},
    {"rules", "The rules", .members = rules_fields},
    {"ranks", "The ranks to show", .members = ranks_fields},
    {"include", "The list of extras", IN(include),
     .list = FIELD_ITEM("Extra #", FIELD_CHOICE, .choices = extras)},
    {"proposal", "The proposal", IN(proposal),
     .list = FIELD_ITEM("Pirate #'s share", .type = FIELD_INTEGER)},
    {0},
};

static const path_t at_pirates = {.key = "pirates"}, at_rules = {.key = "rules"},
                    at_ranks = {.key = "ranks"}, at_proposal = {.key = "proposal"};

/* `cause` is the field that sets this limit, which the fix leaves out. */
static bool check_crew(int64_t pirates, int64_t limit, const char *circumstance,
                       const path_t *cause, problem_t *problem) {
    if (pirates <= limit)
        return true;
    problem_over_limit(problem, &at_pirates, limit, "With %s, there may be at most %s pirates.",
                       circumstance, grouped(limit).text);
    return problem_fix(problem, path_patch(cause, json_null()), "Do without %s", circumstance);
}

/* A list with an amount for each pirate. */
static bool read_amounts(json_t *list, const path_t *at, const field_t *field, int64_t pirates,
                         int64_t **amounts, problem_t *problem) {
    size_t count = json_array_size(list);
    if ((int64_t)count != pirates)
        return problem_invalid(problem, at,
                               "%s needs one amount for each pirate, senior first: %s, not %s.",
                               field->label, grouped(pirates).text, grouped((int64_t)count).text);
    *amounts = memory_alloc(count, sizeof **amounts);
    for (size_t i = 0; i < count; i++)
        if (!field_read(json_array_get(list, i), PATH_INDEX(at, i), field->list, *amounts + i,
                        problem))
            return false;
    return true;
}

static bool read_trait(json_t *value, const char *name, int64_t pirates, pirates_trait_t *trait,
                       problem_t *problem) {
    const path_t *at = PATH_KEY(&at_rules, name);
    const field_t *field = fields_find(rules_fields, name);
    if (!json_is_array(value))
        return !value || field_read(value, at, AMOUNT(field->label), &trait->all, problem);
    return check_crew(pirates, LIMIT_PIRATES_CREW_ONE_BY_ONE, "an amount for each pirate", at,
                      problem) &&
           read_amounts(value, at, field, pirates, &trait->each, problem);
}

static bool check_quorum(const fmpq_t quorum, bool strict, problem_t *problem) {
    const path_t *at = PATH_KEY(&at_rules, "strict");
    if (fmpq_sgn(quorum) <= 0 || fmpq_cmp_ui(quorum, 1) > 0)
        return problem_invalid(problem, PATH_KEY(&at_rules, "quorum"),
                               "The quorum must be above 0 and at most 1: a share of the voters, "
                               "such as 0.5, 2/3 or 60%%.");
    if (!strict || !fmpq_is_one(quorum))
        return true;
    problem_invalid(problem, at, "No plan can get more than every vote.");
    return problem_fix(problem, path_patch(at, json_false()), "Let every vote be enough");
}

static bool check_bloodlust(const fmpq_t bloodlust, problem_t *problem) {
    const path_t *at = PATH_KEY(&at_rules, "bloodlust");
    if (fmpq_sgn(bloodlust) < 0)
        return problem_invalid(problem, at, "The bloodlust must be at least 0.");
    return fmpq_cmp_ui(bloodlust, LIMIT_PIRATES_AMOUNT) <= 0 ||
           problem_over_limit(problem, at, LIMIT_PIRATES_AMOUNT, "The bloodlust may be at most %s.",
                              grouped(LIMIT_PIRATES_AMOUNT).text);
}

static __uint128_t wide_integer(const fmpz_t number) {
    ulong high, low;
    fmpz_get_uiui(&high, &low, number);
    return (__uint128_t)high << 64 | low;
}

static pirates_fraction_t fraction_of(const fmpq_t number) {
    return (pirates_fraction_t){wide_integer(fmpq_numref(number)),
                                wide_integer(fmpq_denref(number))};
}

static bool read_rules(pirates_request_t *request, problem_t *problem) {
    pirates_game_t *game = &request->question.game;
    if (!check_quorum(request->quorum, game->strict, problem) ||
        !check_bloodlust(request->bloodlust, problem) ||
        !read_trait(request->greed, "greed", game->pirates, &game->greed, problem) ||
        !read_trait(request->minimum, "minimum", game->pirates, &game->minimum, problem))
        return false;
    game->quorum = fraction_of(request->quorum);
    game->bloodlust = fraction_of(request->bloodlust);
    if (game->minimum.all)
        return check_crew(game->pirates, LIMIT_PIRATES_CREW_ONE_BY_ONE, "a minimum",
                          PATH_KEY(&at_rules, "minimum"), problem);
    return pirates_rules_are_default(game) ||
           check_crew(game->pirates, LIMIT_PIRATES_CREW_OTHER_RULES,
                      "rules other than the classic ones", &at_rules, problem);
}

static bool read_include(pirates_request_t *request, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "include");
    int64_t pirates = request->question.game.pirates;
    request->question.wants_votes = field_lists(request->include, "votes");
    request->wants_rounds = field_lists(request->include, "rounds");
    if (request->wants_rounds)
        return check_crew(pirates, LIMIT_PIRATES_CREW_WITH_ROUNDS, "every round listed", at,
                          problem);
    return !request->question.wants_votes ||
           check_crew(pirates, LIMIT_PIRATES_CREW_ONE_BY_ONE, "every vote listed", at, problem);
}

static bool read_proposal(json_t *list, pirates_question_t *question, problem_t *problem) {
    const pirates_game_t *game = &question->game;
    if (!check_crew(game->pirates, LIMIT_PIRATES_CREW_ONE_BY_ONE, "a proposal", &at_proposal,
                    problem) ||
        !read_amounts(list, &at_proposal, fields_find(pirates_fields, "proposal"), game->pirates,
                      &question->proposal, problem))
        return false;
    __int128_t sum = 0;
    for (int64_t i = 0; i < game->pirates; i++)
        sum += question->proposal[i];
    return sum == game->coins ||
           problem_invalid(problem, &at_proposal,
                           "The proposal must add up to the %s coins, but adds up to %s.",
                           grouped(game->coins).text,
                           sum <= INT64_MAX ? grouped((int64_t)sum).text : "far more");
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

bool pirates_request_read(pirates_request_t *request, json_t *fields, problem_t *problem) {
    *request = (pirates_request_t){.question.game = pirates_game(0, 0)};
    pirates_question_t *question = &request->question;
    const pirates_game_t *game = &question->game;
    fmpq_init(request->quorum);
    fmpq_init(request->bloodlust);
    fmpq_set_ui(request->quorum, (ulong)game->quorum.numerator, (ulong)game->quorum.denominator);
    if (!fields_read(fields, NULL, pirates_fields, request, problem))
        return false;
    if (!question->ranks.from)
        question->ranks = (pirates_ranks_t){1, game->pirates <= LIMIT_PIRATES_RANKS ? game->pirates
                                                                                    : FIRST_RANKS};
    /* In order of their limits on the crew, so that the tightest is the one reported. */
    return read_include(request, problem) &&
           (!request->proposal || read_proposal(request->proposal, question, problem)) &&
           read_rules(request, problem) && check_ranks(question->ranks, game->pirates, problem);
}

void pirates_request_free(pirates_request_t *request) {
    free(request->question.game.greed.each);
    free(request->question.game.minimum.each);
    free(request->question.proposal);
    fmpq_clear(request->quorum);
    fmpq_clear(request->bloodlust);
}
