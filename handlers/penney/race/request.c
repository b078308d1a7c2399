#include "handlers/penney/race/request.h"

#include <stdlib.h>

#include <flint/fmpq_vec.h>

#include "handlers/penney/race/combination.h"
#include "handlers/penney/race/patterns.h"
#include "handlers/penney/race/start.h"
#include "solvers/penney/limits.h"

const char *const race_stream_names[] = {"shared", "separate", NULL};
const char *const race_tie_names[] = {"draw", "replay", "play_on", NULL};
static const char *const extras[] = {"durations", "working", "formula", NULL};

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
    {"streams", "The choice of streams", IN(streams), .choices = race_stream_names},
    {"ties", "The rule for ties", IN(ties), .choices = race_tie_names},
    {"start", "The start", IN(start)},
    {"timeline", "The length of the timeline", IN(timeline), .min = 1},
    {"simulate", "The simulation", .members = simulate_fields},
    {"include", "The list of extras", IN(include),
     .list = FIELD_ITEM("Extra #", FIELD_CHOICE, .choices = extras)},
    {"quantiles", "The list of quantiles", IN(quantile_list), .limit = LIMIT_PENNEY_QUANTILES,
     .list = FIELD_ITEM("The chance of quantile #", .type = FIELD_RATIONAL)},
    {"turns", "The number of people who toss in turn", IN(turns), .min = 1,
     .limit = LIMIT_PENNEY_TURNS},
    {.members = penney_rules_fields, .offset = offsetof(race_request_t, rules)},
    {0},
};

/* For 50 and 90. A patch holds the whole list, so every chance must be such a number. */
static bool offer_percentages(const race_request_t *request, problem_t *problem) {
    json_t *list = json_array();
    for (size_t i = 0; i < request->quantile_count; i++) {
        const fmpq *chance = &request->quantiles[i];
        if (fmpz_is_one(fmpq_denref(chance)) && fmpq_sgn(chance) > 0 &&
            fmpq_cmp_ui(chance, 100) <= 0)
            json_array_append_new(list, json_sprintf("%ld%%", fmpz_get_si(fmpq_numref(chance))));
    }
    if (json_array_size(list) == request->quantile_count)
        problem_fix(problem, json_pack("{sO}", "quantiles", list),
                    "Read the chances as percentages");
    json_decref(list);
    return false;
}

static bool read_quantiles(race_request_t *request, problem_t *problem) {
    const field_t *item = fields_find(race_fields, "quantiles")->list;
    request->quantile_count = json_array_size(request->quantile_list);
    if (request->quantile_count)
        request->quantiles = _fmpq_vec_init((slong)request->quantile_count);
    problem_t fault = {0};
    for (size_t i = 0; i < request->quantile_count; i++) {
        const path_t *at = PATH_INDEX(PATH_KEY(NULL, "quantiles"), i);
        fmpq *chance = &request->quantiles[i];
        if (field_read(json_array_get(request->quantile_list, i), at, item, chance, &fault) &&
            fmpq_sgn(chance) > 0 && fmpq_cmp_ui(chance, 1) <= 0)
            continue;
        problem_invalid(&fault, at, "%s must be above 0 and at most 1, such as 0.9, 9/10 or 90%%.",
                        field_label(item, at).text);
        if (!problem_gather(problem, &fault))
            break;
    }
    return problem->code == PROBLEM_NONE || offer_percentages(request, problem);
}

static bool read_options(race_request_t *request, problem_t *problem) {
    request->rules.game.separate = request->streams > 0;
    request->rules.game.ties = (penney_ties_t)FLINT_MAX(request->ties, 0);
    request->wants_durations = field_lists(request->include, "durations");
    request->wants_working = field_lists(request->include, "working");
    request->wants_formula = field_lists(request->include, "formula");
    return race_check_rules(request, problem) && race_read_start(request, problem) &&
           read_quantiles(request, problem);
}

bool race_request_read(race_request_t *request, json_t *fields, response_t *response) {
    problem_t *problem = &response->problem;
    *request = (race_request_t){
        .reply = json_array_size(json_object_get(fields, "patterns")) == 1,
        .games = field_is_given(fields, "simulate") ? 10000 : 0,
        .seed = 1,
        .streams = -1,
        .ties = -1,
    };
    penney_rules_start(&request->rules);
    return fields_read(fields, NULL, race_fields, request, problem) &&
           penney_rules_check(&request->rules, fields, problem) && read_options(request, problem) &&
           race_read_patterns(request, response) && race_check_combination(request, problem) &&
           race_check_start(request, problem);
}

void race_request_free(race_request_t *request) {
    penney_rules_free(&request->rules);
    for (size_t i = 0; i < request->pattern_count; i++)
        penney_pattern_free(&request->patterns[i]);
    free(request->patterns);
    if (request->quantiles)
        _fmpq_vec_clear(request->quantiles, (slong)request->quantile_count);
    buffer_free(&request->start_symbols);
    json_decref(request->split);
}
