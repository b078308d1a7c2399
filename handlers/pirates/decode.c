#include "handlers/pirates/decode.h"

#include <stdlib.h>

#include <flint/fmpz.h>

#include "base/count.h"
#include "base/memory.h"
#include "handlers/fields.h"
#include "solvers/pirates/limits.h"

/* The allocation shown unasked when the whole one would be over the limit. */
enum {
    FIRST_RANKS = 1000
};

const char *const pirates_favour_names[] = {
    [PIRATES_FAVOUR_JUNIOR] = "junior", [PIRATES_FAVOUR_SENIOR] = "senior", NULL};

static const path_t at_pirates = {.key = "pirates"}, at_rules = {.key = "rules"},
                    at_ranks = {.key = "ranks"}, at_include = {.key = "include"},
                    at_proposal = {.key = "proposal"};

static bool check_crew(int64_t pirates, int64_t limit, const char *circumstance,
                       const char *way_out, problem_t *problem) {
    return pirates <= limit ||
           problem_over_limit(problem, &at_pirates, limit,
                              "With %s, pirates may be at most %s. Send a smaller crew, or %s.",
                              circumstance, grouped(limit).text, way_out);
}

static bool check_one_by_one(int64_t pirates, const char *circumstance, problem_t *problem) {
    return check_crew(pirates, LIMIT_PIRATES_CREW_ONE_BY_ONE, circumstance, "leave that out",
                      problem);
}

/* A list with an amount for each pirate. `limit` bounds each one, or is 0. */
static bool read_amounts(json_t *list, const path_t *at, int64_t pirates, int64_t limit,
                         int64_t **amounts, problem_t *problem) {
    size_t count = json_array_size(list);
    if ((int64_t)count != pirates)
        return problem_invalid(
            problem, at, "%s needs one amount for each pirate, senior first: %s, not %s.",
            path_name(at).text, grouped(pirates).text, grouped((int64_t)count).text);
    *amounts = memory_alloc(count, sizeof **amounts);
    for (size_t i = 0; i < count; i++) {
        const field_t amount = {.integer = &(*amounts)[i], .limit = limit};
        if (!field_read(json_array_get(list, i), PATH_INDEX(at, i), &amount, problem))
            return false;
    }
    return true;
}

static bool read_trait(json_t *value, const char *name, int64_t pirates, pirates_trait_t *trait,
                       problem_t *problem) {
    const path_t *at = PATH_KEY(&at_rules, name);
    if (!value)
        return true;
    if (json_is_array(value))
        return check_one_by_one(pirates, "a list for greed or minimum", problem) &&
               read_amounts(value, at, pirates, LIMIT_PIRATES_AMOUNT, &trait->each, problem);
    if (!json_is_number(value))
        return problem_invalid(problem, at,
                               "%s must be a whole number, or a list with one for each pirate.",
                               path_name(at).text);
    const field_t amount = {.integer = &trait->all, .limit = LIMIT_PIRATES_AMOUNT};
    return field_read(value, at, &amount, problem);
}

static bool check_quorum(const fmpq_t quorum, bool strict, problem_t *problem) {
    if (fmpq_sgn(quorum) <= 0 || fmpq_cmp_ui(quorum, 1) > 0)
        return problem_invalid(problem, PATH_KEY(&at_rules, "quorum"),
                               "rules.quorum must be above 0 and at most 1: a share of the voters, "
                               "such as 0.5, \"2/3\" or \"60%%\".");
    if (strict && fmpq_is_one(quorum))
        return problem_invalid(problem, PATH_KEY(&at_rules, "strict"),
                               "rules.strict asks for more than the quorum, and no plan can get "
                               "more than every vote. Leave it out, or lower rules.quorum from 1.");
    return true;
}

