#include "handlers/pirates/rules.h"

#include <stdlib.h>

#include <flint/fmpz.h>

#include "handlers/pirates/lists.h"
#include "solvers/pirates/limits.h"

/* The crews that one refusal names. */
enum {
    MOST_NAMED = 10
};

const char *const pirates_favour_names[] = {[PIRATES_FAVOUR_JUNIOR] = "junior",
                                            [PIRATES_FAVOUR_SENIOR] = "senior",
                                            [PIRATES_FAVOUR_RANDOM] = "random",
                                            NULL};
const char *const pirates_risk_names[] = {[PIRATES_RISK_NEUTRAL] = "neutral",
                                          [PIRATES_RISK_CAUTIOUS] = "cautious",
                                          [PIRATES_RISK_HOPEFUL] = "hopeful",
                                          NULL};
const char *const pirates_rejected_names[] = {
    [PIRATES_REJECTED_DIES] = "dies", [PIRATES_REJECTED_EXPELLED] = "expelled", NULL};

#define IN(member) FIELD_IN(pirates_rules_t, member)
#define AMOUNT(label) FIELD_ITEM(label, FIELD_INTEGER, .limit = LIMIT_PIRATES_AMOUNT)

const field_t pirates_rules_fields[] = {
    {"quorum", "The quorum", IN(quorum)},
    {"strict", "Whether a plan needs more than the quorum", IN(game.strict)},
    {"votes", "The list of votes", IN(votes),
     .list = FIELD_ITEM("The number of votes needed in a crew of #", FIELD_INTEGER, .min = 1)},
    {"proposer_votes", "Whether the proposer votes", IN(game.proposer_votes)},
    {"greed", "The greed", IN(greed), .list = AMOUNT("Pirate #'s greed"), .or_one = true},
    {"minimum", "The minimum", IN(minimum), .list = AMOUNT("Pirate #'s minimum"), .or_one = true},
    {"bloodlust", "The bloodlust", IN(bloodlust)},
    {"favour", "The favoured side", IN(game.favour), .choices = pirates_favour_names},
    {"risk", "The attitude to risk", IN(game.risk), .choices = pirates_risk_names},
    {"rejected", "The fate of a rejected proposer", IN(game.rejected),
     .choices = pirates_rejected_names},
    {0},
};

static const path_t at_rules = {.key = "rules"}, at_votes = {&at_rules, .key = "votes"};

static json_t *without(const char *rule) {
    return path_patch(PATH_KEY(&at_rules, rule), json_null());
}

/* Names each rule, since a query may have given each in a pair of its own. */
static json_t *without_any(const json_t *given) {
    json_t *rules = json_object();
    for (const field_t *field = pirates_rules_fields; field->name; field++)
        if (field_is_given(given, field->name))
            json_object_set_new(rules, field->name, json_null());
    return path_patch(&at_rules, rules);
}

/* Of a list, it only checks that the crew is small enough for one. */
static bool read_trait(json_t *value, const char *name, int64_t pirates, pirates_trait_t *trait,
                       problem_t *problem) {
    const path_t *at = PATH_KEY(&at_rules, name);
    const field_t *field = fields_find(pirates_rules_fields, name);
    if (!json_is_array(value))
        return !value || field_read(value, at, AMOUNT(field->label), &trait->all, problem);
    return pirates_check_crew(pirates, LIMIT_PIRATES_CREW_ONE_BY_ONE, "an amount for each pirate",
                              without(name), problem);
}

static bool refuse_quorum(const fmpq_t quorum, problem_t *problem) {
    const path_t *at = PATH_KEY(&at_rules, "quorum");
    problem_invalid(problem, at,
                    "The quorum must be above 0 and at most 1: a share of the voters, "
                    "such as 0.5, 2/3 or 60%%.");
    return field_offer_percent(quorum, at, problem);
}

