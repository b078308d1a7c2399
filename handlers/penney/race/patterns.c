#include "handlers/penney/race/patterns.h"

#include "base/memory.h"
#include "handlers/penney/views.h"
#include "solvers/penney/limits.h"

static const path_t patterns_path = {.key = "patterns"};

typedef struct {
    penney_typed_t typed;
    json_t *pieces;
    size_t joined_count, first_joined;
    size_t first_separated;
    phrase_t separator; /* the first in any pattern */
} reading_t;

/* After a fault the rest are only checked, so that all can be mended in one go. */
static bool read_each(race_request_t *request, reading_t *reading, problem_t *problem) {
    const penney_symbols_t *symbols = &request->rules.symbols;
    penney_typed_t *typed = &reading->typed;
    size_t count = json_array_size(request->pattern_list);
    request->patterns = memory_zeroed(count, sizeof *request->patterns);
    for (size_t i = 0, places = 0; i < count; i++) {
        json_t *text = json_array_get(request->pattern_list, i);
        problem_t fault = {0};
        penney_typed_read(typed, symbols, json_string_value(text), PATH_INDEX(&patterns_path, i),
                          &fault);
        if (!problem_gather(problem, &fault))
            break;
        if (problem->code != PROBLEM_NONE)
            continue;
        if ((places += typed->count) > LIMIT_PENNEY_SYMBOLS)
            return problem_over_limit(problem, &patterns_path, LIMIT_PENNEY_SYMBOLS,
                                      "The patterns may have at most %s symbols in all.",
                                      grouped(LIMIT_PENNEY_SYMBOLS).text);
        request->patterns[request->pattern_count++] =
            penney_pattern_from_places(typed->places, typed->count);
        if (!*typed->separator.text) {
            json_array_append(reading->pieces, text);
            continue;
        }
        if (penney_typed_split(typed, symbols, reading->pieces) > 1 && !reading->joined_count++)
            reading->first_joined = i;
        if (!*reading->separator.text) {
            reading->separator = typed->separator;
            reading->first_separated = i;
        }
    }
    return problem->code == PROBLEM_NONE;
}

/* Whether the pieces could race each other. */
static bool can_race(const race_request_t *request, const json_t *pieces) {
    const penney_game_t *game = &request->rules.game;
    size_t count = json_array_size(pieces);
    if (count > LIMIT_PENNEY_PLAYERS)
        return false;
    for (size_t i = 0; !game->separate && i < count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (json_equal(json_array_get(pieces, i), json_array_get(pieces, earlier)))
                return false;
    return true;
}

void race_offer_split(const race_request_t *request, notice_t *notice) {
    if (!request->split)
        return;
    json_t *patch = json_pack("{sO}", "patterns", request->split);
    size_t count = json_array_size(request->split);
    bool scored = request->rules.game.score != PENNEY_FIRST,
         too_many_to_score = scored && count > 2;
    if (scored && request->reply)
        json_object_set_new(patch, "reply", json_null());
    if (too_many_to_score)
        json_object_set_new(patch, "score", json_string(penney_score_names[PENNEY_FIRST]));
    notice_fix(notice, patch, "Race them as %zu patterns%s", count,
               too_many_to_score ? ", where the first to appear wins" : "");
}

static void offer_both_readings(const race_request_t *request, notice_t *notice) {
    race_offer_split(request, notice);
    json_t *whole = json_array();
    for (size_t i = 0; i < request->pattern_count; i++)
        json_array_append_new(whole, penney_pattern_json(&request->rules, &request->patterns[i]));
    notice_fix(notice, path_patch(&patterns_path, whole), "Leave out the separators");
}

static void warn_joined(const race_request_t *request, const reading_t *reading,
                        warnings_t *warnings) {
    size_t first = reading->first_joined, more = reading->joined_count - 1;
    buffer_t text = {0};
    notice_t *notice = warnings_add(
        warnings, "joined_pattern", "Pattern %zu, %s, was read as the one pattern %s.", first + 1,
        quoted(json_string_value(json_array_get(request->pattern_list, first))).text,
        quoted(penney_pattern_text(&text, &request->rules, &request->patterns[first])).text);
    if (more)
        notice = warnings_add(warnings, "joined_pattern", "%zu more %s read in the same way.", more,
                              more == 1 ? "was" : "were");
    offer_both_readings(request, notice);
    buffer_free(&text);
}

static bool check_distinct(const race_request_t *request, problem_t *problem) {
    const penney_game_t *game = &request->rules.game;
    problem_t fault = {0};
    for (size_t i = 0; !game->separate && i < request->pattern_count; i++) {
        size_t earlier = 0;
        while (earlier < i &&
               !penney_pattern_equal(&request->patterns[i], &request->patterns[earlier]))
            earlier++;
        if (earlier < i)
            problem_invalid(
                &fault, PATH_INDEX(&patterns_path, i), "Patterns %zu and %zu are both %s.",
                earlier + 1, i + 1,
                quoted(json_string_value(json_array_get(request->pattern_list, i))).text);
        if (!problem_gather(problem, &fault))
            break;
    }
    if (problem->code == PROBLEM_NONE)
        return true;
    buffer_add_text(&problem->notice.reason, " They must differ.");
    return game->kind != PENNEY_DECK && !game->start_length &&
           problem_fix(problem, json_pack("{ss}", "streams", "separate"),
                       "Let each player draw his own symbols");
}

bool race_read_patterns(race_request_t *request, response_t *response) {
    problem_t *problem = &response->problem;
    reading_t reading = {.pieces = json_array()};
    bool valid = read_each(request, &reading, problem);
    if (valid && reading.joined_count && can_race(request, reading.pieces))
        request->split = json_incref(reading.pieces);
    /* Any character could be a die's face, so none is passed over in silence. */
    if (valid && request->rules.game.kind == PENNEY_DIE && *reading.separator.text) {
        valid =
            penney_refuse_character(&request->rules.symbols, reading.separator,
                                    PATH_INDEX(&patterns_path, reading.first_separated), problem);
        offer_both_readings(request, problem_notice(problem));
    } else if (valid && reading.joined_count) {
        warn_joined(request, &reading, &response->warnings);
    }
    penney_typed_free(&reading.typed);
    json_decref(reading.pieces);
    return valid && check_distinct(request, problem);
}
