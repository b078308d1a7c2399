#include "handlers/penney/race/request.h"

#include <stdlib.h>

#include "base/memory.h"
#include "solvers/penney/limits.h"

#define IN(member) FIELD_IN(race_request_t, member)

static const field_t simulate_fields[] = {
    {"games", "The number of games", IN(games), .min = 1, .limit = LIMIT_PENNEY_SIMULATED_TOSSES},
    {"seed", "The seed", IN(seed)},
    {0},
};

const field_t race_fields[] = {
    {"patterns", "The list of patterns", IN(pattern_list), .required = true, .min = 1,
     .limit = LIMIT_PENNEY_PLAYERS, .list = FIELD_ITEM("Pattern #", .type = FIELD_STRING)},
    {"reply", "Whether to find the best reply", IN(reply)},
    {"timeline", "The length of the timeline", IN(timeline), .min = 1},
    {"simulate", "The simulation", .members = simulate_fields},
    {.members = penney_rules_fields, .offset = offsetof(race_request_t, rules)},
    {0},
};

static const path_t patterns_path = {.key = "patterns"};

static bool read_patterns(race_request_t *race, problem_t *problem) {
    size_t count = json_array_size(race->pattern_list);
    race->patterns = memory_zeroed(count, sizeof *race->patterns);
    for (size_t i = 0, symbols = 0; i < count; i++) {
        const path_t *at = PATH_INDEX(&patterns_path, i);
        const char *text = json_string_value(json_array_get(race->pattern_list, i));
        penney_pattern_t *pattern = &race->patterns[i];
        if (!penney_pattern_read(&race->rules.symbols, text, at, pattern, problem))
            return false;
        race->pattern_count++;
        symbols += pattern->length;
        if (symbols > LIMIT_PENNEY_SYMBOLS)
            return problem_over_limit(problem, &patterns_path, LIMIT_PENNEY_SYMBOLS,
                                      "The patterns may have at most %s symbols in all.",
                                      grouped(LIMIT_PENNEY_SYMBOLS).text);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (penney_pattern_equal(pattern, &race->patterns[earlier]))
                return problem_invalid(problem, at,
                                       "Patterns %zu and %zu are both %s. They must differ.",
                                       earlier + 1, i + 1, quoted(text).text);
    }
    return true;
}

/* A reply can always appear if no other pattern can: one symbol that comes up, repeated. */
static bool can_end(const race_request_t *race) {
    bool ends = race->rules.game.tosses || race->reply;
    for (size_t player = 0; !ends && player < race->pattern_count; player++)
        ends = penney_pattern_possible(&race->patterns[player], &race->rules.game);
    return ends;
}

static bool offer_first(problem_t *problem) {
    return problem_fix(problem, json_pack("{ss}", "score", "first"), "Let the first to appear win");
}

static bool check_combination(const race_request_t *race, problem_t *problem) {
    penney_score_t score = race->rules.game.score;
    int64_t seats = (int64_t)race->pattern_count + race->reply;
    const path_t *timeline = PATH_KEY(NULL, "timeline");
    if (score != PENNEY_FIRST && seats != 2) {
        problem_invalid(problem, &patterns_path, "Scoring by %s needs two players, not %s.",
                        penney_score_names[score], grouped(seats).text);
        if (race->pattern_count <= 2)
            problem_fix(problem, json_pack("{sb}", "reply", !race->reply),
                        race->reply ? "Do without the best reply" : "Add the best reply");
        return offer_first(problem);
    }
    if (score != PENNEY_FIRST && race->timeline) {
        problem_invalid(
            problem, timeline,
            "Scored by %s, every game is decided on its last toss, so it has no timeline.",
            penney_score_names[score]);
        problem_fix(problem, path_patch(timeline, json_null()), "Do without the timeline");
        return offer_first(problem);
    }
    if (!can_end(race))
        return problem_invalid(problem, &patterns_path,
                               "This game can never end: every pattern holds a symbol that never "
                               "comes up. Change a pattern or the chances, or limit the tosses.");
    int64_t longest = LIMIT_PENNEY_TIMELINE / seats;
    return race->timeline <= longest ||
           problem_over_limit(problem, timeline, longest,
                              "With this many players, a timeline may have at most %s tosses.",
                              grouped(longest).text);
}

bool race_request_read(race_request_t *request, json_t *fields, problem_t *problem) {
    *request = (race_request_t){.games = field_is_given(fields, "simulate") ? 10000 : 0, .seed = 1};
    request->reply = json_array_size(json_object_get(fields, "patterns")) == 1;
    penney_rules_start(&request->rules);
    return fields_read(fields, NULL, race_fields, request, problem) &&
           penney_rules_check(&request->rules, fields, problem) &&
           read_patterns(request, problem) && check_combination(request, problem);
}

void race_request_free(race_request_t *request) {
    penney_rules_free(&request->rules);
    for (size_t i = 0; i < request->pattern_count; i++)
        penney_pattern_free(&request->patterns[i]);
    free(request->patterns);
}