static bool check_quorum(const fmpq_t quorum, bool strict, problem_t *problem) {
    const path_t *at = PATH_KEY(&at_rules, "strict");
    if (fmpq_sgn(quorum) <= 0 || fmpq_cmp_ui(quorum, 1) > 0)
        return refuse_quorum(quorum, problem);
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

static bool check_risk(const pirates_game_t *game, problem_t *problem) {
    if (game->risk == PIRATES_RISK_NEUTRAL || game->favour == PIRATES_FAVOUR_RANDOM)
        return true;
    problem_invalid(problem, PATH_KEY(&at_rules, "risk"),
                    "An attitude to risk matters only when ties are drawn by lot.");
    problem_fix(problem, path_patch(PATH_KEY(&at_rules, "favour"), json_string("random")),
                "Draw ties by lot");
    return problem_fix(problem, without("risk"), "Leave the attitude to risk out");
}

/* Whether the other rules leave the counting of votes to the list. */
static bool check_votes_stand_alone(const pirates_game_t *game, bool has_quorum,
                                    problem_t *problem) {
    bool replaces = has_quorum || game->strict;
    if (!replaces && game->proposer_votes)
        return true;
    problem_invalid(problem, &at_votes, "A list of the votes needed %s%s%s.",
                    replaces ? "takes the place of a quorum, strict or not" : "",
                    replaces && !game->proposer_votes ? ", and " : "",
                    game->proposer_votes ? "" : "counts the proposer's own, so he must have one");
    json_t *others = json_pack("{snsnsn}", "quorum", "strict", "proposer_votes");
    problem_fix(problem, path_patch(&at_rules, others), "Count the votes by the list");
    return problem_fix(problem, without("votes"), "Count the votes by the quorum");
}

bool pirates_check_votes_within_crews(int64_t *votes, int64_t pirates, problem_t *problem) {
    buffer_t crews = {0};
    int64_t first = 0, faults = 0;
    for (int64_t crew = 1; crew <= pirates; crew++) {
        if (votes[crew - 1] <= crew)
            continue;
        if (faults++ < MOST_NAMED)
            buffer_printf(&crews, "%s%s in a crew of %s", first ? "; " : "",
                          grouped(votes[crew - 1]).text, grouped(crew).text);
        first = first ? first : crew;
        votes[crew - 1] = crew;
    }
    if (!faults)
        return true;
    if (faults > MOST_NAMED)
        buffer_printf(&crews, "; and %s more", grouped(faults - MOST_NAMED).text);
    problem_invalid(problem, PATH_INDEX(&at_votes, (size_t)first - 1),
                    "A plan cannot need more votes than there are pirates: %s.",
                    buffer_text(&crews));
    buffer_free(&crews);
    return problem_fix(problem, pirates_list_patch(&at_votes, votes, pirates),
                       "Ask for every vote there");
}

static bool check_votes(const pirates_game_t *game, bool has_quorum, problem_t *problem) {
    return check_votes_stand_alone(game, has_quorum, problem) &&
           pirates_check_crew(game->pirates, LIMIT_PIRATES_CREW_WITH_VOTE_LIST,
                              "a list of the votes needed", without("votes"), problem);
}

/* The rules, other than lists, that have every pirate priced in every round. */
static bool check_one_by_one(const pirates_game_t *game, problem_t *problem) {
    if (game->minimum.all)
        return pirates_check_crew(game->pirates, LIMIT_PIRATES_CREW_ONE_BY_ONE, "a minimum",
                                  without("minimum"), problem);
    return game->favour != PIRATES_FAVOUR_RANDOM ||
           pirates_check_crew(game->pirates, LIMIT_PIRATES_CREW_ONE_BY_ONE, "ties drawn by lot",
                              path_patch(&at_rules, json_pack("{snsn}", "favour", "risk")),
                              problem);
}

void pirates_rules_start(pirates_rules_t *rules) {
    *rules = (pirates_rules_t){.game = pirates_game(0, 0)};
    pirates_fraction_t quorum = rules->game.quorum;
    fmpq_init(rules->quorum);
    fmpq_init(rules->bloodlust);
    fmpq_set_ui(rules->quorum, (ulong)quorum.numerator, (ulong)quorum.denominator);
}

bool pirates_rules_check(pirates_rules_t *rules, const json_t *given, problem_t *problem) {
    pirates_game_t *game = &rules->game;
    if (!check_quorum(rules->quorum, game->strict, problem) ||
        !check_bloodlust(rules->bloodlust, problem) || !check_risk(game, problem) ||
        !read_trait(rules->greed, "greed", game->pirates, &game->greed, problem) ||
        !read_trait(rules->minimum, "minimum", game->pirates, &game->minimum, problem) ||
        !check_one_by_one(game, problem) ||
        (rules->votes && !check_votes(game, field_is_given(given, "quorum"), problem)))
        return false;
    game->quorum = fraction_of(rules->quorum);
    game->bloodlust = fraction_of(rules->bloodlust);
    return pirates_rules_are_default(game) ||
           pirates_check_crew(game->pirates, LIMIT_PIRATES_CREW_OTHER_RULES,
                              "rules other than the classic ones", without_any(given), problem);
}

void pirates_rules_free(pirates_rules_t *rules) {
    free(rules->game.greed.each);
    free(rules->game.minimum.each);
    free(rules->game.votes);
    fmpq_clear(rules->quorum);
    fmpq_clear(rules->bloodlust);
}
