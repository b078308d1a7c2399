#include "handlers/penney/race.h"

#include "base/count.h"
#include "base/memory.h"
#include "solvers/penney/limits.h"

static const path_t patterns_path = {.key = "patterns"};

static bool read_patterns(penney_race_t *race, json_t *list, problem_t *problem) {
    race->patterns = memory_zeroed(json_array_size(list) + 1, sizeof *race->patterns);
    for (size_t i = 0, symbols = 0; i < json_array_size(list); i++) {
        const path_t *at = PATH_INDEX(&patterns_path, i);
        penney_pattern_t *pattern = &race->patterns[i];
        if (!penney_pattern_read(&race->rules.symbols, json_array_get(list, i), at, pattern,
                                 problem))
            return false;
        race->players++;
        symbols += pattern->length;
        if (symbols > LIMIT_PENNEY_SYMBOLS)
            return problem_over_limit(problem, &patterns_path, LIMIT_PENNEY_SYMBOLS,
                                      "The patterns may have at most %s symbols in all.",
                                      grouped(LIMIT_PENNEY_SYMBOLS).text);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (penney_pattern_equal(pattern, &race->patterns[earlier]))
                return problem_invalid(
                    problem, at, "patterns[%zu] and patterns[%zu] are both %s. They must differ.",
                    earlier, i, quoted(penney_pattern_text(&race->rules, pattern)).text);
    }
    return true;
}

static bool read_simulation(penney_race_t *race, json_t *object, problem_t *problem) {
    race->games = 10000;
    race->seed = 1;
    const field_t fields[] = {
        {"games", .integer = &race->games, .min = 1, .limit = LIMIT_PENNEY_SIMULATED_TOSSES},
        {"seed", .integer = &race->seed},
    };
    return fields_read(object, PATH_KEY(NULL, "simulate"), fields, COUNT_OF(fields), problem);
}

/* A reply can always appear if no other pattern can: one symbol that comes up, repeated. */
static bool can_end(const penney_race_t *race) {
    bool ends = race->rules.game.tosses || race->reply;
    for (size_t player = 0; !ends && player < race->players; player++)
        ends = penney_pattern_possible(&race->patterns[player], &race->rules.game);
    return ends;
}

static bool check_combination(const penney_race_t *race, problem_t *problem) {
    penney_score_t score = race->rules.game.score;
    int64_t seats = (int64_t)race->players + race->reply;
    if (score != PENNEY_FIRST && seats != 2)
        return problem_invalid(problem, &patterns_path,
                               "The score \"%s\" needs two players, not %s. Give two patterns, or "
                               "one with its reply, or send \"score\": \"first\".",
                               penney_score_names[score], grouped(seats).text);
    const path_t *timeline = PATH_KEY(NULL, "timeline");
    if (score != PENNEY_FIRST && race->timeline)
        return problem_invalid(problem, timeline,
                               "A timeline needs \"score\": \"first\". Under \"%s\" every game is "
                               "decided on its last toss.",
                               penney_score_names[score]);
    if (!can_end(race))
        return problem_invalid(problem, &patterns_path,
                               "This game can never end: every pattern holds a symbol that never "
                               "comes up. Change a pattern or the chances, or give tosses.");
    if (race->timeline > LIMIT_PENNEY_TIMELINE / seats)
        return problem_over_limit(problem, timeline, LIMIT_PENNEY_TIMELINE / seats,
                                  "timeline may be at most %s with this many players.",
                                  grouped(LIMIT_PENNEY_TIMELINE / seats).text);
    return true;
}

bool penney_race_read(penney_race_t *race, json_t *root, problem_t *problem) {
    json_t *patterns = NULL, *simulate = NULL;
    bool reply_given;
    const field_t fields[] = {
        {"patterns", .list = &patterns, .required = true, .min = 1, .limit = LIMIT_PENNEY_PLAYERS},
        {"reply", .flag = &race->reply, .given = &reply_given},
        {"timeline", .integer = &race->timeline, .min = 1},
        {"simulate", .object = &simulate},
    };
    if (!penney_rules_read(&race->rules, root, fields, COUNT_OF(fields), problem) ||
        !read_patterns(race, patterns, problem) ||
        (simulate && !read_simulation(race, simulate, problem)))
        return false;
    if (!reply_given)
        race->reply = race->players == 1;
    return check_combination(race, problem);
}
