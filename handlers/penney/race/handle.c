#include "handlers/penney/handle.h"

#include <stdlib.h>

#include <flint/fmpq_vec.h>

#include "base/memory.h"
#include "handlers/penney/race/combination.h"
#include "handlers/penney/race/extras.h"
#include "handlers/penney/race/patterns.h"
#include "handlers/penney/race/simulation.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/race/race.h"
#include "solvers/penney/strategy/candidates.h"

static penney_detail_t detail_of(const race_request_t *request) {
    return request->wants_durations ? PENNEY_BY_WINNER : PENNEY_EVERYTHING;
}

static bool race_fits(const race_request_t *request, penney_lineup_t lineup,
                      penney_budget_t *budget) {
    const penney_game_t *game = &request->rules.game;
    return penney_spend(budget, penney_race_cost(game, lineup, detail_of(request))) &&
           (game->tosses || penney_spend(budget, penney_waiting_times_cost(game, lineup)));
}

static bool offer_no_reply(const race_request_t *request, problem_t *problem) {
    return request->rules.game.score != PENNEY_CARDS &&
           problem_fix(problem, json_pack("{sb}", "reply", false), "Do without the best reply");
}

static bool refuse_race(const race_request_t *request, problem_t *problem) {
    penney_lineup_t given = race_given_lineup(request);
    if (request->wants_durations && penney_correlation_serves(&request->rules.game, given)) {
        penney_refuse_work(&request->rules, PATH_KEY(NULL, "include"),
                           "Finding the durations by winner", "Use fewer or shorter patterns.",
                           problem);
        return race_offer_without(request, "durations", problem);
    }
    penney_refuse_work(&request->rules, PATH_KEY(NULL, "patterns"), "This race",
                       penney_lineup_is_plain(given)
                           ? "Use fewer or shorter patterns."
                           : "Use fewer or shorter patterns: each wildcard or choice in the middle "
                             "of one can double what must be remembered.",
                       problem);
    return request->reply && race_fits(request, given, &(penney_budget_t){0}) &&
           offer_no_reply(request, problem);
}

static bool afford_race(race_answer_t *race, penney_budget_t *budget, problem_t *problem) {
    const race_request_t *request = race->request;
    const penney_game_t *game = &request->rules.game;
    penney_lineup_t lineup = race_lineup(race);
    if (!race_fits(request, lineup, budget))
        return refuse_race(request, problem);
    if (request->timeline &&
        !penney_spend(budget, penney_race_timeline_cost(game, lineup, request->timeline)))
        return penney_refuse_work(&request->rules, PATH_KEY(NULL, "timeline"), "This timeline",
                                  "Ask for a shorter one.", problem);
    return race_afford_extras(race, budget, problem);
}

static bool search_for_reply(race_answer_t *race, penney_budget_t *budget, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "reply");
    penney_lineup_t opponents = {race->patterns, race->players - 1};
    switch (penney_best_replies(&race->request->rules.game, opponents, budget, &race->replies)) {
    case PENNEY_REPLY_FOUND:
        return true;
    case PENNEY_REPLY_NONE_LEFT:
        problem_invalid(problem, at,
                        "Every pattern of length %zu is taken%s, so none is left for a reply.",
                        race->patterns[0].length,
                        race->request->rules.game.start_length ? " or has appeared already" : "");
        break;
    case PENNEY_REPLY_TOO_MANY:
        problem_over_limit(problem, at, LIMIT_PENNEY_CANDIDATES,
                           "The best reply would be one of more than %s candidates. Shorten the "
                           "first pattern.",
                           grouped(LIMIT_PENNEY_CANDIDATES).text);
        break;
    default:
        penney_refuse_work(&race->request->rules, at, "The search for the best reply",
                           "Shorten the first pattern.", problem);
    }
    return offer_no_reply(race->request, problem);
}

/* A likely reply keeps the seat while the cost is estimated, so that what is far too much is
 * refused before the search. The real one is checked too, since its automaton may be larger. */
static bool seat_reply(race_answer_t *race, penney_budget_t *budget, problem_t *problem) {
    penney_pattern_t *seat = &race->patterns[race->players++];
    *seat = penney_pattern_new(NULL, race->patterns[0].length);
    penney_shortcut_reply(seat, 0, &race->patterns[0]);
    if (!afford_race(race, budget, problem) || !search_for_reply(race, budget, problem))
        return false;
    memcpy(seat->symbols, race->replies.symbols, seat->length);
    penney_pattern_changed(seat, 0);
    return afford_race(race, &(penney_budget_t){0}, problem);
}

static bool refuse_unending(const penney_game_t *game, problem_t *problem) {
    bool by_ties = game->ties != PENNEY_TIES_DRAW;
    const path_t *at = PATH_KEY(NULL, by_ties ? "ties" : "patterns");
    problem_invalid(problem, at, "This game might never end: %s.",
                    by_ties ? "it can come to a point where every finish is a tie"
                            : "no pattern can appear from here on");
    return by_ties &&
           problem_fix(problem, path_patch(at, json_string("draw")), "Call a tie a draw");
}

/* Infinite if it is beyond a double. */
static double mean_tosses(const race_answer_t *race) {
    const fmpq *mean = race->outcome.mean;
    return exp(fmpz_dlog(fmpq_numref(mean)) - fmpz_dlog(fmpq_denref(mean)));
}

