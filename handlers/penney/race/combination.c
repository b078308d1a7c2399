#include "handlers/penney/race/combination.h"

#include "base/count.h"
#include "solvers/penney/limits.h"

static const path_t patterns_path = {.key = "patterns"}, include_path = {.key = "include"};

bool race_check_rules(const race_request_t *request, problem_t *problem) {
    const penney_game_t *game = &request->rules.game;
    if (game->separate && game->kind == PENNEY_DECK) {
        const path_t *at = PATH_KEY(NULL, "streams");
        problem_invalid(problem, at,
                        "The players cannot each draw their own symbols from one deck.");
        return problem_fix(problem, path_patch(at, json_string("shared")),
                           "Let all players watch the same symbols");
    }
    if (game->ties == PENNEY_TIES_DRAW || game->score == PENNEY_FIRST)
        return true;
    const path_t *at = PATH_KEY(NULL, "ties");
    problem_invalid(problem, at,
                    "Scored by %s, patterns that appear together both score, so there is no tie to "
                    "settle.",
                    penney_score_names[game->score]);
    problem_fix(problem, path_patch(at, json_null()), "Do without a rule for ties");
    return penney_offer_first(problem);
}

static bool check_players(const race_request_t *request, problem_t *problem) {
    penney_score_t score = request->rules.game.score;
    int64_t seats = (int64_t)request->pattern_count + request->reply;
    if (score == PENNEY_FIRST || seats == 2 || (seats == 1 && score != PENNEY_CARDS))
        return true;
    problem_invalid(
        problem, &patterns_path, "Scoring by %s needs %s, not %s.", penney_score_names[score],
        score == PENNEY_CARDS ? "two players" : "one or two players", grouped(seats).text);
    if (request->pattern_count <= 2)
        problem_fix(problem, json_pack("{sb}", "reply", !request->reply),
                    request->reply ? "Do without the best reply" : "Add the best reply");
    return penney_offer_first(problem);
}

static bool check_timeline(const race_request_t *request, problem_t *problem) {
    penney_score_t score = request->rules.game.score;
    const path_t *at = PATH_KEY(NULL, "timeline");
    if (score != PENNEY_FIRST && request->timeline) {
        problem_invalid(
            problem, at,
            "Scored by %s, every game is decided on its last toss, so it has no timeline.",
            penney_score_names[score]);
        problem_fix(problem, path_patch(at, json_null()), "Do without the timeline");
        return penney_offer_first(problem);
    }
    int64_t longest = LIMIT_PENNEY_TIMELINE / ((int64_t)request->pattern_count + request->reply);
    return request->timeline <= longest ||
           problem_over_limit(problem, at, longest,
                              "With this many players, a timeline may have at most %s tosses.",
                              grouped(longest).text);
}

/* A reply can always appear if no other pattern can: one symbol that comes up, repeated. */
static bool check_can_end(const race_request_t *request, problem_t *problem) {
    bool ends = request->rules.game.tosses || request->reply;
    for (size_t player = 0; !ends && player < request->pattern_count; player++)
        ends = penney_pattern_possible(&request->patterns[player], &request->rules.game);
    return ends ||
           problem_invalid(problem, &patterns_path,
                           "This game can never end: every pattern holds a symbol that never "
                           "comes up. Change a pattern or the chances, or limit the tosses.");
}

static bool check_endless(const race_request_t *request, problem_t *problem) {
    const penney_game_t *game = &request->rules.game;
    const struct {
        bool asked;
        const char *field, *words;
    } extras[] = {
        {request->wants_durations, "include", "durations by winner"},
        {request->wants_working, "include", "the working"},
        {request->wants_formula, "include", "formulas"},
        {request->quantile_count > 0, "quantiles", "quantiles"},
        {request->turns > 0, "turns", "who makes the last toss"},
    };
    size_t left = 0, listed = 0;
    for (size_t i = 0; i < COUNT_OF(extras); i++)
        left += extras[i].asked;
    if (!game->tosses || !left)
        return true;

    json_t *without = json_object();
    buffer_t words = {0};
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        if (!extras[i].asked)
            continue;
        left--;
        buffer_printf(&words, "%s%s", !listed++ ? "" : left ? ", " : " and ", extras[i].words);
        json_object_set_new(without, extras[i].field, json_null());
    }
    problem_invalid(problem, PATH_KEY(NULL, json_object_iter_key(json_object_iter(without))),
                    "Only an endless game can give %s, and this one ends %s.", buffer_text(&words),
                    game->kind == PENNEY_DECK ? "when its cards are dealt"
                                              : "after a set number of tosses");
    if (game->kind != PENNEY_DECK && game->score == PENNEY_FIRST)
        problem_fix(problem, json_pack("{sn}", "tosses"), "Play until a pattern appears");
    problem_fix(problem, without, "Do without %s", listed > 1 ? "them" : "that");
    buffer_free(&words);
    return false;
}

bool race_offer_without(const race_request_t *request, const char *word, problem_t *problem) {
    json_t *rest = json_array(), *item;
    size_t index;
    json_array_foreach (request->include, index, item)
        if (strcmp(json_string_value(item), word) != 0)
            json_array_append(rest, item);
    return problem_fix(problem, path_patch(&include_path, rest), "Do without the %s", word);
}

static bool check_formula(const race_request_t *request, problem_t *problem) {
    if (!request->wants_formula || request->rules.game.kind == PENNEY_COIN)
        return true;
    problem_invalid(problem, &include_path,
                    "A formula is in the chance of heads, so it needs a game with a coin.");
    return race_offer_without(request, "formula", problem);
}

bool race_check_combination(const race_request_t *request, problem_t *problem) {
    return check_players(request, problem) && check_timeline(request, problem) &&
           check_can_end(request, problem) && check_endless(request, problem) &&
           check_formula(request, problem);
}