static bool check_bloodlust(const fmpq_t bloodlust, problem_t *problem) {
    const path_t *at = PATH_KEY(&at_rules, "bloodlust");
    if (fmpq_sgn(bloodlust) < 0)
        return problem_invalid(problem, at, "rules.bloodlust must be at least 0.");
    if (fmpq_cmp_ui(bloodlust, LIMIT_PIRATES_AMOUNT) > 0)
        return problem_over_limit(problem, at, LIMIT_PIRATES_AMOUNT,
                                  "rules.bloodlust may be at most %s.",
                                  grouped(LIMIT_PIRATES_AMOUNT).text);
    return true;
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

static bool read_rules(json_t *rules, pirates_request_t *request, problem_t *problem) {
    pirates_game_t *game = &request->question.game;
    json_t *greed = NULL, *minimum = NULL;
    int favour = (int)game->favour;
    const field_t fields[] = {
        {"quorum", .rational = request->quorum},
        {"strict", .flag = &game->strict},
        {"proposer_votes", .flag = &game->proposer_votes},
        {"greed", .any = &greed},
        {"minimum", .any = &minimum},
        {"bloodlust", .rational = request->bloodlust},
        {"favour", .choice = &favour, .choices = pirates_favour_names},
    };
    if (!fields_read(rules, &at_rules, fields, COUNT_OF(fields), problem) ||
        !check_quorum(request->quorum, game->strict, problem) ||
        !check_bloodlust(request->bloodlust, problem) ||
        !read_trait(greed, "greed", game->pirates, &game->greed, problem) ||
        !read_trait(minimum, "minimum", game->pirates, &game->minimum, problem))
        return false;
    game->quorum = fraction_of(request->quorum);
    game->bloodlust = fraction_of(request->bloodlust);
    game->favour = (pirates_favour_t)favour;

    if (game->minimum.all)
        return check_one_by_one(game->pirates, "a minimum", problem);
    return pirates_rules_are_default(game) ||
           check_crew(game->pirates, LIMIT_PIRATES_CREW_OTHER_RULES,
                      "rules other than the defaults", "use the default rules", problem);
}

static bool read_include(json_t *include, pirates_request_t *request, problem_t *problem) {
    static const char *const names[] = {"votes", "rounds", NULL};
    bool *wanted[] = {&request->question.wants_votes, &request->wants_rounds};
    size_t index;
    json_t *name;
    json_array_foreach (include, index, name) {
        int part = 0;
        const field_t field = {.choice = &part, .choices = names};
        if (!field_read(name, PATH_INDEX(&at_include, index), &field, problem))
            return false;
        *wanted[part] = true;
    }
    int64_t pirates = request->question.game.pirates;
    if (request->wants_rounds)
        return check_crew(pirates, LIMIT_PIRATES_CREW_WITH_ROUNDS, "\"rounds\" included",
                          "leave that out", problem);
    return !request->question.wants_votes ||
           check_one_by_one(pirates, "\"votes\" included", problem);
}

static bool read_proposal(json_t *list, pirates_question_t *question, problem_t *problem) {
    const pirates_game_t *game = &question->game;
    if (!check_one_by_one(game->pirates, "a proposal", problem) ||
        !read_amounts(list, &at_proposal, game->pirates, 0, &question->proposal, problem))
        return false;
    __int128_t sum = 0;
    for (int64_t i = 0; i < game->pirates; i++)
        sum += question->proposal[i];
    return sum == game->coins ||
           problem_invalid(problem, &at_proposal,
                           "proposal must add up to coins, which is %s, but adds up to %s.",
                           grouped(game->coins).text,
                           sum <= INT64_MAX ? grouped((int64_t)sum).text : "far more");
}

static bool read_ranks(json_t *object, int64_t pirates, pirates_ranks_t *ranks,
                       problem_t *problem) {
    const field_t fields[] = {
        {"from", .integer = &ranks->from, .required = true, .min = 1},
        {"to", .integer = &ranks->to, .required = true, .min = 1},
    };
    if (!fields_read(object, &at_ranks, fields, COUNT_OF(fields), problem))
        return false;
    if (ranks->from > pirates || ranks->to > pirates) {
        const path_t *at = PATH_KEY(&at_ranks, ranks->from > pirates ? "from" : "to");
        return problem_invalid(problem, at, "%s is beyond the crew, whose ranks are 1 to %s.",
                               path_name(at).text, grouped(pirates).text);
    }
    if (ranks->to < ranks->from)
        return problem_invalid(problem, PATH_KEY(&at_ranks, "to"),
                               "ranks.to must be at least ranks.from, which is %s.",
                               grouped(ranks->from).text);
    if (pirates_ranks_count(*ranks) > LIMIT_PIRATES_RANKS)
        return problem_over_limit(problem, &at_ranks, LIMIT_PIRATES_RANKS,
                                  "ranks may span at most %s pirates. Ask for them in parts.",
                                  grouped(LIMIT_PIRATES_RANKS).text);
    return true;
}

bool pirates_decode(json_t *body, pirates_request_t *request, problem_t *problem) {
    *request = (pirates_request_t){.question.game = pirates_game(0, 0)};
    pirates_question_t *question = &request->question;
    pirates_game_t *game = &question->game;
    fmpq_init(request->quorum);
    fmpq_init(request->bloodlust);
    fmpq_set_ui(request->quorum, (ulong)game->quorum.numerator, (ulong)game->quorum.denominator);

    json_t *rules = NULL, *ranks = NULL, *include = NULL, *proposal = NULL;
    const field_t fields[] = {
        {"pirates", .integer = &game->pirates, .required = true, .min = 1,
         .limit = LIMIT_PIRATES_CREW},
        {"coins", .integer = &game->coins, .required = true, .limit = LIMIT_PIRATES_AMOUNT},
        {"rules", .object = &rules},
        {"ranks", .object = &ranks},
        {"include", .list = &include},
        {"proposal", .list = &proposal},
    };
    if (!fields_read(body, NULL, fields, COUNT_OF(fields), problem))
        return false;
    question->ranks =
        (pirates_ranks_t){1, game->pirates <= LIMIT_PIRATES_RANKS ? game->pirates : FIRST_RANKS};

    /* In order of their limits on the crew, so that the tightest is the one reported. */
    return (!include || read_include(include, request, problem)) &&
           (!proposal || read_proposal(proposal, question, problem)) &&
           (!rules || read_rules(rules, request, problem)) &&
           (!ranks || read_ranks(ranks, game->pirates, &question->ranks, problem));
}

void pirates_request_free(pirates_request_t *request) {
    free(request->question.game.greed.each);
    free(request->question.game.minimum.each);
    free(request->question.proposal);
    fmpq_clear(request->quorum);
    fmpq_clear(request->bloodlust);
}