static void keep_toss(void *context, int64_t toss, const fmpz *weights, const fmpz_t denominator) {
    race_answer_t *race = context;
    digits_t *chance = race->timeline + toss - 1;
    for (size_t player = 0; player < race->players; player++, chance += race->request->timeline)
        *chance = exact_digits(&weights[player], denominator);
}

static bool solve(race_answer_t *race, problem_t *problem) {
    penney_budget_t budget = {0};
    const race_request_t *request = race->request;
    const penney_game_t *game = &request->rules.game;
    /* A scored game lasts all its tosses. How long a race lasts is known only once it is solved. */
    if (request->games && game->score != PENNEY_FIRST &&
        !race_afford_simulation(race, (double)game->tosses, &(penney_budget_t){0}, problem))
        return false;
    if (!(request->reply ? seat_reply : afford_race)(race, &budget, problem))
        return false;
    race->outcome = penney_race(game, race_lineup(race), detail_of(request));
    if (fmpq_is_zero(race->outcome.mean))
        return refuse_unending(game, problem);
    if ((request->games && !race_afford_simulation(race, mean_tosses(race), &budget, problem)) ||
        !race_find_quantiles(race, &budget, problem) || !race_solve_extras(race, problem))
        return false;

    penney_draw_chance(race->draw, race->outcome.wins, race->players);
    if (!game->tosses)
        race->waits = penney_waiting_times(game, race_lineup(race));
    if (request->games)
        penney_simulate(&race->simulation, game, race_lineup(race), request->games,
                        (uint64_t)request->seed);
    if (request->timeline) {
        race->timeline = memory_zeroed((size_t)request->timeline * race->players, sizeof(digits_t));
        penney_race_timeline(game, race_lineup(race), request->timeline, keep_toss, race);
    }
    return true;
}

static void release(race_answer_t *race) {
    if (race->players > race->request->pattern_count)
        penney_pattern_free(&race->patterns[race->players - 1]);
    free(race->patterns);
    free(race->replies.symbols);
    penney_outcome_free(&race->outcome);
    fmpq_clear(race->draw);
    if (race->waits)
        _fmpq_vec_clear(race->waits, (slong)race->players);
    free(race->timeline);
    penney_simulation_free(&race->simulation);
    race_free_extras(race);
}

static bool handle(const question_t *question, response_t *response) {
    race_request_t request;
    bool valid = race_request_read(&request, question->fields, response);
    if (valid) {
        race_answer_t race = {&request, .players = request.pattern_count};
        race.patterns = memory_alloc(race.players + 1, sizeof *race.patterns);
        memcpy(race.patterns, request.patterns, race.players * sizeof *race.patterns);
        valid = solve(&race, &response->problem) &&
                response_write(response, race_json, race_report, &race);
        release(&race);
    }
    if (response->problem.code == PROBLEM_OVER_LIMIT)
        race_offer_split(&request, problem_notice(&response->problem));
    race_request_free(&request);
    return valid;
}

static const part_t parts[] = {
    {.name = "players"},
    {"timeline", .needs = "There is no timeline until its length is given."},
    {"states", .include = "working"},
    {"curve", .include = "formula"},
    {0},
};

static const limit_t limits[] = {
    {"work", LIMIT_PENNEY_WORK, .is_work = true},
    {"faces", .value = LIMIT_PENNEY_FACES},
    {"cards", .value = LIMIT_PENNEY_CARDS},
    {"players", .value = LIMIT_PENNEY_PLAYERS},
    {"length", .value = LIMIT_PENNEY_LENGTH},
    {"symbols", .value = LIMIT_PENNEY_SYMBOLS},
    {"tosses", .value = LIMIT_PENNEY_TOSSES},
    {"timeline", .value = LIMIT_PENNEY_TIMELINE},
    {"candidates", .value = LIMIT_PENNEY_CANDIDATES},
    {"equally_good", .value = LIMIT_PENNEY_EQUALLY_GOOD},
    {"table_patterns", .value = LIMIT_PENNEY_TABLE_PATTERNS},
    {"table_digits", .value = LIMIT_PENNEY_TABLE_DIGITS},
    {"openings", .value = LIMIT_PENNEY_OPENINGS},
    {"fair_openings", .value = LIMIT_PENNEY_FAIR_OPENINGS},
    {"simulated_tosses", .value = LIMIT_PENNEY_SIMULATED_TOSSES},
    {"sample", .value = LIMIT_PENNEY_SAMPLE},
    {"states", .value = LIMIT_PENNEY_STATES},
    {"working_states", .value = LIMIT_PENNEY_WORKING_STATES},
    {"working_steps", .value = LIMIT_PENNEY_WORKING_STEPS},
    {"working_tosses", .value = LIMIT_PENNEY_WORKING_TOSSES},
    {"working_digits", .value = LIMIT_PENNEY_WORKING_DIGITS},
    {"turns", .value = LIMIT_PENNEY_TURNS},
    {"quantiles", .value = LIMIT_PENNEY_QUANTILES},
    {0},
};

const handler_t penney_race_handler = {
    .title = "A race between patterns",
    .form = {race_fields, .example = "{\"patterns\": [\"HHT\"]}"},
    .parts = parts,
    .limits = limits,
    .handle = handle,
};
